"""The one pass over a bitext: how often each source word is linked to each target word, and in what way."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import log10

from framecast.corpora.languages import Profile
from framecast.corpora.model import CONTENT_POS, Link, Pair, Sentence, Span
from framecast.lexicon.examples import Example
from framecast.lexicon.reflexives import reflexive_verbs
from framecast.lexicon.seed import Multiword
from framecast.lexicon.words import WordReader, Words, word_of

# What is known of a link, as bits. Plain integers keep the counts small and quick.
FORWARD = 1
REVERSE = 2
ONE_TO_ONE = 4  # neither word has another source-to-target link
PART_OF_PHRASE = 8  # the target word also translates the source word's head: *Kostensenkung* for *cost*
SPLIT = 16  # the source word has a link to another content word
REFLEXIVE = 32  # the target verb has a reflexive pronoun that translates nothing
BOTH = FORWARD | REVERSE

_EXAMPLES_FOR_A_PAIR = 2
_BEST_LENGTH = 24  # of an example, in words of both sentences

WordPair = tuple[str, str]
Sighting = tuple[int, Sequence[str], Span, Sequence[str], Span]


def default_threshold(pairs: int) -> int:
    """How often a translation must be seen: 2 in 33,000 sentence pairs, and the thesis's 5 in a million."""
    return max(1 if pairs < 3000 else 2, round(2 * log10(max(pairs, 1)) - 7))


@dataclass
class Counts:
    """All that generation, filters and ranking need. Words are written `lemma/POS`, in lower case."""

    pairs: int = 0  # of sentences; none for a dictionary
    labelled: bool = False  # whether the source had frames
    links: Counter[tuple[str, str, int, str]] = field(default_factory=Counter)  # source, target, bits, source's frame
    source_words: Counter[str] = field(default_factory=Counter)
    target_words: Counter[str] = field(default_factory=Counter)
    forms: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # target word, its lemma as spelt, its form
    examples: dict[WordPair, list[str]] = field(default_factory=dict)

    def add(self, shard: "Counts") -> None:
        self.pairs += shard.pairs
        self.labelled |= shard.labelled
        links, intern = self.links, sys.intern
        for (source, target, bits, frame), count in shard.links.items():
            key = intern(source), intern(target), bits, intern(frame)
            links[key] = links.get(key, 0) + count
        self.source_words.update(shard.source_words)
        self.target_words.update(shard.target_words)
        self.forms.update(shard.forms)


def merge(shards: Iterable[tuple[Counts, dict[WordPair, Sighting]]]) -> Counts:
    total, seen = Counts(), Counter[WordPair]()
    for shard, sightings in shards:
        total.add(shard)
        threshold = default_threshold(total.pairs)
        for pair, (count, source, support, target, candidate) in sightings.items():
            seen[pair] = count = seen.get(pair, 0) + count
            # Rare pairs get no example, or the examples would come to hold the whole corpus.
            if count >= threshold and len(kept := total.examples.setdefault(pair, [])) < _EXAMPLES_FOR_A_PAIR:
                kept.append(str(Example(tuple(source), support, tuple(target), candidate)))
    return total


@dataclass(frozen=True)
class Counting:
    """The stage that counts one shard."""

    source_profile: Profile
    target_profile: Profile
    supports: frozenset[str]  # the seed's lemmas
    multiwords: dict[str, list[Multiword]]

    def __call__(self, pairs: Sequence[Pair]) -> tuple[Counts, dict[WordPair, Sighting]]:
        shard = _Shard(self)
        usable = [pair for pair in pairs if not pair.skipped and pair.links is not None]
        for pair in sorted(usable, key=lambda pair: abs(len(pair.source) + len(pair.target) - _BEST_LENGTH)):
            shard.count(pair)
        return shard.result()


class _Shard:
    def __init__(self, settings: Counting) -> None:
        self.settings, self.counts = settings, Counts()
        self.sources = WordReader(settings.source_profile, settings.multiwords)
        self.targets = WordReader(settings.target_profile)
        self.columns = Counter[tuple[str, str, str]]()
        self.is_support: dict[str, bool] = {}
        self.first_seen: dict[WordPair, tuple[Sequence[str], Span, Sequence[str], Span]] = {}

    def count(self, pair: Pair) -> None:
        assert pair.links is not None
        counts, is_support, first_seen = self.counts, self.is_support, self.first_seen
        source, target = self.sources(pair.source), self.targets(pair.target)
        sources, targets = source.names, target.names
        counts.pairs += 1
        counts.labelled |= pair.source.frames is not None
        counts.source_words.update(sources)
        counts.target_words.update(targets)
        self.columns.update(target.columns)
        for name in set(sources).difference(is_support):
            is_support[name] = word_of(name).lemma in self.settings.supports

        forward, reverse = (between_words(side, source, target) for side in (pair.links.forward, pair.links.reverse))
        either, both = forward | reverse, forward & reverse
        fan_out, fan_in, content = [0] * len(sources), [0] * len(targets), [0] * len(sources)
        tags, heads = pair.target.pos, pair.source.heads
        for i, j in forward:
            fan_out[i] += 1
            fan_in[j] += 1
            content[i] += tags is not None and tags[j] in CONTENT_POS
        frames = {word: frame.name for frame in pair.source.frames or () for word in frame.target}
        reflexive = reflexive_verbs(pair.target, self.settings.target_profile, both)
        found = []
        for group, directions in ((both, BOTH), (forward - both, FORWARD), (reverse - both, REVERSE)):
            for i, j in group:
                word, translation = sources[i], targets[j]
                bits = directions | ONE_TO_ONE if directions & FORWARD and fan_out[i] == 1 == fan_in[j] else directions
                if not is_support[word]:
                    found.append((word, translation, bits, ""))
                    continue
                if heads and (heads[i], j) in either and _is_content(pair.source, heads[i]):
                    bits |= PART_OF_PHRASE
                if content[i] > 1:
                    bits |= SPLIT
                if j in reflexive:
                    bits |= REFLEXIVE
                found.append((word, translation, bits, frames.get(i, "")))
                if (word, translation) not in first_seen:
                    first_seen[word, translation] = (
                        pair.source.tokens,
                        source.span(i),
                        pair.target.tokens,
                        target.span(j),
                    )
        counts.links.update(found)

    def result(self) -> tuple[Counts, dict[WordPair, Sighting]]:
        counts, seen = self.counts, defaultdict[WordPair, int](int)
        del counts.source_words[""], counts.target_words[""]
        for key, count in self.columns.items():
            if name := self.targets.known[key]:
                counts.forms[name, self.targets.spellings[key], key[0].lower()] += count
        for (source, target, bits, _), count in counts.links.items():
            seen[source, target] += count * (bits & BOTH).bit_count()  # once for each direction
        return counts, {words: (seen[words], *sighting) for words, sighting in self.first_seen.items()}


def _is_content(sentence: Sentence, word: int) -> bool:
    return sentence.pos is not None and sentence.pos[word] in CONTENT_POS


def between_words(links: Iterable[Link], source: Words, target: Words) -> set[Link]:
    """A link to a part of a unit is a link to its head. Links to punctuation are left out."""
    if source.joined or target.joined:
        links = [(source.joined.get(i, i), target.joined.get(j, j)) for i, j in links]
    sources, targets = source.names, target.names
    return {link for link in links if sources[link[0]] and targets[link[1]]}
