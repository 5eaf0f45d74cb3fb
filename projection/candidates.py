"""The few target spans that are worth scoring for a role: phrases, and spans that a parse error would hide."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from framecast.corpora.bits import first, hull, last, matrix_of
from framecast.corpora.phrases import Kind, phrases_of
from framecast.projection.evidence import Array
from framecast.projection.sides import DEPENDENT, EDGE, GOVERNOR, PATHS, PUNCTUATION, UNDERSTOOD_SUBJECT, Side

PHRASES, RUNS, JOINED = 7, 7, 2
SLOTS = PHRASES + RUNS + JOINED

# How a candidate came about, beyond the kinds of phrase.
REST = len(Kind)  # an ancestor of the predicate, without the branch that leads to it
RUN = REST + 1
PIECES = RUN + 1
KINDS = PIECES + 1

_NEAR = np.zeros(PATHS, np.float32)
_NEAR[[DEPENDENT, UNDERSTOOD_SUBJECT, GOVERNOR]] = 0.7, 0.7, 0.3
_IMPOSSIBLE = np.float32(-1e6)


class Phrases:
    """A sentence's phrases, without punctuation at their ends, with the kind and the head of each."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.kinds: dict[int, int] = {}
        self.heads: list[int] = []
        syntax, words = side.syntax, side.words
        for head in syntax.order if syntax else ():
            assert syntax is not None
            if not syntax.children[head]:
                self._add(1 << head & words, Kind.WHOLE, head)
                continue
            for mask, kind in phrases_of(syntax, head):
                self._add(mask & hull(mask & words), kind, head)
            self._add(1 << head & words, Kind.WORD, head)

    def _add(self, mask: int, kind: int, head: int) -> None:
        if mask and mask not in self.kinds:
            self.kinds[mask] = kind
            self.heads.append(head)

    def add_rests(self, predicate: int) -> None:
        """What a participle modifies, or the clause around *in my view*."""
        syntax = self.side.syntax
        if syntax:
            branch = predicate
            for head, _ in zip(syntax.ancestors(predicate), range(2), strict=False):
                for mask, _ in phrases_of(syntax, head)[:2]:
                    mask &= ~syntax.yields[branch]
                    self._add(mask & hull(mask & self.side.words), REST, head)
                branch = head

    def boundaries(self) -> tuple[Array, Array]:
        """For each word, 1 if a whole phrase of several words starts there, and likewise ends there."""
        starts = ends = 0
        for mask, kind in self.kinds.items():
            if kind == Kind.WHOLE and mask & mask - 1:
                starts |= mask & -mask
                ends |= 1 << last(mask)
        matrix = matrix_of([starts, ends], self.side.length)
        return matrix[0], matrix[1]


@lru_cache(128)
def _runs(length: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    return np.triu_indices(length)


def _best(scores: Array, count: int) -> list[list[int]]:
    """For each row, the columns of its highest possible scores, best first."""
    rows = np.arange(len(scores))[:, None]
    columns = np.argpartition(-scores, count, axis=1)[:, :count] if scores.shape[1] > count else np.argsort(-scores)
    columns = columns[rows, np.argsort(-scores[rows, columns], kind="stable")]
    possible = (scores[rows, columns] > _IMPOSSIBLE / 2).sum(axis=1)
    return [row[:size] for row, size in zip(columns.tolist(), possible.tolist(), strict=True)]


def choose(
    phrases: Phrases, boundaries: tuple[Array, Array], gain: Array, barred: Array, paths: NDArray[np.intp]
) -> list[dict[int, int]]:
    """For each role, up to `SLOTS` masks with their kinds.

    `gain` is, for each role and target word, the link weight to the role less that to other words. `barred` marks the
    words that the role may not cover.
    """
    side = phrases.side
    gain = gain + _IMPOSSIBLE / 1000 * barred
    chosen: list[dict[int, int]] = [{} for _ in gain]
    masks = list(phrases.kinds)
    if masks:
        matrix = matrix_of(masks, side.length).T
        whole = np.array([kind == Kind.WHOLE or kind == REST for kind in phrases.kinds.values()], np.float32)
        scores = gain @ matrix + _NEAR[paths[:, phrases.heads]] * (0.5 + whole) + 0.3 * whole
        for found, best in zip(chosen, _best(scores + _IMPOSSIBLE * (barred @ matrix), PHRASES), strict=True):
            found.update({masks[index]: phrases.kinds[masks[index]] for index in best})

    classes = np.array(side.word_classes)
    pause = (classes == PUNCTUATION) | (classes == EDGE)
    blocked = _IMPOSSIBLE * (1 - side.is_word)
    sums, bars = np.cumsum(gain, axis=1), np.cumsum(barred, axis=1)
    opening = gain - sums + (0.3 * boundaries[0] + 0.2 * np.roll(pause, 1)[:-1] + blocked)
    closing = sums + (0.3 * boundaries[1] + 0.2 * pause[1:] + blocked)
    starts, ends = _runs(side.length)
    scores = opening[:, starts] + closing[:, ends] + _IMPOSSIBLE * (bars[:, ends] > (bars - barred)[:, starts])
    for found, best, gains in zip(chosen, _best(scores, PHRASES + RUNS), gain.tolist(), strict=True):
        for index in best:
            if len(found) == PHRASES + RUNS:
                break
            mask = (2 << ends.item(index)) - (1 << starts.item(index))
            found[mask] = phrases.kinds.get(mask, RUN)
        _add_joined(found, gains)
    return chosen


def _add_joined(found: dict[int, int], gains: list[float]) -> None:
    """The best phrase together with another piece of the role, as where a relative clause is extraposed."""
    best = next(iter(found), 0)
    reach = hull(best)
    others = [mask for mask in found if not mask & reach and sum(gains[first(mask) : mask.bit_length()]) > 0]
    for other in others[:JOINED]:
        found.setdefault(best | other, PIECES)
