"""Checks on a sentence that every reader relies on."""

from collections.abc import Sequence

from framecast.corpora.errors import Malformed
from framecast.corpora.limits import MAX_CHARACTERS, MAX_TOKENS
from framecast.corpora.model import ROOT, Sentence


def check_heads(heads: Sequence[int]) -> None:
    """Raise `Malformed`, with the word's index as offset, unless the heads form a forest."""
    length = len(heads)
    visitor = [-1] * length
    for start in range(length):
        word = start
        while word != ROOT and visitor[word] < 0:
            visitor[word] = start
            if not ROOT <= heads[word] < length:
                raise Malformed(f"the head of word {word + 1} is outside the sentence's {length} words", word)
            word = heads[word]
        if word != ROOT and visitor[word] == start:
            raise Malformed(f"word {word + 1} is its own ancestor in the dependency tree", word)


def unusable(sentence: Sentence) -> str | None:
    """Why a sentence is passed over, if it is."""
    if sentence.is_raw:
        return "too long" if len(sentence.text or "") > MAX_CHARACTERS else None
    if not sentence.tokens:
        return "empty"
    return "too long" if len(sentence.tokens) > MAX_TOKENS else None
