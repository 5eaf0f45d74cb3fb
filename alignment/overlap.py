"""The word-overlap similarity between the units of two sentences, for many pairs of like length at once."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from framecast.alignment.arrays import Array, Owners, link_indices
from framecast.corpora.bits import matrices_of, matrix_of
from framecast.corpora.model import Link


class Comparison(NamedTuple):
    """Units are bit masks."""

    sources: Sequence[int]
    targets: Sequence[int]
    links: Collection[Link]
    lengths: tuple[int, int]  # of the two sentences


def _overlap(by_target: Array, by_source: Array, owners: Owners) -> Array:
    """Equation 6.11, with 0 for 0/0."""
    shared, ones = owners.product(by_target, by_source), np.ones(by_target.shape[1], np.float32)
    either = (ones @ by_source)[owners.pairs] + (by_target @ ones)[:, None] - shared
    return np.divide(shared, np.maximum(either, 1, out=either), out=shared)


def similarities(comparisons: Sequence[Comparison]) -> list[Array]:
    """Equation 6.12 for every source unit (rows) and target unit (columns) of each comparison."""
    if not comparisons:
        return []
    source_units, target_units, pairs_links, lengths = zip(*comparisons, strict=True)
    ours, theirs = map(max, zip(*lengths, strict=True))
    sources = matrices_of(source_units, ours).swapaxes(1, 2)
    targets, owners = matrix_of(list(chain.from_iterable(target_units)), theirs), Owners(list(map(len, target_units)))
    links = np.zeros((len(comparisons), theirs, ours), np.float32)
    links.swapaxes(1, 2)[link_indices(pairs_links)] = 1
    there, back = np.minimum(links @ sources, 1), np.minimum(owners.product(targets, links), 1)
    scores = (_overlap(targets, there, owners) + _overlap(back, sources, owners)) / 2
    return [scores[start:end, : len(units)].T for (start, end), units in zip(owners.bounds, source_units, strict=True)]
