"""The few target spans that are worth scoring for a role: phrases, and spans that a parse error would hide."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framecast.alignment.arrays import Array, Integers, Owners, at, padded
from framecast.corpora.bits import first, hull, last, matrices_of
from framecast.corpora.phrases import Kind, phrases_of
from framecast.projection.batches import EDGE, PUNCTUATION, Sides
from framecast.projection.sides import DEPENDENT, GOVERNOR, PATHS, UNDERSTOOD_SUBJECT, Side

PHRASES, RUNS, JOINED = 7, 7, 2
SLOTS = PHRASES + RUNS + JOINED

# How a candidate came about, beyond the kinds of phrase.
REST = Kind.COUNT  # an ancestor of the predicate, without the branch that leads to it
RUN = REST + 1
PIECES = RUN + 1
KINDS = PIECES + 1

_NEAR = np.zeros(PATHS, np.float32)
_NEAR[[DEPENDENT, UNDERSTOOD_SUBJECT, GOVERNOR]] = 0.7, 0.7, 0.3
_IMPOSSIBLE = np.float32(-1e6)
_STEPS = 4096  # scores are compared to this fraction, so that rounding errors break no tie
_COLUMN_BITS = 18  # enough for the runs of the longest sentence

Kinds = dict[int, int]
"""By mask."""


class Phrases:
    """A sentence's phrases, without punctuation at their ends, with the kind and the head of each."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.kinds: Kinds = {}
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

    def boundaries(self) -> tuple[int, int]:
        """The words at which a whole phrase of several words starts, and those at which one ends."""
        starts = ends = 0
        for mask, kind in self.kinds.items():
            if kind == Kind.WHOLE and mask & mask - 1:
                starts |= mask & -mask
                ends |= 1 << last(mask)
        return starts, ends


class Wishes(NamedTuple):
    """Roles × target words."""

    gain: Array  # the link weight to the role, less that to other words
    barred: Array  # the words that the role may not cover
    paths: Integers


def choose(phrases: list[Phrases], boundaries: Array, targets: Sides, owners: Owners, wishes: Wishes) -> list[Kinds]:
    """For each role, up to `SLOTS` masks. `boundaries` are starts and ends × pairs × words."""
    wishes = wishes._replace(gain=wishes.gain + _IMPOSSIBLE / 1000 * wishes.barred)
    masks, runs = [list(each.kinds) for each in phrases], _runs(targets.width)[2]
    best = _best_phrases(phrases, masks, owners, wishes), _best_runs(boundaries, targets, owners, wishes)
    chosen = []
    for pair, best_phrases, best_runs, gains in zip(owners.pairs.tolist(), *best, wishes.gain.tolist(), strict=True):
        kinds, own = phrases[pair].kinds, masks[pair]
        found = {own[index]: kinds[own[index]] for index in best_phrases}
        for index in best_runs:
            found[runs[index]] = kinds.get(runs[index], RUN)
            if len(found) == PHRASES + RUNS:
                break
        _add_joined(found, gains)
        chosen.append(found)
    return chosen


def _best_phrases(phrases: list[Phrases], masks: list[list[int]], owners: Owners, wishes: Wishes) -> list[list[int]]:
    counts = np.array(list(map(len, masks)))
    real = np.arange(max(counts.max(), 1)) < counts[:, None]
    kinds, heads = padded((p.kinds.values() for p in phrases), real), padded((p.heads for p in phrases), real)
    whole = ((kinds == Kind.WHOLE) | (kinds == REST)).astype(np.float32)[owners.pairs]
    words = matrices_of(masks, wishes.gain.shape[1], real.shape[1]).swapaxes(1, 2)
    gains, bars = owners.product(np.stack([wishes.gain, wishes.barred], axis=1), words).swapaxes(0, 1)
    scores = gains + _NEAR[at(wishes.paths, heads[owners.pairs])] * (0.5 + whole) + 0.3 * whole
    return _best(_costs(scores + _IMPOSSIBLE * (bars + ~real[owners.pairs])), PHRASES)


def _best_runs(boundaries: Array, targets: Sides, owners: Owners, wishes: Wishes) -> list[list[int]]:
    pause, blocked = np.isin(targets.word_classes, (PUNCTUATION, EDGE)), _IMPOSSIBLE * (1 - targets.is_word)
    opens = 0.3 * boundaries[0] + np.float32(0.2) * np.roll(pause, 1, axis=1) + blocked
    closes = 0.3 * boundaries[1] + np.float32(0.2) * np.roll(pause, -1, axis=1) + blocked
    gain = wishes.gain.astype(float) + _IMPOSSIBLE * wishes.barred  # double precision: penalties before a run cancel
    sums = np.cumsum(gain, axis=1)
    opening, closing = _costs(gain - sums + opens[owners.pairs]), _costs(sums + closes[owners.pairs])
    starts, ends, _ = _runs(targets.width)
    costs = opening.take(starts, axis=1)
    costs += closing.take(ends, axis=1)
    return _best(costs, PHRASES + RUNS)


@lru_cache(32)
def _runs(width: int) -> tuple[Integers, Integers, list[int]]:
    """The first word, the last word and the mask of every run."""
    starts, ends = np.triu_indices(width - 1)
    return starts, ends, [(2 << end) - (1 << start) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def _costs(scores: NDArray[np.floating]) -> NDArray[np.int64]:
    """Whole numbers with room for a column's number, since partitioning values is much quicker than their indices."""
    return np.rint(scores * -_STEPS).astype(np.int64) << _COLUMN_BITS


def _best(keys: NDArray[np.int64], count: int) -> list[list[int]]:
    """For each row of costs, the columns of the lowest possible ones, best first, and the first of equals."""
    keys += np.arange(keys.shape[1])
    if keys.shape[1] > count:
        keys.partition(count, axis=1)
    keys = np.sort(keys[:, :count], axis=1)
    possible = (keys >> _COLUMN_BITS < _IMPOSSIBLE / 2 * -_STEPS).sum(axis=1)
    return [row[:size] for row, size in zip((keys % (1 << _COLUMN_BITS)).tolist(), possible.tolist(), strict=True)]


def _add_joined(found: Kinds, gains: list[float]) -> None:
    """The best phrase together with another piece of the role, as where a relative clause is extraposed."""
    best = next(iter(found), 0)
    reach = hull(best)
    others = (mask for mask in found if not mask & reach and sum(gains[first(mask) : mask.bit_length()]) > 0)
    for other in list(islice(others, JOINED)):
        found.setdefault(best | other, PIECES)
