"""Sentences as the words that a lexicon lists: lemmas, with particle verbs and multiword units joined."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, count, groupby, repeat, starmap
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framecast.alignment.arrays import Integers
from framecast.corpora.languages import Profile
from framecast.corpora.model import ROOT, Sentence, is_word
from framecast.corpora.schemes import SCHEMES, F
from framecast.corpora.syntax import Syntax
from framecast.lexicon.model import name_of, open_class, word_of
from framecast.lexicon.seed import Multiword

Multiwords = dict[str, list[Multiword]]
_MAX_GAP = 4  # words between the parts of a verbal unit: *give the idea up*
# A quick test, since most sentences have no particle and need no tree. Some schemes write labels in capitals.
_PARTICLE_LABELS = frozenset(
    written
    for scheme in SCHEMES
    for label, function in scheme.functions.items()
    if function is F.PARTICLE
    for written in (label, label.upper())
)


Column = tuple[str, str, str]
"""A token's form, lemma and tag."""


class Numbers(defaultdict[Any, int]):
    """Gives each new key the next number."""

    def __init__(self, *first: Hashable) -> None:
        super().__init__(count().__next__)
        self.of(first)

    def of(self, keys: Iterable[Hashable]) -> Integers:
        return np.fromiter(map(self.__getitem__, keys), np.intp)


@cache
def _speller(profile: Profile) -> Callable[[str, str, str], tuple[str, str]]:
    @lru_cache(maxsize=1 << 16)
    def spell(form: str, lemma: str, pos: str) -> tuple[str, str]:
        """The word's name, and its lemma as it is spelt."""
        lemma = profile.cleaned(form, lemma)
        return name_of(lemma, open_class(pos)) if is_word(lemma) else "", lemma

    return spell


class Words:
    """One language's sentences, with their tokens numbered through."""

    def __init__(self, sentences: Sequence[Sentence], profile: Profile, multiwords: Multiwords | None = None) -> None:
        self.sentences, self.profile = sentences, profile
        lengths = np.fromiter([len(sentence.tokens) for sentence in sentences], np.intp)
        self.starts = np.cumsum(lengths) - lengths
        self.sentence_of = np.repeat(np.arange(len(sentences)), lengths)
        columns, self._names = Numbers(), Numbers("")
        rows = (zip(s.tokens, s.lemmas or s.tokens, s.pos or repeat(""), strict=False) for s in sentences)
        self._column_of = columns.of(chain.from_iterable(rows))
        self._columns: list[Column] = list(columns)
        self._spelt = list(starmap(_speller(profile), columns))
        # For each token, its number in `names`: 0 for punctuation, and for a part that was joined to its head.
        self.words = self._names.of([name for name, _ in self._spelt])[self._column_of]
        self.owners = np.arange(len(self.words))  # that head, or else the token itself
        self.joined: dict[int, dict[int, int]] = {}  # the same by sentence, and counted within it
        if multiwords:
            self._join_units(multiwords)
        self._join_particles()
        self.names: list[str] = list(self._names)

    def has_tag(self, tags: Container[str]) -> NDArray[np.bool_]:
        return np.array([pos in tags for _, _, pos in self._columns], bool)[self._column_of]

    def forms(self) -> tuple[list[Column], Integers]:
        """The name, the lemma as it is spelt and the lower-case form of each kind of token, and how often it came."""
        rows = [(*spelt, form.lower()) for spelt, (form, _, _) in zip(self._spelt, self._columns, strict=True)]
        return rows, np.bincount(self._column_of)

    def _join(self, sentence: int, head: int, parts: list[int], name: str) -> None:
        start, joined = self.starts.item(sentence), self.joined.setdefault(sentence, {})
        self.words[start + head] = self._names[name]
        for part in parts:
            self.words[start + part], self.owners[start + part], joined[part] = 0, start + head, head

    def _join_units(self, multiwords: Multiwords) -> None:
        units = [multiwords.get(lemma.lower(), ()) if name else () for name, lemma in self._spelt]
        lowered = np.array([(form.lower(), lemma.lower()) for form, lemma, _ in self._columns], object).reshape(-1, 2)
        all_forms, all_lemmas = lowered[self._column_of].T.tolist()
        tokens = np.flatnonzero(np.array(list(map(bool, units)), bool)[self._column_of])
        heads = zip(self.sentence_of[tokens].tolist(), tokens.tolist(), self._column_of[tokens].tolist(), strict=True)
        for number, group in groupby(heads, itemgetter(0)):
            sentence, start = self.sentences[number], self.starts.item(number)
            forms, lemmas = all_forms[start : start + len(sentence)], all_lemmas[start : start + len(sentence)]
            present = {*forms, *lemmas}
            for _, token, column in group:
                for unit in units[column]:
                    if present.issuperset(unit.words) and self.words[token]:
                        parts, joined = (
                            _parts(unit, token - start, sentence, forms, lemmas),
                            self.joined.get(number, {}),
                        )
                        if parts and all(part not in joined and part not in joined.values() for part in parts):
                            self._join(number, token - start, parts, name_of(" ".join(unit.words), unit.pos))
                            break

    def _join_particles(self) -> None:
        names = list(self._names)
        for number, sentence in enumerate(self.sentences):
            if not (sentence.heads and sentence.relations) or _PARTICLE_LABELS.isdisjoint(sentence.relations):
                continue
            syntax, start = Syntax(sentence), self.starts.item(number)
            for head in {syntax.heads[n] for n, label in enumerate(sentence.relations) if label in _PARTICLE_LABELS}:
                if head != ROOT and self.words[start + head] and head not in self.joined.get(number, {}).values():
                    pos = word_of(names[self.words[start + head]]).pos
                    name = name_of(self.profile.predicate_lemma(sentence, syntax, head), pos)
                    self._join(number, head, syntax.dependents(head, F.PARTICLE), name)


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
