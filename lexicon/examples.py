"""An example sentence pair as one line of text: `we ⟦cut⟧ costs ⇒ wir ⟦senken⟧ Kosten`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from framecast.corpora.model import Span, span_of

_CONTEXT = 12  # words on each side
_BETWEEN_SIDES = " ⇒ "
_OUR_MARKS = str.maketrans("⟦⟧⇒¶", "[]→§")
_HAS_MARK = re.compile("[⟦⟧⇒¶]").search

_unpacked = lru_cache(maxsize=1)(msgspec.msgpack.decode)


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


def packed(source: Sequence[str], target: Sequence[str], *joined: dict[int, int] | None) -> bytes:
    """A pair's tokens, and each side's heads of joined parts. Most pairs give no example, and are never unpacked."""
    return msgspec.msgpack.encode((source, target, joined))


def example_of(pair: bytes, support: int, candidate: int) -> str:
    source, target, (ours, theirs) = _unpacked(pair)
    return str(Example(source, _span(support, ours), target, _span(candidate, theirs)))


def _span(head: int, joined: dict[int, int] | None) -> Span:
    return span_of([head, *(part for part, owner in joined.items() if owner == head)]) if joined else (head,)


def _marked(tokens: Sequence[str], span: Span) -> str:
    start, end = max(0, span[0] - _CONTEXT), span[-1] + 1 + _CONTEXT
    words = list(tokens[start:end])
    if not (text := "".join(words)).isascii() and _HAS_MARK(text):
        words = [word.translate(_OUR_MARKS) for word in words]
    for index in span:
        words[index - start] = f"⟦{words[index - start]}⟧"
    return " ".join(["…"] * (start > 0) + words + ["…"] * (end < len(tokens)))


def _unmarked(text: str) -> tuple[tuple[str, ...], Span]:
    words = text.split()
    return tuple(word.strip("⟦⟧") for word in words), tuple(i for i, word in enumerate(words) if word.startswith("⟦"))
