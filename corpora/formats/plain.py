"""Plain text, one sentence a line, and bitexts written as `source ||| target`."""

from collections import Counter

from framecast.corpora.errors import Malformed
from framecast.corpora.model import Sentence
from framecast.corpora.tokens import unescape

SEPARATOR = "|||"


def decode(line: str, id: str) -> Sentence:
    return Sentence(id, (), text=unescape(line).strip(" \t") if line.strip() else None)


def decode_pair(line: str, id: str) -> tuple[Sentence, Sentence]:
    sides = line.split(SEPARATOR) if line else ["", ""]
    if len(sides) != 2:
        raise Malformed(f"expected `source ||| target`, but the line has {len(sides) - 1} separators")
    return decode(sides[0], id), decode(sides[1], id)


def encode(sentence: Sentence, losses: Counter[str]) -> str:
    return (joined_tokens(sentence) or (sentence.text or "").replace("\n", " ")) + "\n"


def joined_tokens(sentence: Sentence) -> str:
    """Tokens on one line. A blank inside a token becomes a no-break space, so that their number stays."""
    return " ".join(token.replace(" ", "\xa0").replace("\t", "\xa0").replace("\n", "\xa0") for token in sentence.tokens)
