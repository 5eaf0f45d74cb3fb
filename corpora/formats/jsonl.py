"""Our annotated corpus: JSON Lines, one sentence a line. Keys that we do not know are kept."""

import unicodedata
from collections import Counter
from typing import Any

import orjson

from framecast.corpora.errors import Malformed
from framecast.corpora.model import ROOT, Dropped, Frame, Links, Multiword, Phrase, Role, Sentence, Span
from framecast.corpora.tags import universal_pos
from framecast.corpora.validation import check_heads

VERSION = 1
_TEXT_COLUMNS = ("lemmas", "pos", "tags", "features", "relations", "edges")
_ANY_LENGTH = 1 << 30
_LINK = (int, int, int | float, int | float)


def decode(line: str, id: str) -> Sentence:
    try:
        data = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise Malformed(f"not valid JSON ({error.msg}, column {error.colno}); one sentence goes on one line") from None
    if not isinstance(data, dict) or "tokens" not in data:
        raise Malformed('expected a JSON object with "tokens"')
    if (version := data.pop("framecast", VERSION)) != VERSION:
        raise Malformed(f"has format version {version!r}, and this framecast reads {VERSION}; upgrade framecast")
    sentence = from_dict(data, id)
    if "\\u03" in line:  # combining accents written as escapes
        sentence.tokens = tuple(unicodedata.normalize("NFC", token) for token in sentence.tokens)
    return sentence


def from_dict(data: dict[str, Any], id: str) -> Sentence:
    """Takes the keys that it knows out of `data`; the rest becomes the sentence's `extra`."""
    tokens = _list(data, "tokens", str) or ()
    length = len(tokens)
    given_id = data.pop("id", None)
    sentence = Sentence(id if given_id is None else str(given_id), tokens, _value(data, "lang", str), extra=data)
    for name in _TEXT_COLUMNS:
        setattr(sentence, name, _list(data, name, str, length))
    if sentence.tags and not sentence.pos:
        sentence.pos = universal_pos(sentence.tags)
    sentence.heads = _list(data, "heads", int, length)
    try:
        check_heads(sentence.heads or ())
    except Malformed as fault:
        raise Malformed(f'{fault} ("heads" count from 0, with -1 for a root)') from None
    sentence.text, sentence.skipped = _value(data, "text", str), _value(data, "skipped", str)
    sentence.source_tokens = _list(data, "source_tokens", str)
    sentence.judged = _span(data, "judged", length)
    if (frames := _list(data, "frames", dict)) is not None:
        sentence.frames = tuple([_frame(frame, length) for frame in frames])
    if data:
        _read_structure(data, sentence)
    return sentence


def _read_structure(data: dict[str, Any], sentence: Sentence) -> None:
    length = len(sentence)
    sentence.offsets = _rows(data, "offsets", (int, int))
    if sentence.offsets is not None and len(sentence.offsets) != length:
        raise Malformed(f'"offsets" has {len(sentence.offsets)} entries for {length} tokens')
    sentence.multiwords = tuple(Multiword(*row) for row in _rows(data, "multiwords", (int, int, str)) or ())
    if not all(0 <= first <= last < length for first, last, _ in sentence.multiwords):
        raise Malformed(f'"multiwords" reach outside the {length} tokens')
    if phrases := _list(data, "phrases", dict):
        sentence.phrases = tuple(_phrase(phrase, index, length) for index, phrase in enumerate(phrases))
    sentence.dropped = tuple(
        Dropped(_name(row, "frame"), _value(row, "role", str), _span(row, "source") or (), _name(row, "reason"))
        for row in _list(data, "dropped", dict) or ()
    )
    if (links := _rows(data, "links", _LINK)) is not None:
        soft = _rows(data, "soft_links", _LINK)
        sources = _ANY_LENGTH if sentence.source_tokens is None else len(sentence.source_tokens)
        if not all(0 <= i < sources and 0 <= j < length for i, j, _, _ in (*links, *(soft or ()))):
            raise Malformed('"links" reach outside the tokens')
        sentence.links = Links({(i, j): w for i, j, w, _ in links if w}, {(i, j): w for i, j, _, w in links if w})
        sentence.links.soft = None if soft is None else {(i, j): (forth, back) for i, j, forth, back in soft}


def _frame(data: dict[str, Any], length: int) -> Frame:
    name, target = _name(data, "frame"), _span(data, "target", length, required=True) or ()
    roles = tuple([_role(role, length) for role in _list(data, "roles", dict) or ()])
    return Frame(name, target, roles, *_provenance(data), extra=data)


def _role(data: dict[str, Any], length: int) -> Role:
    name, span = _name(data, "role"), _span(data, "tokens", length, required=True) or ()
    head = _value(data, "head", int)
    if head is not None and not 0 <= head < length:
        raise Malformed(f'"head" is {head}, but the sentence has {length} tokens, counted from 0')
    return Role(name, span, *_provenance(data), head=head, extra=data)


