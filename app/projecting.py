"""Projection, from a bitext to an annotated target corpus."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from framecast.corpora.files import PathLike
from framecast.corpora.model import Sentence
from framecast.inputs import Bitext
from framecast.lexicon.model import Lexicon
from framecast.lexicons import read_lexicon
from framecast.output import Written, write_stage
from framecast.projection.gate import LexiconGate
from framecast.projection.thesis import thesis_model
from framecast.projection.transfer import Projector


def _projector(
    bitext: Bitext,
    model: str | None = None,
    units: str | None = None,
    filters: Sequence[str] | None = None,
    symmetrise: str | None = None,
    convex: bool = True,
    lexicon: Lexicon | PathLike | None = None,
    all_frames: bool = False,
    min_confidence: float = 0.0,
) -> tuple[Projector, dict[str, bool]]:
    if lexicon is not None and not isinstance(lexicon, Lexicon):
        lexicon = read_lexicon(lexicon)
    judge = None if all_frames or lexicon is None else LexiconGate(lexicon)
    projector = Projector(
        thesis_model(model or "total", units, filters, symmetrise), bitext.target_profile, judge, min_confidence
    )
    return projector, {"trees": True, "frames": True}


def project(bitext: Bitext, **options: Any) -> Iterator[Sentence]:
    projector, needs = _projector(bitext, **options)
    return chain.from_iterable(bitext.map(projector, **needs))


def project_to_file(bitext: Bitext, output: PathLike, output_format: str | None = None, **options: Any) -> Written:
    projector, needs = _projector(bitext, **options)
    return write_stage(bitext, projector, output, output_format, **needs)
