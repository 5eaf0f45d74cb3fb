"""Streaming XML that expands no entities and fetches nothing, and text made safe for XML."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from framecast.corpora.errors import InputError
from framecast.corpora.files import InputFile, Record

Element = Any
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Misplaced(Exception):
    """A fault at an element, raised by code that does not know the file."""

    def __init__(self, element: Element, message: str) -> None:
        super().__init__(message)
        self.line = element.sourceline


def read_elements(file: InputFile, tag: str, read: Callable[[Element], Any]) -> Iterator[Record]:
    """`read` of each element of this name, in any namespace. Its ancestors and their attributes are at hand."""
    with file.binary() as stream:
        events = etree.iterparse(stream, tag=f"{{*}}{tag}", resolve_entities=False, no_network=True, load_dtd=False)
        try:
            for number, (_, element) in enumerate(events):
                declarations = element.getroottree().docinfo.internalDTD if number == 0 else None
                if declarations is not None and declarations.entities():
                    raise Misplaced(element, "the file declares XML entities, which framecast does not expand")
                yield Record(os.fspath(file.path), element.sourceline, read(element))
                element.clear()
                previous = element.getprevious()
                if previous is not None and previous.tag == element.tag:
                    element.getparent().remove(previous)
        except etree.XMLSyntaxError as error:
            raise InputError(file.path, error.lineno, f"is not well-formed XML: {error.msg}") from None
        except Misplaced as fault:
            raise InputError(file.path, fault.line, str(fault)) from None


def attribute(element: Element, name: str) -> str:
    value = element.get(name)
    if value is None:
        raise Misplaced(element, f"<{etree.QName(element).localname}> lacks the attribute {name!r}")
    return unicodedata.normalize("NFC", value)


def number(element: Element, name: str, kind: Callable[[str], Any] = int) -> Any:
    try:
        return kind(attribute(element, name))
    except ValueError:
        raise Misplaced(element, f"{name}={element.get(name)!r} is not a number") from None


def xml_text(text: str, losses: Counter[str]) -> str:
    """XML cannot hold most control characters, even escaped."""
    safe, replaced = _NOT_XML.subn("\ufffd", text)
    losses["control characters"] += replaced
    return safe


def add_element(parent: Element, tag: str, losses: Counter[str], /, **attributes: object) -> Element:
    """A new child with those attributes that are not None."""
    given = {name: xml_text(str(value), losses) for name, value in attributes.items() if value is not None}
    return etree.SubElement(parent, tag, given)
