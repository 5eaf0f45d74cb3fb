"""A sentence with what projection derives from it, computed once for all its frames."""

from functools import cached_property

from framecast.corpora.bits import mask_where
from framecast.corpora.model import CONTENT_POS, ROOT, Sentence, Span
from framecast.corpora.phrases import word_mask
from framecast.corpora.schemes import F
from framecast.corpora.syntax import Syntax

_SUBJECTS = (F.SUBJECT, F.PASSIVE_SUBJECT)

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
        return self.syntax.head_of(span) if self.syntax and len(span) > 1 else span[0]

    @cached_property
    def content(self) -> int:
        """Nouns, verbs, adjectives and adverbs; all words where there are no tags."""
        pos = self.sentence.pos
        return self.words if pos is None else mask_where(map(CONTENT_POS.__contains__, pos))

    def depths(self) -> list[int]:
        depths = [0] * (self.length + 1)
        if self.syntax:
            heads = self.syntax.heads
            for word in self.syntax.order:
                depths[word] = depths[heads[word]] + 1
        return depths[:-1]

    def paths(self, predicate: int) -> bytearray:
        syntax = self.syntax
        if syntax is None:
            return bytearray([UNKNOWN]) * self.length
        paths = bytearray([FAR]) * self.length
        wants_subject = True
        head, own, others = predicate, FAR, DEPENDENT
        while head != ROOT:
            paths[head] = own
            for child in syntax.children[head]:
                if syntax.yields[child] >> predicate & 1:
                    continue
                is_subject = syntax.functions[child] in _SUBJECTS
                understood = is_subject and wants_subject and head != predicate
                paths[child] = UNDERSTOOD_SUBJECT if understood else others
                wants_subject &= not is_subject
                if head == predicate:
                    for grandchild in syntax.children[child]:
                        paths[grandchild] = SECOND_DEPENDENT
            own, others = (GOVERNOR, SIBLING) if head == predicate else (ABOVE, ABOVE)
            head = syntax.heads[head]
        return paths
