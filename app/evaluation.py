"""Scores for annotated corpora: roles, frames, parallelism and agreement."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from framecast.corpora.errors import FramecastError, InputError
from framecast.corpora.model import Sentence
from framecast.corpora.reading import Reader, Text
from framecast.eval import frames as frame_scorer
from framecast.eval.roles import Match, RoleCounts, count_roles, source_errors
from framecast.eval.significance import Score, Scores, bootstrap_interval, f1, randomisation_p
from framecast.inputs import Corpus


@dataclass(frozen=True)
class Result:
    """Figures in per cent. The interval is the bootstrap's 95% for F1; `p` is of approximate randomisation."""

    precision: float
    recall: float
    f1: float
    interval: tuple[float, float]
    right: int
    proposed: int
    gold: int
    other_f1: float | None = None
    p: float | None = None


@dataclass(frozen=True)
class RoleReport:
    end_to_end: Result  # over all judged frames: a wrong frame makes all its roles wrong
    parallel: Result | None  # the thesis's measure, where the source's gold is given
    signature: str
    by_frame: dict[str, Scores] = field(repr=False)
    by_role: dict[str, Scores] = field(repr=False)
    by_source_errors: dict[str, Scores] = field(repr=False)


def _result(scores: Scores, rows: ArrayLike, other: ArrayLike | None = None, score: Score = f1) -> Result:
    result = Result(**scores._asdict(), interval=bootstrap_interval(rows, score))
    if other is None:
        return result
    return replace(result, other_f1=float(score(np.sum(other, axis=0))), p=randomisation_p(rows, other, score))


def _load(text: Text, encoding: str) -> list[Sentence]:
    reader = Reader(text, encoding, tokenized=True)
    sentences = list(reader)
    if all(sentence.frames is None for sentence in sentences):
        raise InputError(reader.name, None, "has no annotation to score against")
    return sentences


def beside(text: Text, gold: Sequence[Sentence], encoding: str = "utf-8") -> list[Sentence]:
    """A corpus's sentence for each gold sentence: by order, or by ID where the gold is a sample or in another order."""
    reader, ids = Reader(text, encoding, tokenized=True), {sentence.id for sentence in gold}
    in_order: list[Sentence] = []
    by_id: dict[str, list[Sentence]] = {}
    count = 0
    for count, sentence in enumerate(reader, 1):
        if count <= len(gold):
            in_order.append(sentence)
        if sentence.id in ids:
            by_id.setdefault(sentence.id, []).append(sentence)
    if len(by_id) == len(ids) and all(len(found) == 1 for found in by_id.values()):
        return [by_id[sentence.id][0] for sentence in gold]
    if count != len(gold):
        message = f"has {count} sentences and the gold has {len(gold)}, and their IDs do not tell which belong together"
        raise InputError(reader.name, None, message)
    return in_order


def evaluate_roles(
    system: Text,
    gold: Text,
    *,
    source: Text | None = None,
    automatic_source: Text | None = None,
    compare: Text | None = None,
    by_head: bool = False,
    lang: str | None = None,
    encoding: str = "utf-8",
) -> RoleReport:
    """Role precision, recall and F1. `source` is the source's gold; `automatic_source` is what was projected from."""
    if automatic_source is not None and source is None:
        raise FramecastError("counting the source's errors needs its gold too; give --source")
    wanted = _load(gold, encoding)
    proposed = beside(system, wanted, encoding)
    other = None if compare is None else beside(compare, wanted, encoding)
    sources = None if source is None else beside(source, wanted, encoding)
    if by_head:
        wanted = _with_trees(wanted, lang or wanted[0].lang or proposed[0].lang)

    def scored(sources: list[Sentence] | None) -> tuple[Result, RoleCounts]:
        counts = count_roles(proposed, wanted, sources, by_head)
        rival = None if other is None else count_roles(other, wanted, sources, by_head).rows
        return _result(Scores.of(counts.rows), counts.rows, rival), counts

    end_to_end, counts = scored(None)
    parallel, counts = (None, counts) if sources is None else scored(sources)
    bands: dict[str, list[Match]] = {}
    if sources is not None and automatic_source is not None:
        bands = {"0": [], "1": [], "2+": []}
        for row, labelled, right in zip(counts.rows, beside(automatic_source, wanted, encoding), sources, strict=True):
            bands[list(bands)[min(source_errors(labelled, right), 2)]].append(row)
    signature = f"match:{'head' if by_head else 'exact'}|punctuation:ignored|sentences:{len(wanted)}|seed:0"
    return RoleReport(end_to_end, parallel, signature, _grouped(counts.by_frame), _grouped(counts.by_role),
                      {band: Scores.of(rows) for band, rows in bands.items()})  # fmt: skip


def _with_trees(gold: list[Sentence], lang: str | None) -> list[Sentence]:
    if all(sentence.heads is not None for sentence in gold if sentence.tokens):
        return gold
    if lang is None:
        raise FramecastError("head match needs trees for the gold; give --lang so that it can be parsed")
    return list(Corpus(gold, lang).sentences())


def _grouped(groups: dict[str, list[Match]]) -> dict[str, Scores]:
    scores = {name: Scores.of(rows) for name, rows in groups.items()}
    return dict(sorted(scores.items(), key=lambda item: (-item[1].gold, item[0])))


def evaluate_frames(
    system: Text, gold: Text, *, source: Text | None = None, compare: Text | None = None, encoding: str = "utf-8"
) -> Result:
    """Frame precision, recall and F1. With the source's gold, recall is over the frames that both golds have."""
    wanted = _load(gold, encoding)
    sources: Iterable[Sentence | None] = [None] * len(wanted) if source is None else beside(source, wanted, encoding)

    def rows(text: Text) -> Any:
        return np.array(list(map(frame_scorer.count_frames, beside(text, wanted, encoding), wanted, sources)))

    ours = rows(system)
    total = ours.sum(axis=0)
    measures = frame_scorer.frame_precision, frame_scorer.frame_recall, frame_scorer.frame_f1
    precision, recall, balance = (float(measure(total)) for measure in measures)
    scores = Scores(precision, recall, balance, int(total[0]), int(total[1]), int(total[3]))
    return _result(scores, ours, None if compare is None else rows(compare), frame_scorer.frame_f1)


def evaluate_parallelism(source: Text, target: Text, *, encoding: str = "utf-8") -> dict[str, Result]:
    """How far two gold annotations of a bitext have the same frames and roles (table 3.3)."""
    targets = _load(target, encoding)
    counts = list(map(frame_scorer.count_parallelism, beside(source, targets, encoding), targets))
    return {
        name: _result(Scores.of(rows), rows)
        for name, rows in zip(("frames", "roles"), zip(*counts, strict=True), strict=True)
    }


def evaluate_agreement(first: Text, second: Text, *, encoding: str = "utf-8") -> frame_scorer.Agreement:
    """Agreement between two annotations of one text (table 3.2), over what both have judged. `second` may be a part."""
    seconds = _load(second, encoding)
    return frame_scorer.agreement(zip(beside(first, seconds, encoding), seconds, strict=True))
