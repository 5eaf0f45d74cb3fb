"""Word links for a bitext that came without any."""

from typing import TYPE_CHECKING

from framecast.corpora.errors import FramecastError
from framecast.passes import Aligner

if TYPE_CHECKING:
    from framecast.inputs import Bitext


def aligner_for(bitext: "Bitext") -> Aligner:
    raise FramecastError("this bitext has no word links; give them with --links")
