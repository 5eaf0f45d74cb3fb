"""spaCy pipelines, and their documents as sentences."""

import importlib.util
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from framecast.corpora.downloads import conda_package
from framecast.corpora.errors import FramecastError
from framecast.corpora.model import ROOT, Sentence

_SENTENCE_ENDS = frozenset({".", "!", "?", "...", "…", ";", ":", "。", "！", "？"})
_COLUMNS = (("lemmas", "LEMMA", "lemma_"), ("pos", "POS", "pos_"), ("tags", "TAG", "tag_"),
            ("features", "MORPH", "morph"), ("relations", "DEP", "dep_"))  # fmt: skip
_UNUSED = ["ner", "senter"]


@cache
def find_pipeline(lang: str, model: str | None) -> Path:
    """The folder of the named pipeline, or of the language's usual one: installed, cached, or else downloaded."""
    if model and Path(model, "config.cfg").is_file():
        return Path(model)
    if lang == "xx" and not model:
        raise FramecastError("the text must be parsed, so its language is needed; give --lang")
    genre = "web" if lang in ("en", "zh") else "news"
    names = [model] if model else [f"{lang}_core_{genre}_{size}" for size in ("md", "lg", "sm")]
    for name in names:
        spec = importlib.util.find_spec(name) if name.isidentifier() else None
        if spec and spec.origin and (config := next(Path(spec.origin).parent.glob("*/config.cfg"), None)):
            return config.parent
    try:
        package = conda_package([f"spacy-model-{name}" for name in names], "3.8.*")
    except FramecastError as error:
        advice = "Install a spaCy pipeline and name it with --parser-model, or use --parser stanza or --parser none"
        raise FramecastError(f"no parser for {lang!r}: {error}. {advice}") from None
    return next(package.glob("site-packages/*/*/config.cfg")).parent


def pipeline_version(lang: str, model: str | None) -> str:
    folder = find_pipeline(lang, model)
    # A user's own pipeline is often retrained without a new version number.
    return f"{folder.name} {(folder / 'config.cfg').stat().st_mtime_ns}"


def from_doc(doc: Any, id: str = "1") -> Sentence:
    """A spaCy `Doc` or `Span` as one sentence, without its whitespace tokens."""
    doc = doc.as_doc() if hasattr(doc, "as_doc") else doc
    kept = [token for token in doc if not token.is_space]
    sentence = _analysis(doc, kept)
    sentence.id, sentence.lang, sentence.text = id, doc.lang_ or None, doc.text
    sentence.offsets = tuple((token.idx, token.idx + len(token)) for token in kept)
    return sentence


def _analysis(doc: Any, kept: Sequence[Any]) -> Sentence:
    sentence = Sentence("", tuple([token.text for token in kept]))
    for column, annotation, attribute in _COLUMNS:
        if kept and doc.has_annotation(annotation):
            setattr(sentence, column, tuple([str(getattr(token, attribute)) or "_" for token in kept]))
    if sentence.relations:
        place = {token.i: index for index, token in enumerate(kept)}
        sentence.heads = tuple([next((place[a.i] for a in token.ancestors if a.i in place), ROOT) for token in kept])
    return sentence


class SpacyBackend:
    def __init__(self, nlp: Any) -> None:
        self.nlp = nlp

    @classmethod
    def trained(cls, lang: str, model: str | None) -> "SpacyBackend":
        import spacy
        from spacy.pipeline import AttributeRuler
        from thinc.api import use_ops

        from framecast.corpora.parsing.spacy_rules import RememberingMatcher

        try:
            with use_ops("numpy", use_blis=False):  # NumPy's own BLAS is twice as fast as thinc's
                nlp = spacy.load(find_pipeline(lang, model), exclude=_UNUSED)
        except (ImportError, ValueError, OSError) as error:
            raise FramecastError(f"spaCy cannot load the pipeline for {lang!r}: {error}") from None
        if not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
            raise FramecastError(f"the spaCy pipeline {model or lang} has no parser; name another or use --parser none")
        for lemmatizer in _rule_lemmatizers(nlp):
            index = lemmatizer.lookups.get_table("lemma_index", {})
            for pos, lemmas in list(index.items()):
                index[pos] = frozenset(lemmas)  # spaCy searches a list for every new word
        for ruler in (pipe for _, pipe in nlp.pipeline if isinstance(pipe, AttributeRuler)):
            ruler.matcher = RememberingMatcher(ruler)
        return cls(nlp)

    @classmethod
    def blank(cls, lang: str) -> "SpacyBackend":
        """A tokeniser alone: the language's own rules where spaCy has them, else its multilingual ones."""
        import spacy

        known = importlib.util.find_spec(f"spacy.lang.{lang}") is not None
        try:
            return cls(spacy.blank(lang if known else "xx"))
        except ImportError as error:
            raise FramecastError(f"spaCy cannot tokenise {lang!r}: {error}") from None

    def tokenize(self, texts: Sequence[str]) -> list[Sentence]:
        with self.nlp.memory_zone():
            return [from_doc(self.nlp.make_doc(text)) for text in texts]

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Sentence]:
        from spacy.tokens import Doc
        from threadpoolctl import threadpool_limits

        # Left alone, the lemmatiser's cache and the vocabulary keep every word that they have seen.
        for lemmatizer in _rule_lemmatizers(self.nlp):
            lemmatizer.cache.clear()
        with self.nlp.memory_zone(), threadpool_limits(1):  # one thread, so that the number of cores changes no result
            docs = (Doc(self.nlp.vocab, list(words), sent_starts=_starts(words)) for words in sentences)
            return [_analysis(doc, list(doc)) for doc in self.nlp.pipe(docs, batch_size=64)]


def _rule_lemmatizers(nlp: Any) -> list[Any]:
    from spacy.pipeline import Lemmatizer

    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, Lemmatizer) and pipe.mode == "rule"]


def _starts(words: Sequence[str]) -> list[bool | None]:
    """A line may hold several sentences, but left alone the parser also cuts in the middle of one."""
    return [True, *(None if previous in _SENTENCE_ENDS else False for previous in words[:-1])]
