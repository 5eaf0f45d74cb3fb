"""The matches of spaCy's attribute ruler, found once for each kind of token.

Its own matcher tries every pattern at every token, which is about a fifth of the time of parsing English.
"""

from typing import Any

from spacy.matcher import Matcher

_ATTRIBUTES = ["LOWER", "TAG", "POS", "DEP"]
_DECIDED = frozenset({*_ATTRIBUTES, "IS_SPACE"})  # by those
_MOST_KINDS = 50_000


class RememberingMatcher:
    def __init__(self, ruler: Any) -> None:
        self.get = ruler.matcher.get  # the ruler asks for its patterns
        self._single, self._others = Matcher(ruler.vocab), Matcher(ruler.vocab)
        self._known: dict[tuple[int, ...], list[int]] = {}
        for number, rule in enumerate(ruler.patterns):
            for pattern in rule["patterns"]:
                is_single = len(pattern) == 1 and _DECIDED.issuperset(pattern[0])
                (self._single if is_single else self._others).add(str(number), [pattern])

    def __call__(self, doc: Any, **options: Any) -> list[Any]:
        matches = list(self._others(doc, **options)) if len(self._others) else []
        if len(self._known) > _MOST_KINDS:
            self._known.clear()
        for word, kind in enumerate(map(tuple, doc.to_array(_ATTRIBUTES).tolist()) if len(self._single) else ()):
            if (rules := self._known.get(kind)) is None:
                rules = self._known[kind] = [rule for rule, _, _ in self._single(doc[word : word + 1], **options)]
            matches += [(rule, word, word + 1) for rule in rules]
        return matches
