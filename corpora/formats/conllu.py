"""CoNLL-U, with multiword tokens. Empty nodes and enhanced dependencies are passed over."""

from collections import Counter
from collections.abc import Sequence

from framecast.corpora.errors import Malformed
from framecast.corpora.model import Multiword, Sentence
from framecast.corpora.tags import universal_pos
from framecast.corpora.tokens import surface
from framecast.corpora.validation import check_heads

COLUMNS = 10
_IDS = tuple(str(number) for number in range(1, 1001))
_EMPTY = "# empty = yes"  # CoNLL-U has no sentence without words, but a bitext must keep its place


def decode(block: str, id: str) -> Sentence:
    return decode_columns(block, id)[0]


def decode_columns(block: str, id: str) -> tuple[Sentence, list[tuple[str, ...]]]:
    """The sentence, and the columns after the tenth."""
    lines = block.split("\n")
    sentence = Sentence(id, ())
    comments = 0
    while comments < len(lines) and lines[comments].startswith("#"):
        key, _, value = lines[comments][1:].partition("=")
        if field := {"sent_id": "id", "text": "text", "lang": "lang"}.get(key.strip()):
            setattr(sentence, field, value.strip())
        comments += 1
    rows = [line.split("\t") for line in lines[comments:]]
    if not rows or _EMPTY in lines[:comments]:
        return sentence, []
    words = [row for row in rows if row[0].isdecimal()]
    try:
        _read_words(sentence, rows, words)
    except Malformed as fault:
        raise Malformed(str(fault), comments + fault.offset) from None
    return sentence, list(zip(*words, strict=True))[COLUMNS:] if len(words[0]) > COLUMNS else []


def _read_words(sentence: Sentence, rows: list[list[str]], words: list[list[str]]) -> None:
    width = max(len(words[0]), COLUMNS) if words else COLUMNS
    for offset, row in enumerate(rows):
        if len(row) != width and (len(row) < COLUMNS or row[0].isdecimal()):
            raise Malformed(f"expected {width} columns separated by tabs, found {len(row)}", offset)
    if not words:
        raise Malformed(f"the sentence has no word with a number; its first ID is {rows[0][0]!r}")
    ids, forms, lemmas, pos, tags, features, heads, relations = list(zip(*words, strict=True))[:8]
    if ids != _IDS[: len(ids)]:
        for number, row in enumerate(words, 1):
            if row[0] != str(number):
                raise Malformed(f"expected word {number}, found {row[0]}; is a blank line missing?", rows.index(row))
    sentence.tokens, sentence.lemmas, sentence.tags = forms, known(lemmas), known(tags)
    sentence.pos = known(pos) or (universal_pos(tags) if sentence.tags else None)
    sentence.features = known(features)
    if known(heads):
        try:
            sentence.heads, sentence.relations = read_heads(heads), relations
        except Malformed as fault:
            raise Malformed(str(fault), rows.index(words[fault.offset])) from None
    if len(words) < len(rows):
        sentence.multiwords = _multiwords(rows, len(words))


def known(column: tuple[str, ...]) -> tuple[str, ...] | None:
    """None for a column that holds only `_`."""
    return None if column[0] == "_" and column.count("_") == len(column) else column


def read_heads(column: Sequence[str]) -> tuple[int, ...]:
    """Heads counted from 1 as ours. The offset of a fault is the word's index."""
    try:
        heads = tuple([int(head) - 1 for head in column])
    except ValueError:
        word = next(index for index, head in enumerate(column) if not head.isdecimal() or len(head) > 9)
        raise Malformed(f"the head {column[word]!r} is not a word's number", word) from None
    check_heads(heads)
    return heads


def _multiwords(rows: list[list[str]], length: int) -> tuple[Multiword, ...]:
    found: list[Multiword] = []
    for offset, (id, form, *_) in enumerate(rows):
        if id.replace(".", "", 1).isdecimal():
            continue
        first, _, last = id.partition("-")
        start = found[-1].last + 1 if found else 0
        if not (first.isdecimal() and last.isdecimal() and len(id) < 20 and start < int(first) <= int(last) <= length):
            raise Malformed(f"{id!r} is neither a word's number nor a range of this sentence's words", offset)
        found.append(Multiword(int(first) - 1, int(last) - 1, form))
    return tuple(found)


def encode(sentence: Sentence, losses: Counter[str]) -> str:
    losses["frames"] += len(sentence.frames or ())
    losses["phrase-structure trees"] += bool(sentence.phrases)
    return encode_columns(sentence)


def encode_columns(sentence: Sentence, extra: Sequence[Sequence[str]] = ()) -> str:
    """The sentence's block, with `extra` columns after the tenth."""
    forms, groups = surface(sentence)
    text = sentence.text or " ".join(forms)
    lines = [f"# sent_id = {cell(sentence.id)}", f"# text = {cell(text)}" if text else "# text ="]
    if sentence.lang:
        lines.append(f"# lang = {sentence.lang}")
    if not sentence.tokens:
        lines += [_EMPTY, "\t".join(["1", *"_" * (COLUMNS - 1)])]
    blank = ("_",) * len(sentence)
    heads = [str(head + 1) for head in sentence.heads] if sentence.heads else blank
    relations = ["root" if name == "ROOT" else name for name in sentence.relations or blank]
    columns = [sentence.tokens, sentence.lemmas, sentence.pos, sentence.tags, sentence.features, heads, relations]
    for form, group in zip(forms, groups, strict=True):
        misc = "SpaceAfter=No" if _touches_next(sentence, group[-1]) else "_"
        if len(group) > 1:
            lines.append("\t".join([f"{group[0] + 1}-{group[-1] + 1}", cell(form), *"_" * 7, misc, *"_" * len(extra)]))
            misc = "_"
        for word in group:
            cells = [cell((column or blank)[word]) for column in columns]
            lines.append("\t".join([str(word + 1), *cells, "_", misc, *(cell(column[word]) for column in extra)]))
    return "\n".join(lines) + "\n\n"


def _touches_next(sentence: Sentence, word: int) -> bool:
    offsets = sentence.offsets
    return offsets is not None and word + 1 < len(offsets) and offsets[word][1] == offsets[word + 1][0]


def cell(value: str) -> str:
    return value.replace("\t", " ").replace("\n", " ").replace("\r", " ") or "_"
