"""Writing SALSA/TIGER XML."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lxml import etree

from framecast.corpora.formats.salsa import VIRTUAL_ROOT
from framecast.corpora.formats.xmlfiles import Element, add_element
from framecast.corpora.model import ROOT, Frame, Phrase, Role, Sentence, Span

HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<corpus corpusname="framecast" target="">
<head>
  <meta><format>NeGra format 3</format></meta>
  <frames xmlns="http://www.clt-st.de/framenet/frame-database"/>
  <wordtags xmlns="http://www.clt-st.de/salsa/wordtags"/>
  <flags/>
  <annotation><edgelabel/><secedgelabel/></annotation>
</head>
<body>
"""
HOLDS = "lemmas tags features phrases frames roles judged skipped null origin extra.flags extra.lemma"


def assemble(sentences: Iterable[str]) -> Iterator[str]:
    yield HEADER
    yield from sentences
    yield "</body>\n</corpus>\n"


def encode(sentence: Sentence, losses: Counter[str]) -> str:
    return etree.tostring(_Writer(sentence, losses).element, encoding="unicode", pretty_print=True)


def _rooted(sentence: Sentence) -> list[Phrase]:
    """The phrases under one root that covers every word, as TIGER XML requires."""
    phrases = list(sentence.phrases or ())
    if phrases and len(phrases[0].span) == len(sentence):
        return phrases
    root = Phrase(VIRTUAL_ROOT, tuple(range(len(sentence))))
    return [root, *(phrase._replace(parent=phrase.parent + 1) for phrase in phrases)]


class _Writer:
    def __init__(self, sentence: Sentence, losses: Counter[str]) -> None:
        self.sentence, self.losses = sentence, losses
        self.phrases = _rooted(sentence)
        # Node IDs are XML names, which a sentence's own ID need not be.
        stem = "".join(char if char.isalnum() else "_" for char in sentence.id)
        self.stem = stem if stem[:1].isalpha() else f"s{stem}"
        judged = None if sentence.judged is None else " ".join(map(self.word_id, sentence.judged))
        self.element = self.add(
            etree.Element("body"), "s", id=sentence.id, lang=sentence.lang, judged=judged, skipped=sentence.skipped
        )
        self.add_graph()
        if sentence.frames is not None:
            self.add_frames(sentence.frames)

    def add(self, parent: Element, tag: str, **attributes: object) -> Element:
        return add_element(parent, tag, self.losses, **attributes)

    def word_id(self, word: int) -> str:
        return f"{self.stem}_{word + 1}"

    def phrase_id(self, phrase: int) -> str:
        return f"{self.stem}_{max(500, len(self.sentence) + 1) + phrase}"

    def add_graph(self) -> None:
        sentence = self.sentence
        graph = self.add(self.element, "graph", root=self.phrase_id(0))
        terminals, nonterminals = self.add(graph, "terminals"), self.add(graph, "nonterminals")
        columns = {"lemma": sentence.lemmas, "pos": sentence.tags, "upos": sentence.pos, "morph": sentence.features}
        for word, token in enumerate(sentence.tokens):
            known = {name: column[word] for name, column in columns.items() if column}
            self.add(terminals, "t", **{"id": self.word_id(word), "word": token, "pos": "--"} | known)
        nodes = [self.add(nonterminals, "nt", id=self.phrase_id(i), cat=p.label) for i, p in enumerate(self.phrases)]
        for index, phrase in enumerate(self.phrases):
            if phrase.parent != ROOT:
                self.add(nodes[phrase.parent], "edge", label=phrase.edge, idref=self.phrase_id(index))
        lowest = {word: index for index, phrase in enumerate(self.phrases) for word in phrase.span}
        for word, index in lowest.items():
            self.add(nodes[index], "edge", label=sentence.edges[word] if sentence.edges else "--",
                     idref=self.word_id(word))  # fmt: skip

    def add_frames(self, frames: Iterable[Frame]) -> None:
        semantics = self.add(self.element, "sem")
        self.add(semantics, "globals")
        parent = self.add(semantics, "frames")
        for frame_number, frame in enumerate(frames, 1):
            id = f"{self.stem}_f{frame_number}"
            element = self.add_named(parent, "frame", id, frame)
            target = self.add(element, "target", lemma=frame.extra.get("lemma"))
            for word in frame.target:
                self.add(target, "fenode", idref=self.word_id(word))
            for role_number, role in enumerate(frame.roles, 1):
                role_element = self.add_named(element, "fe", f"{id}_e{role_number}", role)
                for node in (*self.covering_nodes(role.span), *role.extra.get("outside", ())):
                    self.add(role_element, "fenode", idref=node)
                self.add_flags(role_element, role)
            self.add_flags(element, frame)
        underspecified = self.add(semantics, "usp")
        self.add(underspecified, "uspframes")
        self.add(underspecified, "uspfes")
        self.add(semantics, "wordtags")

    def add_named(self, parent: Element, tag: str, id: str, item: Frame | Role) -> Element:
        return self.add(parent, tag, name=item.name, id=id, origin=item.origin, confidence=item.confidence)

    def add_flags(self, element: Element, item: Frame | Role) -> None:
        for flag in item.extra.get("flags", ()):
            self.add(element, "flag", name=flag)

    def covering_nodes(self, span: Span) -> Iterator[str]:
        """The highest nodes that make up a span."""
        left = set(span)
        for index, phrase in enumerate(self.phrases):
            if phrase.span and phrase.label != VIRTUAL_ROOT and left.issuperset(phrase.span):
                left.difference_update(phrase.span)
                yield self.phrase_id(index)
        yield from map(self.word_id, sorted(left))
