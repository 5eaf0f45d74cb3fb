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


def _overlap(aligned: Matrix, units: Matrix) -> Matrix:
    """Equation 6.11, with 0 for 0/0."""
    shared = aligned @ units.T
    return shared / np.maximum(aligned.sum(axis=1)[:, None] + units.sum(axis=1) - shared, 1)


class Overlap:
    """A sentence's units, given as bit masks, ready to be compared with any of its translation's."""

    def __init__(self, units: Sequence[int], links: Matrix) -> None:
        self.links, self.units = links, matrix_of(units, links.shape[0])
        self.aligned = np.sign(self.units @ links)

    def similarity(self, target_units: Sequence[int]) -> Matrix:
        """Equation 6.12 for every source unit (rows) and target unit (columns)."""
        targets = matrix_of(target_units, self.links.shape[1])
        return (_overlap(self.aligned, targets) + _overlap(np.sign(targets @ self.links.T), self.units).T) / 2
