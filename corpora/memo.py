"""Remembers a function's results, for functions that are called for every token."""

from collections.abc import Callable
from typing import Any, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class _Memo(dict[Any, Any]):
    def __init__(self, function: Callable[[Any], Any], size: int) -> None:
        self._function, self._size = function, size

    def __missing__(self, key: Any) -> Any:
        if len(self) >= self._size:
            self.clear()
        value = self[key] = self._function(key)
        return value


def memo(size: int) -> Callable[[Callable[[Key], Value]], Callable[[Key], Value]]:
    """Forgets all when it is full. `lru_cache` keeps an order of use, which makes every hit slower."""
    return lambda function: _Memo(function, size).__getitem__
