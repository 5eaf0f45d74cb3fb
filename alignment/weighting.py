"""Word links from the similarities of two sentences' word pieces."""

from dataclasses import dataclass

import numpy as np

from framecast.corpora.model import Link, Links

FLOOR = 0.02  # a link that is weaker in both directions is not kept


@dataclass(frozen=True)
class Weighting:
    """The defaults were chosen as docs/alignment.md describes."""

    temperature: float = 0.03
    neighbours: float = 1.0  # what a sure link adds to the scores of the two links beside it on the diagonal
    threshold: float = 0.5

    def __call__(self, similarity: np.ndarray, source_starts: np.ndarray, target_starts: np.ndarray) -> Links:
        """`similarity` has a row for each source piece; the starts are those of each word's pieces."""
        scores = similarity / self.temperature
        forward, reverse = _choices(scores, source_starts, target_starts)
        support = self.neighbours * _diagonal_support(np.sqrt(forward * reverse))
        scores += support.repeat(np.diff(source_starts, append=scores.shape[0]), 0).repeat(
            np.diff(target_starts, append=scores.shape[1]), 1
        )
        forward, reverse = _choices(scores, source_starts, target_starts)
        return self._decide(forward.astype(float).round(3), reverse.astype(float).round(3))

    def _decide(self, forward: np.ndarray, reverse: np.ndarray) -> Links:
        """Both directions hold the links whose weights' geometric mean passes; each adds those it is sure of alone."""
        links = Links({}, {}, soft=(soft := dict[Link, tuple[float, float]]()))
        kept = np.nonzero(np.maximum(forward, reverse) >= FLOOR)
        for i, j, there, back in zip(*(v.tolist() for v in (*kept, forward[kept], reverse[kept])), strict=True):
            soft[i, j] = there, back
            agreed = there * back > self.threshold**2
            if agreed or there > self.threshold:
                links.forward[i, j] = there
            if agreed or back > self.threshold:
                links.reverse[i, j] = back
        return links


def _choices(scores: np.ndarray, source_starts: np.ndarray, target_starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return _choice(scores, source_starts, target_starts), _choice(scores.T, target_starts, source_starts).T


def _choice(scores: np.ndarray, row_starts: np.ndarray, column_starts: np.ndarray) -> np.ndarray:
    """How surely each column's word picks each row's word. Its pieces pick apart, so a compound can pick several."""
    odds = np.exp(scores - scores.max(0))
    by_piece = np.add.reduceat(odds, row_starts, 0) / odds.sum(0)
    return np.maximum.reduceat(by_piece, column_starts, 1)


def _diagonal_support(weights: np.ndarray) -> np.ndarray:
    """The weight of the link before plus that of the link after. The sentences' beginnings and ends count as linked."""
    padded = np.zeros((weights.shape[0] + 2, weights.shape[1] + 2), weights.dtype)
    padded[1:-1, 1:-1] = weights
    padded[0, 0] = padded[-1, -1] = 1
    return padded[:-2, :-2] + padded[2:, 2:]
