"""A sentence with what projection derives from it, computed once for all its frames."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from framecast.corpora.bits import matrix_of
from framecast.corpora.model import CONTENT_POS, ROOT, Sentence, Span
from framecast.corpora.phrases import word_mask
from framecast.corpora.schemes import F
from framecast.corpora.syntax import Syntax

# Classes of words and of functions, coarse enough to mean the same in every language. 0 is unknown.
EDGE, PUNCTUATION = 1, 2  # the place beyond either end of the sentence; a token without letters or digits
_WORD_CLASSES = ("NOUN PROPN NUM", "PRON", "VERB", "AUX", "ADJ", "ADV", "DET", "ADP", "SCONJ PART", "CCONJ")
_FUNCTION_CLASSES = (
    (F.SUBJECT, F.PASSIVE_SUBJECT),
    (F.OBJECT, F.INDIRECT_OBJECT, F.EXPLETIVE),
    (F.OBLIQUE, F.AGENT),
    (F.COMPLEMENT, F.OPEN_COMPLEMENT),
    (F.ADVERBIAL, F.ADVERBIAL_CLAUSE),
    (F.RELATIVE, F.APPOSITION),
    (F.ATTRIBUTE, F.COMPOUND, F.POSSESSOR, F.DETERMINER),
    (F.CONJUNCT,),
    (F.ROOT,),
)
_WORD_CLASS = {pos: index for index, names in enumerate(_WORD_CLASSES, PUNCTUATION + 1) for pos in names.split()}
_FUNCTION_CLASS = {function: index for index, functions in enumerate(_FUNCTION_CLASSES, 1) for function in functions}
WORD_CLASSES, FUNCTION_CLASSES = max(_WORD_CLASS.values()) + 1, len(_FUNCTION_CLASSES) + 1


# Where a word stands in the tree, seen from the predicate. An understood subject is the nearest subject above a
# predicate that has none (control, raising, coordination); ABOVE is any higher ancestor, or its dependent.
PATHS = 8
UNKNOWN, FAR, DEPENDENT, SECOND_DEPENDENT, UNDERSTOOD_SUBJECT, SIBLING, GOVERNOR, ABOVE = range(PATHS)


class Side:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.length = len(sentence)
        self.words = word_mask(sentence)
        self.syntax = Syntax(sentence) if sentence.heads is not None else None

    def head_of(self, span: Span) -> int:
        return self.syntax.head_of(span) if self.syntax else span[0]

    @cached_property
    def content(self) -> int:
        """Nouns, verbs, adjectives and adverbs; all words where there are no tags."""
        if self.sentence.pos is None:
            return self.words
        return sum([1 << index for index, pos in enumerate(self.sentence.pos) if pos in CONTENT_POS])

    @cached_property
    def _flags(self) -> NDArray[np.float32]:
        return matrix_of([self.words, self.content], self.length)

    @property
    def is_word(self) -> NDArray[np.float32]:
        return self._flags[0]

    @property
    def is_content(self) -> NDArray[np.float32]:
        return self._flags[1]

    @cached_property
    def word_classes(self) -> list[int]:
        """With one more entry, so that both -1 and the length index the edge."""
        tags, words = self.sentence.pos or ("",) * self.length, self.words
        return [_WORD_CLASS.get(pos, 0) if words >> i & 1 else PUNCTUATION for i, pos in enumerate(tags)] + [EDGE]

    @cached_property
    def function_classes(self) -> list[int]:
        return (
            [_FUNCTION_CLASS.get(function, 0) for function in self.syntax.functions]
            if self.syntax
            else [0] * self.length
        )

    @cached_property
    def depths(self) -> list[int]:
        depths = [0] * (self.length + 1)
        if self.syntax:
            heads = self.syntax.heads
            for word in self.syntax.order:
                depths[word] = depths[heads[word]] + 1
        return depths[:-1]

    def paths(self, predicate: int | None) -> list[int]:
        syntax = self.syntax
        if syntax is None or predicate is None:
            return [UNKNOWN] * self.length
        paths = [FAR] * self.length
        wants_subject = True
        head, own, others = predicate, FAR, DEPENDENT
        while head != ROOT:
            paths[head] = own
            for child in syntax.children[head]:
                if syntax.yields[child] >> predicate & 1:
                    continue
                is_subject = syntax.functions[child] in _FUNCTION_CLASSES[0]
                understood = is_subject and wants_subject and head != predicate
                paths[child] = UNDERSTOOD_SUBJECT if understood else others
                wants_subject &= not is_subject
                if head == predicate:
                    for grandchild in syntax.children[child]:
                        paths[grandchild] = SECOND_DEPENDENT
            own, others = (GOVERNOR, SIBLING) if head == predicate else (ABOVE, ABOVE)
            head = syntax.heads[head]
        return paths
