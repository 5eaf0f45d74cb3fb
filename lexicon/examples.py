"""An example sentence pair as one line of text: `we ⟦cut⟧ costs ⇒ wir ⟦senken⟧ Kosten`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from framecast.corpora.model import Span

_CONTEXT = 12  # words on each side
_BETWEEN_SIDES = " ⇒ "
_OUR_MARKS = str.maketrans("⟦⟧⇒¶", "[]→§")
_HAS_MARK = re.compile("[⟦⟧⇒¶]").search


class Example(NamedTuple):
    source: tuple[str, ...]
    support: Span
    target: tuple[str, ...]
    candidate: Span

    def __str__(self) -> str:
        return _marked(self.source, self.support) + _BETWEEN_SIDES + _marked(self.target, self.candidate)

    @classmethod
    def parse(cls, text: str) -> "Example":
        source, _, target = text.partition(_BETWEEN_SIDES)
        return cls(*_unmarked(source), *_unmarked(target))


def _marked(tokens: Sequence[str], span: Span) -> str:
    start, end = max(0, span[0] - _CONTEXT), span[-1] + 1 + _CONTEXT
    words = list(tokens[start:end])
    if _HAS_MARK("".join(words)):
        words = [word.translate(_OUR_MARKS) for word in words]
    for index in span:
        words[index - start] = f"⟦{words[index - start]}⟧"
    return " ".join(["…"] * (start > 0) + words + ["…"] * (end < len(tokens)))


def _unmarked(text: str) -> tuple[tuple[str, ...], Span]:
    words = text.split()
    return tuple(word.strip("⟦⟧") for word in words), tuple(i for i, word in enumerate(words) if word.startswith("⟦"))
