"""The errors that a user can mend. The command line shows them without a traceback."""

import importlib.util
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from os import PathLike


class FramecastError(Exception):
    """A problem with the input, the options or the installation."""


class InputError(FramecastError):
    """A fault in a file, at a line where one is known."""

    def __init__(self, path: str | PathLike[str], line: int | None, message: str) -> None:
        super().__init__(path, line, message)
        self.path, self.line, self.message = path, line, message

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.message}" if self.line else f"{self.path}: {self.message}"


class Malformed(FramecastError):
    """A fault in a record, raised by code that does not know the file. `offset` counts lines into the record."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


@contextmanager
def located(path: str | PathLike[str], line: int) -> Iterator[None]:
    """Give the file and line to any `Malformed` raised inside."""
    try:
        yield
    except Malformed as fault:
        raise InputError(path, line + fault.offset, str(fault)) from None


def check_choice(what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise FramecastError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")


def require_extra(extra: str, *modules: str, purpose: str = "this") -> None:
    """Fail before any work starts if an optional dependency is missing."""
    if any(importlib.util.find_spec(module) is None for module in modules):
        raise FramecastError(f"{purpose} needs the {extra} extra; in framecast's folder, run: pip install '.[{extra}]'")
