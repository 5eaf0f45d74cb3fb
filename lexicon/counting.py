"""The stage that counts the words and links of one shard, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from framecast.alignment.arrays import Integers, link_indices
from framecast.corpora.languages import Profile
from framecast.corpora.model import CONTENT_POS, ROOT, Pair
from framecast.lexicon.counts import BOTH, FORWARD, ONE_TO_ONE, PART_OF_PHRASE, REFLEXIVE, REVERSE, SPLIT
from framecast.lexicon.examples import packed
from framecast.lexicon.model import word_of
from framecast.lexicon.reflexives import reflexive_verbs
from framecast.lexicon.words import Column, Multiwords, Numbers, Words

BITS = 6  # that describe a link
_BEST_LENGTH = 24  # of an example, in words of both sentences


class Vocabulary(NamedTuple):
    names: list[str]
    counts: Integers


class ShardCounts(NamedTuple):
    """Words and frames are numbers in this shard's own lists."""

    labelled: bool
    sources: Vocabulary
    targets: Vocabulary
    frames: list[str]
    forms: tuple[list[Column], Integers]
    links: Integers  # rows of source, frame, target, bits and count
    sightings: Integers  # rows of a support, its translation and their count; and the first sentence and places
    sentences: list[bytes]  # packed, for the examples


def summed(keys: Integers, values: Integers, add: np.ufunc = np.add) -> tuple[Integers, Integers]:
    """The distinct keys in order, and the sum of each one's values."""
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return keys[order[starts]], add.reduceat(values[order], starts)


class LinkedWords:
    """The links of some pairs. A link to a part of a unit is a link to its head, and punctuation has none."""

    def __init__(self, pairs: Sequence[Pair], settings: "Counting") -> None:
        self.source = source = Words([pair.source for pair in pairs], settings.source_profile, settings.multiwords)
        self.target = target = Words([pair.target for pair in pairs], settings.target_profile)
        self.is_support = np.array([word_of(name).lemma in settings.supports for name in source.names])[source.words]
        runs = (
            [pair.links.forward for pair in pairs if pair.links],
            [pair.links.reverse for pair in pairs if pair.links],
        )
        numbers, i, j = link_indices([*runs[0], *runs[1]])
        is_reverse, numbers = np.divmod(numbers, len(pairs) or 1)
        i, j = source.owners[source.starts[numbers] + i], target.owners[target.starts[numbers] + j]
        kept = (source.words[i] > 0) & (target.words[j] > 0)
        directions = np.where(is_reverse, REVERSE, FORWARD)
        self.keys, self.directions = summed(self.key(i, j)[kept], directions[kept], np.bitwise_or)
        self.i, self.j = np.divmod(self.keys, len(target.words) or 1)

    def key(self, i: Integers, j: Integers) -> Integers:
        return i * len(self.target.words) + j


@dataclass(frozen=True)
class Counting:
    source_profile: Profile
    target_profile: Profile
    supports: frozenset[str]  # the seed's lemmas
    multiwords: Multiwords

    def __call__(self, pairs: Sequence[Pair]) -> ShardCounts:
        usable = [pair for pair in pairs if not pair.skipped and pair.links is not None]
        usable.sort(key=lambda pair: abs(len(pair.source) + len(pair.target) - _BEST_LENGTH))
        links, frames = LinkedWords(usable, self), Numbers("")
        source, target = links.source, links.target
        evoked = np.zeros(len(source.words), np.intp)
        for start, pair in zip(source.starts.tolist(), usable, strict=True):
            for frame in pair.source.frames or ():
                for word in frame.target:
                    evoked[start + word] = frames[frame.name]
        columns = source.words[links.i], (evoked * links.is_support)[links.i], target.words[links.j], _bits(links)
        sizes = len(source.names), len(frames), len(target.names), 1 << BITS
        keys, counts = np.unique(np.ravel_multi_index(columns, sizes), return_counts=True)
        sides = source.joined, target.joined
        return ShardCounts(
            any(pair.source.frames is not None for pair in usable),
            Vocabulary(source.names, np.bincount(source.words, minlength=len(source.names))),
            Vocabulary(target.names, np.bincount(target.words, minlength=len(target.names))),
            list(frames),
            target.forms(),
            np.stack([*np.unravel_index(keys, sizes), counts]).astype(np.int32),
            _sightings(links),
            [packed(p.source.tokens, p.target.tokens, *(side.get(n) for side in sides)) for n, p in enumerate(usable)],
        )


def _bits(links: LinkedWords) -> Integers:
    source, target, i, j = links.source, links.target, links.i, links.j
    forward = links.directions & FORWARD > 0
    alone = forward & (np.bincount(i, forward)[i] == 1) & (np.bincount(j, forward)[j] == 1)
    trees = (sentence.heads or repeat(ROOT, len(sentence)) for sentence in source.sentences)
    own_heads = np.fromiter(chain.from_iterable(trees), np.intp)[i]
    heads = source.starts[source.sentence_of[i]] + own_heads
    part = (own_heads != ROOT) & source.has_tag(CONTENT_POS)[heads] & np.isin(links.key(heads, j), links.keys)
    split = np.bincount(i, forward & target.has_tag(CONTENT_POS)[j])[i] > 1
    reflexive = reflexive_verbs(target, j[links.directions == BOTH])[j]
    of_supports = PART_OF_PHRASE * part | SPLIT * split | REFLEXIVE * reflexive
    return links.directions | ONE_TO_ONE * alone | of_supports * links.is_support[i]


def _sightings(links: LinkedWords) -> Integers:
    source, target, chosen = links.source, links.target, links.is_support[links.i]
    i, j = links.i[chosen], links.j[chosen]
    keys = source.words[i] * len(target.names) + target.words[j]
    _, counts = summed(keys, 1 + (links.directions[chosen] == BOTH))  # once for each direction
    _, firsts = summed(keys, np.arange(len(keys)), np.minimum)
    order = np.argsort(firsts)
    i, j, counts = i[firsts[order]], j[firsts[order]], counts[order]
    sentences = source.sentence_of[i]
    places = i - source.starts[sentences], j - target.starts[sentences]
    return np.stack([source.words[i], target.words[j], counts, sentences, *places]).astype(np.int32)