def _provenance(data: dict[str, Any]) -> tuple[str | None, float | None, Span | None]:
    if not data:
        return None, None, None
    return _value(data, "origin", str), _value(data, "confidence", int | float), _span(data, "source")


def _phrase(data: dict[str, Any], index: int, length: int) -> Phrase:
    parent = _value(data, "parent", int)
    if parent is not None and not ROOT <= parent < index:
        raise Malformed(f'the "parent" of phrase {index} must be an earlier phrase')
    span = _span(data, "tokens", length, required=True) or ()
    return Phrase(_name(data, "label"), span, ROOT if parent is None else parent, _value(data, "edge", str) or "--")


def _value(data: dict[str, Any], key: str, kind: Any) -> Any:
    value = data.pop(key, None)
    if value is not None and not isinstance(value, kind):
        raise Malformed(f'"{key}" must be of type {getattr(kind, "__name__", "number")}, not {value!r:.60}')
    return value


def _name(data: dict[str, Any], key: str) -> str:
    if not (name := _value(data, key, str)):
        raise Malformed(f'"{key}" is missing from {data!r:.80}')
    return name


def _list(data: dict[str, Any], key: str, kind: type, length: int | None = None) -> tuple[Any, ...] | None:
    values = data.pop(key, None)
    if values is None:
        return None
    if type(values) is not list or not set(map(type, values)) <= {kind}:
        raise Malformed(f'"{key}" must be a list of {kind.__name__}, not {values!r:.60}')
    if length is not None and len(values) != length:
        raise Malformed(f'"{key}" has {len(values)} entries for {length} tokens')
    return tuple(values)


def _rows(data: dict[str, Any], key: str, kinds: tuple[Any, ...]) -> tuple[Any, ...] | None:
    rows = _list(data, key, list)
    for row in rows or ():
        if len(row) != len(kinds) or not all(map(isinstance, row, kinds)):
            raise Malformed(f'"{key}" has the malformed entry {row!r:.60}')
    return rows and tuple(map(tuple, rows))


def _span(data: dict[str, Any], key: str, length: int = _ANY_LENGTH, required: bool = False) -> Span | None:
    indices = _list(data, key, int)
    if indices is None:
        if required:
            raise Malformed(f'"{key}" is missing from a frame, role or phrase')
        return None
    span = tuple(sorted(set(indices)))
    if span and (span[0] < 0 or span[-1] >= length):
        raise Malformed(f'"{key}" has {list(span)!r:.60}, but the sentence has {length} tokens, counted from 0')
    return span


def encode(sentence: Sentence, losses: Counter[str] | None = None) -> str:
    return orjson.dumps(to_dict(sentence), option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY).decode()


def to_dict(sentence: Sentence) -> dict[str, Any]:
    links = sentence.links
    return _present(
        sentence.extra,
        framecast=VERSION,
        id=sentence.id,
        lang=sentence.lang,
        tokens=sentence.tokens,
        frames=sentence.frames and [_frame_dict(frame) for frame in sentence.frames],
        judged=sentence.judged,
        skipped=sentence.skipped,
        dropped=[dropped._asdict() for dropped in sentence.dropped] or None,
        text=sentence.text,
        offsets=sentence.offsets,
        multiwords=[tuple(multiword) for multiword in sentence.multiwords] or None,
        **{name: getattr(sentence, name) for name in _TEXT_COLUMNS},
        heads=sentence.heads,
        phrases=sentence.phrases
        and [{"label": p.label, "tokens": p.span, "parent": p.parent, "edge": p.edge} for p in sentence.phrases],
        source_tokens=sentence.source_tokens,
        links=links
        and [
            (*link, links.forward.get(link, 0), links.reverse.get(link, 0))
            for link in sorted(links.forward | links.reverse)
        ],
        soft_links=[(*link, *both) for link, both in sorted(links.soft.items())] if links and links.soft else None,
    )


def _frame_dict(frame: Frame) -> dict[str, Any]:
    roles = [
        _present(role.extra, role=role.name, tokens=role.span, head=role.head, origin=role.origin,
                 confidence=role.confidence, source=role.source)
        for role in frame.roles
    ]  # fmt: skip
    return _present(frame.extra, frame=frame.name, target=frame.target, roles=roles, origin=frame.origin,
                    confidence=frame.confidence, source=frame.source)  # fmt: skip


def _present(extra: dict[str, Any], /, **fields: Any) -> dict[str, Any]:
    data = {key: value for key, value in fields.items() if value is not None}
    return data | {key: value for key, value in extra.items() if key not in data} if extra else data
