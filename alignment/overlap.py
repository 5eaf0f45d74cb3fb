"""The word-overlap similarity between the units of two sentences, for many pairs of like length at once."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framecast.corpora.bits import matrices_of
from framecast.corpora.model import Link

Matrix = NDArray[np.float32]


class Comparison(NamedTuple):
    """Units are bit masks."""

    sources: Sequence[int]
    targets: Sequence[int]
    links: Collection[Link]
    lengths: tuple[int, int]  # of the two sentences


def link_indices(links: Sequence[Collection[Link]]) -> tuple[NDArray[np.intp], ...]:
    """For every link of these pairs: its pair, its source word and its target word."""
    words = np.fromiter(chain.from_iterable(chain.from_iterable(links)), np.intp)
    return np.repeat(np.arange(len(links)), list(map(len, links))), words[::2], words[1::2]


def _overlap(rows: Matrix, columns: Matrix) -> Matrix:
    """Equation 6.11, with 0 for 0/0."""
    shared, ones = rows @ columns.swapaxes(1, 2), np.ones(rows.shape[2], np.float32)
    either = (rows @ ones)[:, :, None] + (columns @ ones)[:, None] - shared
    return shared / np.maximum(either, 1, out=either)


def similarities(comparisons: Sequence[Comparison]) -> list[Matrix]:
    """Equation 6.12 for every source unit (rows) and target unit (columns) of each comparison."""
    if not comparisons:
        return []
    source_units, target_units, pairs_links, lengths = zip(*comparisons, strict=True)
    ours, theirs = map(max, zip(*lengths, strict=True))
    sources, targets = matrices_of(source_units, ours), matrices_of(target_units, theirs)
    links = np.zeros((len(comparisons), ours, theirs), np.float32)
    links[link_indices(pairs_links)] = 1
    there, back = np.minimum(sources @ links, 1), np.minimum(targets @ links.swapaxes(1, 2), 1)
    scores = (_overlap(there, targets) + _overlap(sources, back)) / 2
    return [matrix[: len(each.sources), : len(each.targets)] for matrix, each in zip(scores, comparisons, strict=True)]
