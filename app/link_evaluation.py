"""Scores for files of word links."""

from dataclasses import dataclass, replace

import numpy as np

from framecast.alignment.symmetrise import SYMMETRISATIONS
from framecast.corpora.bitext import LinkFile
from framecast.corpora.errors import InputError, check_choice
from framecast.corpora.files import PathLike
from framecast.corpora.formats.links import LinkRow
from framecast.corpora.linking import likely_base, reverse_is_flipped
from framecast.corpora.model import Links
from framecast.eval import links as scorer
from framecast.eval.significance import Counts, bootstrap_interval, randomisation_p


@dataclass(frozen=True)
class LinkReport:
    """Figures in per cent. The interval is the bootstrap's 95% for the error rate."""

    precision: float
    recall: float
    error_rate: float
    interval: tuple[float, float]
    signature: str
    other_error_rate: float | None = None
    p: float | None = None


def _read(path: PathLike, base: int | None, flag: str, encoding: str) -> tuple[list[LinkRow], int, bool]:
    """A row for each pair, counted from 0; the file's base; and whether pairs at its end may be missing."""
    file = LinkFile.open(path, encoding)
    numbered = {number: file.format.read(record) for number, record in file.records()}
    likely = likely_base(file.format, list(numbered.values()))
    if file.format.name == "giza" or (base is None and not any(row.weights for row in numbered.values())):
        base = 0
    elif base is None and (base := likely) is None:
        raise InputError(path, None, f"is too short to tell whether it counts from 0 or 1; give {flag}")
    elif base == 1 and likely == 0:
        raise InputError(path, None, f"has the index 0, so it does not count from 1; drop {flag}")
    first, last = min(numbered, default=1), max(numbered, default=0)
    first = 1 if 1 < first <= len(numbered) else first  # the first pairs have no links; else it is an excerpt
    if last - first > 100 * len(numbered) + 1000:
        raise InputError(path, None, f"has {len(numbered)} pairs, but their numbers run from {first} to {last}")
    rows = [numbered.get(number, LinkRow({})).shifted(base) for number in range(first, last + 1)]
    return rows, base, file.format.has_gaps


def _as_many(path: PathLike, rows: list[LinkRow], open_ended: bool, count: int) -> list[LinkRow]:
    if any(row.weights for row in rows[count:]) or (
        len(rows) < count and not (open_ended and len(rows) >= 0.9 * count)
    ):
        raise InputError(path, None, f"has {len(rows)} pairs, but the gold has {count}")
    return (rows + [LinkRow({})] * count)[:count]


def evaluate_links(
    system: PathLike,
    gold: PathLike,
    *,
    reverse_links: PathLike | None = None,
    symmetrise: str = "intersection",
    compare: PathLike | None = None,
    link_base: int | None = None,
    gold_base: int | None = None,
    flip_links: bool = False,
    encoding: str = "utf-8",
) -> LinkReport:
    """Precision, recall and error rate. Each file's base is read off its indices unless it is given."""
    check_choice("symmetrisation", symmetrise, SYMMETRISATIONS)
    wanted, gold_base, _ = _read(gold, gold_base, "--gold-base", encoding)
    if not any(row.weights for row in wanted):
        raise InputError(gold, None, "has no links to score against")

    def load(path: PathLike) -> tuple[list[LinkRow], int]:
        rows, base, open_ended = _read(path, link_base, "--link-base", encoding)
        return _as_many(path, rows, open_ended, len(wanted)), base

    def count(path: PathLike, forward: list[LinkRow], reverse: list[LinkRow]) -> Counts:
        if reverse_is_flipped(wanted, forward):
            advice = "drop --flip-links" if flip_links else "add --flip-links"
            raise InputError(path, None, f"fits the gold better with source and target swapped; {advice}")
        links = (
            SYMMETRISATIONS[symmetrise](Links(a.weights, b.weights)) for a, b in zip(forward, reverse, strict=True)
        )
        golds = ((row.weights.keys() - row.possible, row.possible) for row in wanted)
        return np.array([scorer.count_links(ours, *theirs) for ours, theirs in zip(links, golds, strict=True)], float)

    forward, base = load(system)
    forward = reverse = [row.flipped() for row in forward] if flip_links else forward
    if reverse_links is not None:
        reverse, _ = load(reverse_links)
        reverse = [row.flipped() for row in reverse] if reverse_is_flipped(forward, reverse) else reverse
    counts = count(system, forward, reverse)
    total = counts.sum(axis=0)
    signature = (
        f"base:{base}|gold-base:{gold_base}|symmetrise:{symmetrise if reverse_links else 'no'}|pairs:{len(wanted)}"
    )
    report = LinkReport(float(scorer.precision(total)), float(scorer.recall(total)), float(scorer.error_rate(total)),
                        bootstrap_interval(counts, scorer.error_rate), signature)  # fmt: skip
    if compare is None:
        return report
    rival, _ = load(compare)
    other = count(compare, rival, rival)
    p = randomisation_p(counts, other, scorer.error_rate)
    return replace(report, other_error_rate=float(scorer.error_rate(other.sum(axis=0))), p=p)
