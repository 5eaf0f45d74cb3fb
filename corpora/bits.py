"""Spans as bit masks, for the loops that intersect thousands of them."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from framecast.corpora.model import Span


def mask_of(indices: Iterable[int]) -> int:
    mask = 0
    for index in indices:
        mask |= 1 << index
    return mask


def first(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def last(mask: int) -> int:
    return mask.bit_length() - 1


def hull(mask: int) -> int:
    """Every position from the first to the last."""
    return (1 << mask.bit_length()) - (mask & -mask) if mask else 0


def indices_of(mask: int) -> Span:
    positions = range(max(first(mask), 0), mask.bit_length())
    return tuple(positions) if mask == hull(mask) else tuple(i for i in positions if mask >> i & 1)


def matrix_of(masks: Sequence[int], length: int) -> NDArray[np.float32]:
    """One row of zeros and ones for each mask."""
    width = length // 8 + 1
    packed = np.frombuffer(b"".join([mask.to_bytes(width, "little") for mask in masks]), np.uint8)
    return np.unpackbits(packed.reshape(-1, width), axis=1, count=length, bitorder="little").astype(np.float32)
