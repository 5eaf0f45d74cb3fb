"""The grid of Padó's section 7.1: choose a model's settings on one half of a gold bitext, test on the other."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from framecast.corpora.errors import FramecastError
from framecast.corpora.reading import Text
from framecast.eval.roles import count_roles
from framecast.eval.significance import Scores, randomisation_p
from framecast.inputs import Bitext
from framecast.pairing import beside
from framecast.projection.thesis import MODELS, ThesisModel
from framecast.projection.transfer import Projector

_FILTERS = ((), ("unaligned",), ("non-content",), ("arguments",), ("unaligned", "arguments"))


@dataclass(frozen=True)
class GridRow:
    model: str
    units: str
    filters: tuple[str, ...]
    development: Scores
    test: Scores
    whole: Scores
    chosen: bool  # this model's best on the development half
    p: float | None  # of a chosen row against the chosen word model, on the test half


def _models(symmetrise: str) -> Iterator[ThesisModel]:
    for name in MODELS:
        for units in ("words",) if name == "words" else ("chunks", "constituents"):
            for filters in _FILTERS:
                if units == "constituents" or "arguments" not in filters:
                    yield ThesisModel(name, units, filters, symmetrise)


def evaluate_grid(
    bitext: Bitext, *, gold: Text | None = None, source_gold: Text | None = None, symmetrise: str = "intersection"
) -> list[GridRow]:
    """Role scores of every thesis model. Odd sentences are the development half, and even ones the test half.

    The bitext's own annotation is the gold, unless `gold` or `source_gold` names another.
    """
    pairs = list(bitext.pairs(frames=True))
    targets, sources = [pair.target for pair in pairs], [pair.source for pair in pairs]
    targets = targets if gold is None else beside(gold, targets, bitext.encoding)
    sources = sources if source_gold is None else beside(source_gold, sources, bitext.encoding)
    if not any(sentence.frames for sentence in targets):
        raise FramecastError("the target has no gold frames; give an annotated target, or --gold")
    counts = {
        model: np.array(count_roles(Projector(model, bitext.target_profile)(pairs), targets, sources).rows)
        for model in _models(symmetrise)
    }
    best = {
        name: max((model for model in counts if model.name == name), key=lambda m: Scores.of(counts[m][::2]).f1)
        for name in MODELS
    }
    rows = []
    for model, matches in counts.items():
        chosen = model is best[model.name]
        p = randomisation_p(matches[1::2], counts[best["words"]][1::2]) if chosen and model.name != "words" else None
        halves = Scores.of(matches[::2]), Scores.of(matches[1::2]), Scores.of(matches)
        rows.append(GridRow(model.name, model.units, model.filters, *halves, chosen, p))
    return rows
