"""A sentence with what projection derives from it, computed once for all its frames."""

from functools import cached_property

from framecast.corpora.model import CONTENT_POS, Sentence
from framecast.corpora.phrases import word_mask
from framecast.corpora.syntax import Syntax


class Side:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.length = len(sentence)
        self.words = word_mask(sentence)
        self.syntax = Syntax(sentence) if sentence.heads is not None else None

    @cached_property
    def content(self) -> int:
        """Nouns, verbs, adjectives and adverbs; all words where there are no tags."""
        if self.sentence.pos is None:
            return self.words
        return sum([1 << index for index, pos in enumerate(self.sentence.pos) if pos in CONTENT_POS])
