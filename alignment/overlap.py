"""The word-overlap similarity between the units of two sentences."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from framecast.corpora.bits import matrix_of
from framecast.corpora.model import Link

Matrix = NDArray[np.float32]


def link_matrix(links: Collection[Link], sources: int, targets: int) -> Matrix:
    matrix = np.zeros(sources * targets, np.float32)
    matrix[[i * targets + j for i, j in links]] = 1
    return matrix.reshape(sources, targets)


def _overlap(ours: Matrix, theirs: Matrix, links: Matrix) -> Matrix:
    """Equation 6.11, with 0 for 0/0."""
    aligned = np.sign(ours @ links)
    shared = aligned @ theirs.T
    return shared / np.maximum(aligned.sum(axis=1)[:, None] + theirs.sum(axis=1) - shared, 1)


def similarity(source_units: Sequence[int], target_units: Sequence[int], links: Matrix) -> Matrix:
    """Equation 6.12 for every source unit (rows) and target unit (columns), given as bit masks."""
    sources, targets = matrix_of(source_units, links.shape[0]), matrix_of(target_units, links.shape[1])
    return (_overlap(sources, targets, links) + _overlap(targets, sources, links.T).T) / 2
