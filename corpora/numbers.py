"""Numbers for words and other values, so that they can be counted in arrays."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Numbers(defaultdict[Any, int]):
    """Gives each new key the next number."""

    def __init__(self, *first: Hashable) -> None:
        super().__init__(count().__next__)
        self.of(first)

    def of(self, keys: Iterable[Hashable]) -> NDArray[np.intp]:
        return np.fromiter(map(self.__getitem__, keys), np.intp)
