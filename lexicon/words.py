"""A sentence as the words that a lexicon lists: lemmas, with particle verbs and multiword units joined."""

from typing import NamedTuple

from framecast.corpora.languages import Profile
from framecast.corpora.model import ROOT, Sentence, Span, is_word
from framecast.corpora.schemes import SCHEMES, F
from framecast.corpora.syntax import Syntax
from framecast.lexicon.model import Word, open_class
from framecast.lexicon.seed import Multiword

_MAX_GAP = 4  # words between the parts of a verbal unit: *give the idea up*
# A quick test, since most sentences have no particle and need no tree. Some schemes write labels in capitals.
_PARTICLE_LABELS = frozenset(
    written
    for scheme in SCHEMES
    for label, function in scheme.functions.items()
    if function is F.PARTICLE
    for written in (label, label.upper())
)


def name_of(lemma: str, pos: str) -> str:
    """A word as one string, which is much quicker to count and to send than a tuple."""
    return f"{lemma.lower()}/{pos}"


def word_of(name: str) -> Word:
    lemma, _, pos = name.rpartition("/")
    return Word(lemma, pos)


class Words(NamedTuple):
    names: list[str]  # empty for punctuation, and for a part that was joined to its head
    joined: dict[int, int]  # from each such part to its head
    columns: list[tuple[str, str, str]]  # each token's form, lemma and tag

    def span(self, head: int) -> Span:
        if not self.joined:
            return (head,)
        return tuple(sorted([head, *(part for part, owner in self.joined.items() if owner == head)]))


class WordReader:
    """Reads one language's sentences, and remembers how each word was spelt."""

    def __init__(self, profile: Profile, multiwords: dict[str, list[Multiword]] | None = None) -> None:
        self.profile, self.multiwords = profile, multiwords or {}
        self.known: dict[tuple[str, str, str], str] = {}  # from form, lemma and tag to the word's name
        self.spellings: dict[tuple[str, str, str], str] = {}
        self._unit_heads: dict[str, list[Multiword]] = {}

    def __call__(self, sentence: Sentence) -> Words:
        known, tokens = self.known, sentence.tokens
        columns = list(zip(tokens, sentence.lemmas or tokens, sentence.pos or ("",) * len(tokens), strict=True))
        names = [known[key] if key in known else self._learn(sentence, n, key) for n, key in enumerate(columns)]
        words = Words(names, {}, columns)
        if not self._unit_heads.keys().isdisjoint(names):
            self._join_units(sentence, words)
        self._join_particles(sentence, words)
        return words

    def _learn(self, sentence: Sentence, index: int, key: tuple[str, str, str]) -> str:
        lemma = self.spellings[key] = self.profile.lemma(sentence, index)
        name = self.known[key] = name_of(lemma, open_class(key[2])) if is_word(lemma) else ""
        if units := self.multiwords.get(lemma.lower()):
            self._unit_heads[name] = units
        return name

    def _join_units(self, sentence: Sentence, words: Words) -> None:
        names, unit_heads = words.names, self._unit_heads
        forms = [token.lower() for token in sentence.tokens]
        lemmas = [lemma.lower() for lemma in sentence.lemmas] if sentence.lemmas else forms
        present = {*forms, *lemmas}
        for head in [index for index, name in enumerate(names) if name in unit_heads]:
            for unit in unit_heads.get(names[head], ()):
                parts = _parts(unit, head, sentence, forms, lemmas) if present.issuperset(unit.words) else []
                if parts and all(part not in words.joined and part not in words.joined.values() for part in parts):
                    _join(words, head, parts, name_of(" ".join(unit.words), unit.pos))
                    break

    def _join_particles(self, sentence: Sentence, words: Words) -> None:
        if not (sentence.heads and sentence.relations):
            return
        if not (marks := _PARTICLE_LABELS.intersection(sentence.relations)):
            return
        syntax = Syntax(sentence)
        for head in {syntax.heads[index] for index, label in enumerate(sentence.relations) if label in marks}:
            if head != ROOT and words.names[head] and head not in words.joined.values():
                name = name_of(self.profile.predicate_lemma(sentence, syntax, head), word_of(words.names[head]).pos)
                _join(words, head, syntax.dependents(head, F.PARTICLE), name)


def _join(words: Words, head: int, parts: list[int], name: str) -> None:
    words.names[head] = name
    for part in parts:
        words.names[part], words.joined[part] = "", head


def _parts(unit: Multiword, head: int, sentence: Sentence, forms: list[str], lemmas: list[str]) -> list[int]:
    """Where the unit's other words stand. After a verb they may stand apart, if the tree ties them to it."""
    start, is_verb = head - unit.head, unit.pos == "VERB"
    if start < 0 or (is_verb and sentence.pos and open_class(sentence.pos[head]) != "VERB"):
        return []
    found: list[int] = []
    for number, word in enumerate(unit.words):
        first = found[-1] + 1 if found else start
        gap = _MAX_GAP if is_verb and number > unit.head else 0
        for index in range(first, min(first + gap + 1, len(forms))):
            tied = index == first or (sentence.heads is not None and sentence.heads[index] == head)
            if index == head or (tied and word in (forms[index], lemmas[index])):
                found.append(index)
                break
        else:
            return []
    found.remove(head)
    return found
