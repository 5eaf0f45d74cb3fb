"""Stanza pipelines, and their documents as sentences."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from framecast.corpora.errors import FramecastError
from framecast.corpora.model import ROOT, Multiword, Phrase, Sentence

_PROCESSORS = ("tokenize", "pos", "lemma", "depparse", "constituency")


def from_document(document: Any, id: str = "1") -> Sentence:
    """A Stanza `Document` as one sentence, with a root for each sentence that Stanza found in it."""
    return _joined(document.sentences, id, document.text, getattr(document, "lang", None))


def _joined(parts: Sequence[Any], id: str, text: str | None = None, lang: str | None = None) -> Sentence:
    words: list[Any] = []
    heads, multiwords, offsets = [], [], []
    phrases: list[Phrase] = []
    for part in parts:
        start = len(words)
        for token in part.tokens:
            if len(token.words) > 1:
                multiwords.append(Multiword(len(words), len(words) + len(token.words) - 1, token.text))
            words += token.words
            offsets += [(token.start_char, token.end_char)] * len(token.words)
        heads += [start + word.head - 1 if word.head else ROOT for word in part.words]
        if part.constituency is not None:
            _add_phrases(part.constituency, start, ROOT, phrases)
    sentence = Sentence(id, tuple(word.text for word in words), lang, multiwords=tuple(multiwords), text=text)
    for column, attribute in (("lemmas", "lemma"), ("pos", "upos"), ("tags", "xpos"), ("features", "feats"),
                              ("relations", "deprel")):  # fmt: skip
        if any(getattr(word, attribute) for word in words):
            setattr(sentence, column, tuple(getattr(word, attribute) or "_" for word in words))
    sentence.heads = tuple(heads) if sentence.relations else None
    sentence.phrases = tuple(phrases) or None
    if text and all(start is not None for start, _ in offsets):
        sentence.offsets = tuple(offsets)
    return sentence


def _add_phrases(tree: Any, start: int, parent: int, phrases: list[Phrase]) -> int:
    """Add the nonterminals of a Stanza `Tree` whose first word is `start`, and return where it ends."""
    if tree.is_leaf() or tree.is_preterminal():
        return start + 1
    index, end = len(phrases), start
    phrases.append(Phrase(tree.label, (), parent))
    for child in tree.children:
        end = _add_phrases(child, end, index, phrases)
    phrases[index] = Phrase(tree.label, tuple(range(start, end)), parent)
    return end


class StanzaBackend:
    def __init__(self, lang: str, package: str | None) -> None:
        self.lang, self.package = lang, package or "default"

    def _pipeline(self, **options: Any) -> Any:
        import stanza

        try:
            return stanza.Pipeline(
                self.lang, package=self.package, download_method="reuse_resources", logging_level="ERROR", **options
            )
        except Exception as error:  # Stanza's download and model errors share no base class
            raise FramecastError(f"Stanza cannot load its models for {self.lang!r}: {error}") from None

    @cached_property
    def _tokenizer(self) -> Any:
        # Stanza adds the expansion of multiword tokens by itself where the language has them.
        return self._pipeline(processors="tokenize", tokenize_no_ssplit=True)

    @cached_property
    def _parser(self) -> Any:
        from stanza.resources.common import load_resources_json

        _ = self._tokenizer  # fetches the list of models
        offered = load_resources_json().get(self.lang, {})
        wanted = [name for name in _PROCESSORS if name != "constituency" or name in offered]
        return self._pipeline(processors=",".join(wanted), tokenize_pretokenized=True)

    def tokenize(self, texts: Sequence[str]) -> list[Sentence]:
        return [from_document(document) for document in self._tokenizer.bulk_process(list(texts))]

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Sentence]:
        return [_joined([part], "") for part in self._parser([list(words) for words in sentences]).sentences]
