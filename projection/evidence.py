"""What the word links say about each target word for each source role, as arrays."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from framecast.projection.instances import LinkedPair

Array = NDArray[np.float32]


class Channel(IntEnum):
    """Ways to weigh a link."""

    BOTH = 0
    FORWARD = 1
    REVERSE = 2
    CONTENT = 3  # between two content words


def link_weights(pair: LinkedPair) -> Array:
    """Channels × source words × target words. Punctuation has no weight."""
    source, target, links = pair.source, pair.target, pair.links
    weights = np.zeros((len(Channel), source.length, target.length), np.float32)
    both, forward, reverse, content = weights
    if links.soft:
        weights[Channel.FORWARD : Channel.CONTENT, *_indices(links.soft)] = np.array(list(links.soft.values())).T
    else:
        forward[_indices(links.forward)] = list(links.forward.values())
        reverse[_indices(links.reverse)] = list(links.reverse.values())
    np.sqrt(forward * reverse, out=both)
    # A rare word collects links to whatever else is left over, so many links from one word weigh less.
    forward /= np.sqrt(np.maximum(forward.sum(axis=1, keepdims=True), 1))
    reverse /= np.sqrt(np.maximum(reverse.sum(axis=0), 1))
    np.multiply(both + forward + reverse, source.is_content[:, None] * (target.is_content / 3), out=content)
    weights *= source.is_word[:, None] * target.is_word
    return weights


def _indices(links: dict) -> tuple[Sequence[int], Sequence[int]]:
    rows, columns = zip(*links, strict=True) if links else ((), ())
    return list(rows), list(columns)
