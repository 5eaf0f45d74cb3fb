"""The table of corpus formats. Link formats have their own, in `links`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from framecast.corpora.errors import FramecastError, InputError, Malformed, check_choice
from framecast.corpora.files import InputFile, PathLike, Record, plain_name
from framecast.corpora.formats import conllu, framenet_xml, jsonl, penn, plain, salsa, salsa_writer
from framecast.corpora.model import Sentence


def _already_decoded(sentence: Sentence, id: str) -> Sentence:
    sentence.id = sentence.id or id
    return sentence


@dataclass(frozen=True)
class Format:
    """Reading has two steps, so that the cheap `split` can run in one process and `decode` in many."""

    name: str
    suffixes: tuple[str, ...]
    pattern: str | None  # matches at the start of such a file
    split: Callable[[InputFile], Iterator[Record]]
    decode: Callable[[Any, str], Any] = _already_decoded  # of a record's data, and the ID to use if it has none
    encode: Callable[[Sentence, Counter[str]], str] | None = None  # counts what the format cannot hold
    header: str = ""
    footer: str = ""
    paired: bool = False  # `decode` gives a source and a target sentence

    def read(self, record: Record, id: str) -> Any:
        try:
            return self.decode(record.data, id)
        except Malformed as fault:
            raise InputError(record.path, record.line + fault.offset, str(fault)) from None


_XML = r"\s*<(?s:.*?)"
_CONLL = r"\s*(#.*\n)*1(-\d+)?\t.*\t.*\t"
FORMATS = {
    format.name: format
    for format in (
        Format("jsonl", (".jsonl", ".ndjson"), r'\s*\{\s*"', InputFile.filled_lines, jsonl.decode, jsonl.encode),
        Format("conllu", (".conllu",), _CONLL, InputFile.blocks, conllu.decode, conllu.encode),
        Format("framenet", (), _XML + r"<(fullTextAnnotation|lexUnit)\b", framenet_xml.split),
        Format("salsa", (".salsa.xml", ".tiger.xml"), _XML + r"<(corpus|subcorpus|graph)\b", salsa.split,
               encode=salsa_writer.encode, header=salsa_writer.HEADER, footer=salsa_writer.FOOTER),
        Format("penn", (".penn", ".mrg", ".ptb"), r"\s*\(\s*[\w-]*\s*\([A-Z]\S*\s*[(\w](?s:.*?)\)\s*\)", penn.split,
               penn.decode),
        Format("pairs", (), r"\s*.*\|\|\|", InputFile.lines, plain.decode_pair, paired=True),
        Format("text", (".txt",), None, InputFile.lines, plain.decode, plain.encode),
    )
}  # fmt: skip


def beginning(file: InputFile) -> str:
    """Enough of a file to tell its format."""
    with file.binary() as stream:
        start = stream.read(8192)
    if start.removeprefix(b"\xef\xbb\xbf").startswith(b"<?xml"):  # XML names its own encoding
        return start.removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    return "\n".join(record.data[:4096] for record in islice(file.lines(), 60))


def _by_suffix(path: PathLike) -> Format | None:
    name = plain_name(path)
    matches = [
        (len(suffix), format) for format in FORMATS.values() for suffix in format.suffixes if name.endswith(suffix)
    ]
    return max(matches, key=lambda match: match[0])[1] if matches else None


def input_format(file: InputFile, name: str | None = None) -> Format:
    """The named format, or else the one that the file's name or content shows."""
    if name:
        check_choice("format", name, FORMATS)
        return FORMATS[name]
    start = beginning(file)
    if (format := _by_suffix(file.path)) and format.pattern:
        return format
    for format in FORMATS.values():
        if format.pattern and re.match(format.pattern, start):
            return format
    if start.startswith("<?xml") or plain_name(file.path).endswith(".xml"):
        raise InputError(file.path, 1, f"is XML of a kind that framecast does not know; it reads {', '.join(FORMATS)}")
    return FORMATS["text"]


def output_format(path: PathLike, name: str | None = None) -> Format:
    writable = {format.name: format for format in FORMATS.values() if format.encode}
    if name:
        check_choice("output format", name, writable)
        return writable[name]
    format = _by_suffix(path)
    if format is None or format.name not in writable:
        suffixes = ", ".join(format.suffixes[0] for format in writable.values())
        raise FramecastError(f"cannot tell what format to write from the name {path}; end it in one of {suffixes}")
    return format
