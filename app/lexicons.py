"""Building, reading and writing frame lexicons.

`NAME.tsv` holds the entries. Beside it, `NAME.rejected.tsv` holds the other candidates, and `NAME.decisions.tsv` what
the user decided, which is applied whenever the lexicon is written.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from framecast.corpora.errors import FramecastError, InputError, Malformed, located
from framecast.corpora.files import COMPRESSED, InputFile, PathLike, check_output, utf8_only
from framecast.corpora.framenet import load_inventory
from framecast.corpora.tables import read_table, write_table
from framecast.lexicon import rows
from framecast.lexicon.counts import Counts, default_threshold
from framecast.lexicon.decisions import apply_decisions, decision_of, latest
from framecast.lexicon.dictionary import check_direction
from framecast.lexicon.filters import filtered_lexicon, parse_filters
from framecast.lexicon.model import ADDED, MIN_SCORE, Entry, Lexicon
from framecast.lexicon.seed import Seed
from framecast.workers import without_collection

if TYPE_CHECKING:
    from framecast.inputs import Bitext

DECISIONS_FORMAT = "1"
_KEY = ("frame", "lemma")


def build_lexicon(
    given: "Bitext | Counts",
    filters: str | Iterable[str] | None = None,
    *,
    min_count: int | None = None,
    min_score: float | None = None,
    one_to_one: bool = False,
    framenet: PathLike | None = None,
    source_lexicon: Lexicon | PathLike | None = None,
    others: Sequence["Bitext"] = (),
    label: bool = True,
) -> Lexicon:
    """The target words that evoke each frame, from a bitext, or from `count_links` or `read_dictionary`.

    Without `filters`, candidates are ranked by all the evidence, and kept from `min_score`. That includes `others`,
    bitexts with the same source text, and the source's frames; `label=False` spares it the labeller.
    """
    from framecast import link_counts  # this imports NumPy, which reading a lexicon does not need

    chosen = None if filters is None else parse_filters(filters)
    if chosen is not None and (others or min_score is not None):
        raise FramecastError("--also and --min-score belong to the default ranking; leave out --filters")
    if chosen is None and one_to_one:
        raise FramecastError("--one-to-one belongs to the thesis's generation step; give --filters too, such as bd,pos")
    seed = load_seed(framenet, source_lexicon)
    if isinstance(given, Counts):
        if others:
            raise FramecastError("other languages can only be compared with a bitext")
        counts = given
        if not counts.pairs:
            check_direction(counts, seed)
    else:
        own_frames = framenet is not None or source_lexicon is not None
        if given.source_lang.partition("-")[0] != "en" and not own_frames:
            raise FramecastError(f"FrameNet is English; for {given.source_lang}, give --source-lexicon or --framenet")
        # The bundled labeller would give none of a user's own frames, and so speak against them all.
        label = label and (given.labeller is not None or not own_frames)
        frames = label if chosen is None else any(each.name == "frd" for each in chosen)
        for each in (given, *others) if others else ():
            each.keep_between_passes()
        counts = link_counts.count_links(given, seed, frames)
    with without_collection():
        if chosen is not None:
            return filtered_lexicon(counts, seed, chosen, min_count or default_threshold(counts.pairs), one_to_one)
        from framecast.lexicon.ranking import Ranking  # only these need SciPy
        from framecast.other_languages import other_views

        ranking = Ranking(counts, seed, min_count)
    views = None if isinstance(given, Counts) else other_views(given, ranking, others, label)
    with without_collection():
        return ranking.lexicon(ranking.scores(views), MIN_SCORE if min_score is None else min_score)


@utf8_only()
def load_seed(framenet: PathLike | None = None, source_lexicon: Lexicon | PathLike | None = None) -> Seed:
    if source_lexicon is None:
        return Seed.of(load_inventory(framenet))
    return Seed.of(source_lexicon if isinstance(source_lexicon, Lexicon) else read_lexicon(source_lexicon))


def beside(path: PathLike, kind: str) -> Path:
    """`de.rejected.tsv` for `de.tsv`, or for `de.tsv.gz`."""
    plain = Path(path).with_suffix("") if Path(path).suffix.lower() in COMPRESSED else Path(path)
    return plain.with_name(f"{plain.name.removesuffix('.tsv')}.{kind}.tsv")


def lexicon_paths(path: PathLike) -> list[PathLike]:
    return [path, beside(path, "rejected"), beside(path, "decisions")]


def read_lexicon(path: PathLike, encoding: str = "utf-8", with_rejected: bool = False) -> Lexicon:
    """A table with the columns `frame` and `lemma`, and any of the others that `write_lexicon` writes."""
    files = [InputFile(path, encoding)]
    if with_rejected and os.path.isfile(path) and beside(path, "rejected").exists():
        files.append(InputFile(beside(path, "rejected")))
    entries = [entry for file in files for _, entry in _entries(file)]
    return Lexicon((e for e in entries if not e.removed_by), (e for e in entries if e.removed_by))


def _entries(file: InputFile) -> Iterator[tuple[dict[str, str], Entry]]:
    for line, row in read_table(file, _KEY):
        with located(file.path, line):
            yield row, rows.entry_of(row)


def read_decisions(path: PathLike, encoding: str = "utf-8") -> list[Entry]:
    """The rows with a `decision`, or with a `judgement`, as in a sheet."""
    decisions = []
    for line, row in read_table(InputFile(path, encoding), _KEY):
        with located(path, line):
            if "decision" not in row and "judgement" not in row:
                raise Malformed("the table has no column `decision` or `judgement`")
            if row.get("format", "") not in ("", DECISIONS_FORMAT):
                raise Malformed(f"decisions of format {row['format']} need a later release of framecast")
            if decision := decision_of(row):
                decisions.append(decision)
    return decisions


def earlier_decisions(path: PathLike, encoding: str = "utf-8") -> list[Entry]:
    """What the user decided on the lexicon of this name: the saved decisions, then edits to its tables."""
    saved = beside(path, "decisions")
    decisions = read_decisions(saved) if saved.exists() else []
    for file in (InputFile(beside(path, "rejected")), InputFile(path, encoding)):
        try:
            edited = _edits(file) if os.path.isfile(file.path) else []
        except InputError as error:
            if error.message.startswith("expected a header"):  # no lexicon, so it holds no decisions
                continue
            hint = f"it may hold your decisions, so mend it, or run: framecast decide {path} --encoding NAME"
            raise InputError(error.path, error.line, f"{error.message.partition(';')[0]}; {hint}") from None
        decisions += edited
    return decisions


def _edits(file: InputFile) -> list[Entry]:
    """A row without a count was added by hand."""
    edits = []
    for line, row in read_table(file, _KEY):
        if row.get("decision") or not row.get("count"):
            with located(file.path, line):
                entry = rows.entry_of(row)
            edits.append(replace(entry, decision=entry.decision or ADDED))
    return edits


def write_lexicon(
    lexicon: Lexicon,
    path: PathLike,
    inputs: Iterable[PathLike] = (),
    decisions: Iterable[Entry] = (),
    encoding: str = "utf-8",
) -> Lexicon:
    """Writes the lexicon, with earlier decisions and these new ones applied, and returns it so.

    `encoding` is that of the table that is replaced; the new one is UTF-8.
    """
    inputs = list(inputs)
    for each in lexicon_paths(path):
        check_output(each, inputs)
    is_device = os.path.exists(path) and not os.path.isfile(path)
    if decided := latest([*earlier_decisions(path, encoding), *decisions]):
        lexicon = apply_decisions(lexicon, decided)
        saved = ((e.frame, e.lemma, e.pos, e.decision, ",".join(e.variants), DECISIONS_FORMAT) for e in decided)
        if not is_device:  # first, so that no failure can lose them
            write_table(beside(path, "decisions"), (*_KEY, "pos", "decision", "variants", "format"), saved)
    if not is_device and (lexicon.rejected or beside(path, "rejected").exists()):
        rejected = ([entry.removed_by, *rows.row_of(entry)] for entry in lexicon.rejected)
        write_table(beside(path, "rejected"), ("removed_by", *rows.COLUMNS), rejected)
    write_table(path, rows.COLUMNS, map(rows.row_of, lexicon))
    return lexicon


def decide(path: PathLike, decisions: Iterable[Entry] = (), encoding: str = "utf-8") -> Lexicon:
    """Records decisions on a saved lexicon, with any edits to its table, and rewrites it. Nothing is counted again."""
    return write_lexicon(read_lexicon(path, encoding, with_rejected=True), path, (), decisions, encoding)
