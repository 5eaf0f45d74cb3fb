"""Dependencies from TIGER's phrases and edge labels, so that SALSA's gold trees serve as they are."""

from dataclasses import replace
from typing import NamedTuple

from framecast.corpora.model import ROOT, Sentence

_NOUNS = ("NOUN", "PROPN")


class _Child(NamedTuple):
    word: int  # its head
    edge: str


def has_tiger_tree(sentence: Sentence) -> bool:
    return sentence.heads is None and bool(sentence.phrases) and "HD" in (sentence.edges or ())


def with_dependencies(sentence: Sentence) -> Sentence:
    """The sentence with TIGER's labels as relations, and prepositions and auxiliaries as heads, as spaCy has them."""
    phrases, length = sentence.phrases or (), len(sentence)
    pos, heads, relations = sentence.pos or ("X",) * length, [ROOT] * length, ["root"] * length
    children: list[list[_Child]] = [[] for _ in phrases]
    lowest = {word: index for index, phrase in enumerate(phrases) for word in phrase.span}
    for word, index in lowest.items():
        children[index].append(_Child(word, sentence.edges[word] if sentence.edges else "--"))
    for index, phrase in reversed(list(enumerate(phrases))):
        members = sorted(children[index])
        if not members:
            continue
        kernel = _kernel(members, pos)
        head = next((c for edge in ("HD", "AC", "CJ") for c in members if c.edge == edge), kernel or members[0])
        if phrase.parent == ROOT and all(child.edge == "--" for child in members):
            continue  # a virtual root
        for child in members:
            if child != head:
                inside = kernel and head.edge == "AC" and child != kernel and child.edge not in ("AC", "MO")
                heads[child.word] = kernel.word if kernel and inside else head.word
                relations[child.word] = child.edge.lower()
        if phrase.parent != ROOT:
            children[phrase.parent].append(_Child(head.word, phrase.edge))
    return replace(sentence, heads=tuple(heads), relations=tuple(relations))


def _kernel(members: list[_Child], pos: tuple[str, ...]) -> _Child | None:
    """TIGER's noun phrases are flat and name no head: it is the first noun of the kernel, or else its last word."""
    kernel = [child for child in members if child.edge == "NK"]
    return next((child for child in kernel if pos[child.word] in _NOUNS), kernel[-1] if kernel else None)
