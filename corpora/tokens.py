"""Maps between tokenisations: the user's tokens, syntactic words, a link file's tokens, the parser's input."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, takewhile

from framecast.corpora.languages import Profile
from framecast.corpora.model import Sentence, Span, span_of

TokenMap = list[Span]
"""For each token of one tokenisation, the tokens of another that share its characters."""

_MOSES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&apos;": "'", "&quot;": '"', "&#91;": "[", "&#93;": "]",
          "&#124;": "|", "&bar;": "|", "@-@": "-"}  # fmt: skip
_MOSES_ESCAPE = re.compile("|".join(map(re.escape, _MOSES)))
PENN_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_PLAIN = PENN_BRACKETS | dict.fromkeys(("``", "''", "“", "”", "„", "«", "»"), '"')


def unescape(text: str) -> str:
    return _MOSES_ESCAPE.sub(lambda match: _MOSES[match[0]], text) if "&" in text or "@" in text else text


def split_tokens(line: str) -> tuple[str, ...]:
    """Split at spaces and tabs, as GIZA++ and Moses do. A no-break space stays inside its token."""
    tokens = unescape(line).replace("\t", " ").split(" ")
    return tuple(tokens if all(tokens) else filter(None, tokens))


def surface(sentence: Sentence) -> tuple[list[str], TokenMap]:
    """The tokens as written (*zum*), and the words that each stands for (*zu*, *dem*)."""
    multiwords = {multiword.first: multiword for multiword in sentence.multiwords}
    forms, words, index = [], [], 0
    while index < len(sentence):
        multiword = multiwords.get(index)
        end = multiword.last + 1 if multiword else index + 1
        forms.append(multiword.form if multiword else sentence.tokens[index])
        words.append(tuple(range(index, end)))
        index = end
    return forms, words


def _plain(token: str) -> str:
    return _PLAIN.get(token, token).replace("’", "'")


def comparable(token: str) -> str:
    """A token without the differences that tools introduce: case, blanks, kinds of quotes, Penn's escapes."""
    folded = unicodedata.normalize(
        "NFKC", _plain(token.upper() if token.startswith("-") else unescape(token))
    ).casefold()
    return "".join(folded.split()).replace("\u0307", "")  # the dot that lower-casing leaves of Turkish İ


def _by_characters(tokens: Sequence[str], others: Sequence[str]) -> TokenMap | None:
    ours, theirs = [comparable(token) for token in tokens], [comparable(token) for token in others]
    if len(ours) == len(theirs) and all(a == b or t == "UNK" for a, b, t in zip(ours, theirs, tokens, strict=True)):
        return [(index,) for index in range(len(ours))]
    if "".join(ours) != "".join(theirs):
        return None
    owners = [index for index, token in enumerate(theirs) for _ in token]
    ends = accumulate(map(len, ours))
    return [span_of(owners[end - len(token) : end]) for token, end in zip(ours, ends, strict=True)]


def same_tokens(tokens: Sequence[str], others: Sequence[str]) -> bool:
    """The quick and common case of `map_tokens`: nothing differs but case."""
    return tokens == others or (len(tokens) == len(others) and " ".join(tokens).lower() == " ".join(others).lower())


def map_tokens(tokens: Sequence[str], sentence: Sentence) -> TokenMap | None:
    """The sentence's words for each of `tokens`, or None if they are not the same text."""
    if (direct := _by_characters(tokens, sentence.tokens)) is not None or not sentence.multiwords:
        return direct
    forms, words = surface(sentence)
    written = _by_characters(tokens, forms)
    return None if written is None else [map_span(span, words) for span in written]


def map_words(sentence: Sentence, other: Sentence) -> TokenMap | None:
    """The words of `other` for each word of `sentence`, or None if they are not the same text."""
    if (direct := map_tokens(sentence.tokens, other)) is not None or not sentence.multiwords:
        return direct
    forms, words = surface(sentence)
    written = map_tokens(forms, other)
    return None if written is None else [span for span, group in zip(written, words, strict=True) for _ in group]


def excerpts(tokens: Sequence[str], others: Sequence[str]) -> tuple[str, str]:
    """A few tokens of each text around their first difference, for an error message."""
    same = sum(
        1 for _ in takewhile(lambda both: comparable(both[0]) == comparable(both[1]), zip(tokens, others, strict=False))
    )
    start, end = max(same - 3, 0), same + 6
    ours, theirs = (
        "… " * (start > 0) + " ".join(side[start:end])[:120] + " …" * (end < len(side)) for side in (tokens, others)
    )
    return f"`{ours}`", f"`{theirs}`"


def map_span(span: Span, mapping: TokenMap) -> Span:
    return span_of(other for index in span for other in mapping[index])


def parser_input(tokens: Sequence[str], profile: Profile) -> tuple[list[str], list[int]]:
    """Words as the parser's training text spells them, and for each token the word that it went into."""
    spellings = dict(profile.spellings)
    words: list[str] = []
    owners = []
    for token in tokens:
        word = spellings.get(token) or _plain(token)
        previous = words[-1] if words else ""
        if (word == "'" and previous.lower() in profile.elisions) or (previous == "'" and word in profile.clitics):
            words[-1] += word
        else:
            words.append(word)
        owners.append(len(words) - 1)
    return words, owners
