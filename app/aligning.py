"""Word links for a bitext that came without any."""

import os
from typing import TYPE_CHECKING

from framecast.corpora.errors import check_choice, require_extra
from framecast.passes import Aligner

if TYPE_CHECKING:
    from framecast.inputs import Bitext


def aligner_for(bitext: "Bitext") -> Aligner:
    check_choice("aligner", bitext.aligner, ("neural",))
    require_extra("neural", "torch", "transformers")
    from framecast.alignment import checkpoints
    from framecast.alignment.neural import DEFAULT_MODEL, NeuralAligner

    model = bitext.aligner_model or DEFAULT_MODEL
    checkpoints.locate(model)
    return NeuralAligner(model, threads=bitext.workers or os.cpu_count() or 1)
