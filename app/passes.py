"""What happens to one shard before a stage sees it: decode it, then compute what it lacks."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from framecast.corpora.bitext import PairDecoder, Row
from framecast.corpora.files import Record
from framecast.corpora.model import Links, Pair, Sentence
from framecast.corpora.parsing import Parser
from framecast.corpora.reading import Decoder
from framecast.corpora.validation import unusable
from framecast.store import Store

Result = TypeVar("Result")
SHARD_SIZE = 1000


class Aligner(Protocol):
    """Picklable settings, whose `repr` and `version` together determine the result."""

    def version(self) -> str: ...

    def __call__(self, pairs: Sequence[Pair], shard: int) -> list[Links]:
        """Links for each pair of the shard with this index; none for a pair that is skipped."""
        ...


class Labeller(Protocol):
    """Picklable settings, whose `repr` and `version` together determine the result."""

    def version(self) -> str: ...

    def __call__(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """The sentences in order, with frames wherever `frames` was None."""
        ...


@dataclass(frozen=True)
class Completion:
    """The steps that give one language's sentences tokens, and trees and frames where those are wanted."""

    store: Store
    parser: Parser
    trees: bool
    labeller: Labeller | None = None

    def prepare(self, sample: Sequence[Sentence]) -> None:
        """Fetch or refuse now what the workers will need."""
        if self.labeller and lacks_frames(sample):
            self.labeller.version()
        if any(self.parser.has_work(sentence, self._wants_trees(sample)) for sentence in sample):
            self.parser.version()

    def _wants_trees(self, sentences: Sequence[Sentence]) -> bool:
        return self.trees or (self.labeller is not None and lacks_frames(sentences))

    def __call__(self, sentences: list[Sentence]) -> list[Sentence]:
        parser, labeller, trees = self.parser, self.labeller, self._wants_trees(sentences)
        for sentence in sentences:
            sentence.lang = sentence.lang or parser.lang
        parsed = sentences
        if any(parser.has_work(sentence, trees) for sentence in sentences):
            settings = f"{parser!r} {parser.version()} {trees}"
            parsed = self.store.through("parses", settings, sentences, lambda: parser(sentences, trees))
        if labeller and lacks_frames(parsed):
            return self.store.through("labels", f"{labeller!r} {labeller.version()}", parsed, lambda: labeller(parsed))
        return parsed


def lacks_frames(sentences: Sequence[Sentence]) -> bool:
    return any(sentence.frames is None and not unusable(sentence) for sentence in sentences)


def kept_links(store: Store, aligner: Aligner, pairs: Sequence[Pair], align: Callable[[], list[Links]]) -> list[Links]:
    """A shard's links, keyed by its tokens alone, so that parsing or labelling it otherwise does not align it again."""
    bare = [Sentence("", pair.target.tokens, source_tokens=pair.source.tokens) for pair in pairs]

    def linked() -> list[Sentence]:
        return [replace(sentence, links=links) for sentence, links in zip(bare, align(), strict=True)]

    kept = store.through("links", f"{aligner!r} {aligner.version()}", bare, linked)
    return [sentence.links or Links({}, {}) for sentence in kept]


def _tally(reasons: Sequence[str | None], unit: str) -> Counter[str]:
    return Counter({unit: len(reasons)}) + Counter(f"skipped: {reason}" for reason in reasons if reason)


@dataclass(frozen=True)
class CorpusPass(Generic[Result]):
    decode: Decoder
    complete: Completion
    stage: Callable[[list[Sentence]], Result]

    def __call__(self, shard: tuple[int, list[Record]]) -> tuple[Result, Counter[str]]:
        index, records = shard
        sentences = self.complete([self.decode(record, n) for n, record in enumerate(records, index * SHARD_SIZE + 1)])
        for sentence in sentences:
            sentence.skipped = unusable(sentence) or sentence.skipped
        return self.stage(sentences), _tally([unusable(sentence) for sentence in sentences], "sentences")


@dataclass(frozen=True)
class BitextPass(Generic[Result]):
    decode: PairDecoder
    source: Completion
    target: Completion
    aligner: Aligner | None
    stage: Callable[[list[Pair]], Result]

    def __call__(self, shard: tuple[int, list[Row]]) -> tuple[Result, Counter[str]]:
        index, rows = shard
        pairs = [self.decode(row) for row in rows]
        sources, targets = self.source([p.source for p in pairs]), self.target([p.target for p in pairs])
        for pair, source, target in zip(pairs, sources, targets, strict=True):
            pair.source, pair.target = source, target
            pair.skipped = pair.skipped or unusable(source) or unusable(target)
        if aligner := self.aligner:
            kept = kept_links(self.target.store, aligner, pairs, lambda: aligner(pairs, index))
            for pair, links in zip(pairs, kept, strict=True):
                pair.links = None if pair.skipped else links
        return self.stage(pairs), _tally([pair.skipped for pair in pairs], "pairs")
