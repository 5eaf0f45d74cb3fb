"""Tokenising and parsing, by spaCy or Stanza, keeping whatever a sentence already has."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Protocol

from framecast.corpora.errors import FramecastError, check_choice, require_extra
from framecast.corpora.languages import Profile
from framecast.corpora.model import ROOT, Phrase, Sentence
from framecast.corpora.parsing.spacy_backend import SpacyBackend, pipeline_version, plain_tokenizer
from framecast.corpora.tokens import parser_input
from framecast.corpora.validation import unusable

PARSERS = ("spacy", "stanza", "none")
_ONE_AT_A_TIME = threading.Lock()  # a process's threads share its pipelines, which change as they work


class Tokenizer(Protocol):
    def tokenize(self, texts: Sequence[str]) -> list[Sentence]: ...


class Backend(Tokenizer, Protocol):
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Sentence]: ...


@dataclass(frozen=True)
class Parser:
    """Picklable settings. Each process loads the pipeline when it first needs it."""

    lang: str
    profile: Profile
    name: str = "spacy"
    model: str | None = None  # a spaCy package or folder, or a Stanza package

    def __post_init__(self) -> None:
        check_choice("parser", self.name, PARSERS)
        if not re.fullmatch(r"[a-z]{2,3}([-_]\w+)?", self.lang):
            raise FramecastError(f"{self.lang!r} is not a language code; give one such as de, fr or nl")
        if self.name == "stanza":
            require_extra("stanza", "stanza")

    def has_work(self, sentence: Sentence, trees: bool = True) -> bool:
        wants_tree = trees and sentence.heads is None and self.name != "none"
        return (sentence.is_raw or wants_tree) and not unusable(sentence)

    def version(self) -> str:
        """What the result depends on besides these settings. Fetches the pipeline if it is missing."""
        from importlib.metadata import version

        if self.name == "spacy":
            return f"{version('spacy')} {pipeline_version(self.lang, self.model)}"
        return version("stanza" if self.name == "stanza" else "spacy")

    def __call__(self, sentences: Sequence[Sentence], trees: bool = True) -> list[Sentence]:
        """The sentences with tokens and, if `trees` is set, with lemmas, tags and a dependency tree."""
        done = [replace(sentence, lang=sentence.lang or self.lang) for sentence in sentences]
        with _ONE_AT_A_TIME:
            self._tokenize(done)
            self._parse(done, trees)
        return done

    def _tokenize(self, sentences: Sequence[Sentence]) -> None:
        if raw := [sentence for sentence in sentences if self.has_work(sentence, trees=False)]:
            tokenizer: Tokenizer = plain_tokenizer(self.lang) if self.name == "none" else self._backend()
            for sentence, split in zip(raw, tokenizer.tokenize([s.text or "" for s in raw]), strict=True):
                sentence.tokens, sentence.offsets, sentence.multiwords = split.tokens, split.offsets, split.multiwords

    def _parse(self, sentences: Sequence[Sentence], trees: bool) -> None:
        if bare := [sentence for sentence in sentences if sentence.tokens and self.has_work(sentence, trees)]:
            fed = [parser_input(sentence.tokens, self.profile) for sentence in bare]
            parses = self._backend().parse([words for words, _ in fed])
            for sentence, (_, owners), parse in zip(bare, fed, parses, strict=True):
                _adopt(sentence, parse if len(parse) == len(sentence) else _spread(parse, owners))

    def _backend(self) -> Backend:
        return _load(self.name, self.lang, self.model)


@cache
def _load(name: str, lang: str, model: str | None) -> Backend:
    if name == "stanza":
        from framecast.corpora.parsing.stanza_backend import StanzaBackend

        return StanzaBackend(lang, model)
    return SpacyBackend(lang, model)


def _adopt(sentence: Sentence, parse: Sentence) -> None:
    sentence.heads, sentence.relations = parse.heads, parse.relations
    if sentence.phrases:
        # Tags guessed from a treebank's own are coarser than the parser's, and its labels go with its own tags.
        sentence.pos = parse.pos or sentence.pos
    for column in ("lemmas", "pos", "tags", "features", "phrases"):
        setattr(sentence, column, getattr(sentence, column) or getattr(parse, column))


def _spread(parse: Sentence, owners: list[int]) -> Sentence:
    """The parse over the user's tokens, where the parser saw several as one word. The first of them heads the rest."""
    assert parse.heads is not None and parse.relations is not None
    firsts = [owners.index(word) for word in range(len(parse))]
    heads, relations = [], []
    for index, word in enumerate(owners):
        is_first = firsts[word] == index
        head = parse.heads[word] if is_first else word
        heads.append(ROOT if head == ROOT else firsts[head])
        relations.append(parse.relations[word] if is_first else "goeswith")
    spread = replace(parse, heads=tuple(heads), relations=tuple(relations))
    for name in ("tokens", "lemmas", "pos", "tags", "features"):
        if column := getattr(parse, name):
            setattr(spread, name, tuple(column[word] for word in owners))
    if parse.phrases:
        spread.phrases = tuple(
            Phrase(label, tuple(index for index, word in enumerate(owners) if word in span), parent, edge)
            for label, span, parent, edge in parse.phrases
        )
    return spread
