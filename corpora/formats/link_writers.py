"""Word links as Pharaoh or GIZA++ text, one pair at a time."""

from collections import Counter
from collections.abc import Mapping

from framecast.corpora.formats.plain import joined_tokens
from framecast.corpora.model import Link, Sentence

Weights = Mapping[Link, float]


def encode_pharaoh(links: Weights, weighted: bool = False) -> str:
    """`3-4` or `3-4:0.93`, from 0."""
    return " ".join([f"{i}-{j}:{links[i, j]:.3g}" if weighted else f"{i}-{j}" for i, j in sorted(links)]) + "\n"


def giza_opening(number: int) -> str:
    """What comes before `encode_giza`'s text. It is apart since only the writer of the whole file can count pairs."""
    return f"# Sentence pair ({number}) "


def encode_giza(source: Sentence, target: Sentence, links: Weights, losses: Counter[str]) -> str:
    """The three lines of `A3.final`. The format gives each target word one source word; the heaviest link stays."""
    picks = {j: i for i, j in sorted(links, key=lambda link: (links[link], -link[0]))}
    losses["further links of a target word"] += len(links) - len(picks)
    positions = [""] * (len(source) + 1)
    for j in range(len(target)):
        positions[picks.get(j, -1) + 1] += f"{j + 1} "
    words = ["NULL", *joined_tokens(source).split(" ")] if source.tokens else ["NULL"]
    entries = "".join([f"{word} ({{ {linked}}}) " for word, linked in zip(words, positions, strict=True)])
    header = f"source length {len(source)} target length {len(target)} alignment score : 1"
    return f"{header}\n{joined_tokens(target)} \n{entries}\n"
