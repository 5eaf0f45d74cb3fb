"""Our annotated corpus: JSON Lines, one sentence a line. Keys that we do not know are kept."""

import unicodedata
from collections import Counter
from itertools import compress
from typing import Any

import orjson

from framecast.corpora.errors import Malformed
from framecast.corpora.model import ROOT, Dropped, Frame, Link, Links, Multiword, Phrase, Role, Sentence, Span
from framecast.corpora.tags import universal_pos
from framecast.corpora.validation import check_heads

VERSION = 1
_TEXT_COLUMNS = ("lemmas", "pos", "tags", "features", "relations", "edges")
_ANY_LENGTH = 1 << 30
_INT: set[type] = {int}
_NUMBER: set[type] = {int, float}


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
    if "\\u" in line:  # accents written as escapes were not composed with the rest of the file
        sentence.tokens, sentence.lemmas = _composed(sentence.tokens), sentence.lemmas and _composed(sentence.lemmas)
        sentence.text = sentence.text and unicodedata.normalize("NFC", sentence.text)
    if (
        sentence.offsets and sentence.text and sentence.offsets[-1][1] > len(sentence.text)
    ):  # they counted decomposed accents
        sentence.offsets = None
    return sentence


def _composed(column: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([unicodedata.normalize("NFC", word) for word in column])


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
    if offsets := _table(data, "offsets", (_INT, _INT)):
        sentence.offsets = tuple(zip(*offsets, strict=True))
        if len(sentence.offsets) != length:
            raise Malformed(f'"offsets" has {len(sentence.offsets)} entries for {length} tokens')
    if multiwords := _table(data, "multiwords", (_INT, _INT, {str})):
        sentence.multiwords = tuple(map(Multiword, *multiwords))
        gaps = zip((-1, *multiwords[1]), (*multiwords[0], length), strict=True)
        if any(last >= first for last, first in gaps) or any(first > last for first, last, _ in sentence.multiwords):
            raise Malformed(f'"multiwords" must be in order, apart, and within the {length} tokens')
    if phrases := _list(data, "phrases", dict):
        sentence.phrases = tuple(_phrase(phrase, index, length) for index, phrase in enumerate(phrases))
    sentence.dropped = tuple(
        Dropped(_name(row, "frame"), _value(row, "role", str), _span(row, "source") or (), _name(row, "reason"))
        for row in _list(data, "dropped", dict) or ()
    )
    if links := _weights(data, "links", sentence):
        forward, reverse = (dict(compress(zip(links[0], side, strict=True), side)) for side in links[1:])
        sentence.links = Links(forward, reverse)
        if soft := _weights(data, "soft_links", sentence):
            sentence.links.soft = dict(zip(soft[0], zip(*soft[1:], strict=True), strict=True))


def _weights(data: dict[str, Any], key: str, sentence: Sentence) -> tuple[list[Link], Any, Any] | None:
    """The links, and their weights in each direction."""
    if (columns := _table(data, key, (_INT, _INT, _NUMBER, _NUMBER))) is None:
        return None
    sources, targets, forward, reverse = columns
    source_length = _ANY_LENGTH if sentence.source_tokens is None else len(sentence.source_tokens)
    if not (_within(sources, source_length) and _within(targets, len(sentence))):
        raise Malformed(f'"{key}" reach outside the tokens')
    return list(zip(sources, targets, strict=True)), forward, reverse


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
    return _value(data, "origin", str), _value(data, "confidence", (int, float)), _span(data, "source")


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
    if type(values) is not list or not {kind}.issuperset(map(type, values)):
        raise Malformed(f'"{key}" must be a list of {kind.__name__}, not {values!r:.60}')
    if length is not None and len(values) != length:
        raise Malformed(f'"{key}" has {len(values)} entries for {length} tokens')
    return tuple(values)


def _table(data: dict[str, Any], key: str, kinds: tuple[set[type], ...]) -> tuple[tuple[Any, ...], ...] | None:
    """The columns of a list of rows, each checked in one go."""
    rows = _list(data, key, list)
    if rows is None:
        return None
    columns = tuple(zip(*rows, strict=False)) if rows else ((),) * len(kinds)
    fitting = all(kind.issuperset(map(type, column)) for kind, column in zip(kinds, columns, strict=False))
    if not (fitting and {len(kinds)}.issuperset(map(len, rows))):
        raise Malformed(f'each entry of "{key}" must be a list of {len(kinds)} values of the right types')
    return columns


def _within(indices: tuple[int, ...], length: int) -> bool:
    return not indices or (min(indices) >= 0 and max(indices) < length)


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
    data = {
        "framecast": VERSION,
        "id": sentence.id,
        "lang": sentence.lang,
        "tokens": sentence.tokens,
        "frames": sentence.frames and [_frame_dict(frame) for frame in sentence.frames],
        "judged": sentence.judged,
        "skipped": sentence.skipped,
        "dropped": [dropped._asdict() for dropped in sentence.dropped] or None,
        "text": sentence.text,
        "offsets": sentence.offsets,
        "multiwords": list(map(tuple, sentence.multiwords)) or None,
        "lemmas": sentence.lemmas,
        "pos": sentence.pos,
        "tags": sentence.tags,
        "features": sentence.features,
        "relations": sentence.relations,
        "edges": sentence.edges,
        "heads": sentence.heads,
        "phrases": sentence.phrases
        and [{"label": p.label, "tokens": p.span, "parent": p.parent, "edge": p.edge} for p in sentence.phrases],
        "source_tokens": sentence.source_tokens,
    }
    if links := sentence.links:
        forward, reverse = links.forward.get, links.reverse.get
        data["links"] = [(*link, forward(link, 0), reverse(link, 0)) for link in sorted(links.forward | links.reverse)]
        data["soft_links"] = [(*link, *both) for link, both in sorted(links.soft.items())] if links.soft else None
    return _with_extra({key: value for key, value in data.items() if value is not None}, sentence.extra)


def _frame_dict(frame: Frame) -> dict[str, Any]:
    roles = []
    for role in frame.roles:
        data: dict[str, Any] = {"role": role.name, "tokens": role.span}
        if role.head is not None:
            data["head"] = role.head
        roles.append(_with_provenance(data, role))
    return _with_provenance({"frame": frame.name, "target": frame.target, "roles": roles}, frame)


def _with_provenance(data: dict[str, Any], item: Frame | Role) -> dict[str, Any]:
    if item.origin is not None:
        data["origin"] = item.origin
    if item.confidence is not None:
        data["confidence"] = item.confidence
    if item.source is not None:
        data["source"] = item.source
    return _with_extra(data, item.extra) if item.extra else data


def _with_extra(data: dict[str, Any], extra: dict[str, Any]) -> dict[str, Any]:
    return data | {key: value for key, value in extra.items() if key not in data} if extra else data
