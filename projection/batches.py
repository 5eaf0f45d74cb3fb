"""Many pairs as padded arrays, since one NumPy call for each pair would cost more than its arithmetic."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise, repeat

import numpy as np
from numpy.typing import NDArray

from framecast.corpora.bits import matrix_of
from framecast.corpora.model import ROOT
from framecast.corpora.schemes import F
from framecast.projection.sides import Side

Array = NDArray[np.float32]
Integers = NDArray[np.intp]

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


def padded(rows: Iterable[Iterable[int]], real: NDArray[np.bool_], filler: int = 0) -> Integers:
    """The rows' values in the cells that are `real`."""
    table = np.full(real.shape, filler)
    table[real] = np.fromiter(chain.from_iterable(rows), np.intp)
    return table


class Sides:
    """Sentences × words. Each row ends in a cell that is no word, which is also the cell before the next row."""

    def __init__(self, sides: Sequence[Side]) -> None:
        self.sides = sides
        self.lengths = np.array([side.length for side in sides])
        self.width = int(self.lengths.max()) + 1
        self.real = np.arange(self.width) < self.lengths[:, None]
        self.is_word = matrix_of([side.words for side in sides], self.width)
        self.is_content = matrix_of([side.content for side in sides], self.width)
        self.has_tree = np.array([side.syntax is not None for side in sides])

    @cached_property
    def word_classes(self) -> Integers:
        tags = (side.sentence.pos or ("",) * side.length for side in self.sides)
        classes = padded((map(_WORD_CLASS.get, row, repeat(0)) for row in tags), self.real, EDGE)
        return np.where(self.real & (self.is_word == 0), PUNCTUATION, classes)

    @cached_property
    def _parsed(self) -> NDArray[np.bool_]:
        return self.real & self.has_tree[:, None]

    def function_classes(self) -> Integers:
        functions = (side.syntax.functions for side in self.sides if side.syntax)
        return padded((map(_FUNCTION_CLASS.get, row, repeat(0)) for row in functions), self._parsed)

    def depths(self) -> Integers:
        return padded((side.depths() for side in self.sides), self.real)

    def characters(self) -> Integers:
        return padded((map(len, side.sentence.tokens) for side in self.sides), self.real)

    def arcs(self) -> Array:
        """Sentences × heads × dependents."""
        heads = padded((side.syntax.heads for side in self.sides if side.syntax), self._parsed, ROOT)
        return (heads[:, None] == np.arange(self.width)[:, None]).astype(np.float32)


class Owners:
    """The pair that each role belongs to. The roles of a pair stand together."""

    def __init__(self, counts: Sequence[int]) -> None:
        self.pairs = np.repeat(np.arange(len(counts)), counts)
        self._bounds = list(pairwise(accumulate(counts, initial=0)))

    def product(self, by_role: Array, by_pair: Array) -> Array:
        """Each role's rows times its pair's matrix."""
        rows, count = by_role.reshape(-1, by_role.shape[-1]), by_role[0].size // by_role.shape[-1]
        result = np.empty((len(rows), by_pair.shape[2]), np.float32)
        for (start, end), matrix in zip(self._bounds, by_pair, strict=True):
            np.dot(rows[start * count : end * count], matrix, out=result[start * count : end * count])
        return result.reshape(*by_role.shape[:-1], -1)

    def at(self, by_pair: NDArray, words: Integers) -> NDArray:
        """The values of each role's pair at these words, whose last two axes are roles × slots."""
        return by_pair.ravel().take(words + (self.pairs * by_pair.shape[1])[:, None])


def at(by_role: NDArray, words: Integers) -> NDArray:
    """Like `Owners.at`, for values that each role has for itself."""
    return by_role.ravel().take(words + (np.arange(len(by_role)) * by_role.shape[1])[:, None])
