"""Times every command, as a whole process and through the Python API, beside what a user would assemble instead."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click
from xopen import xopen

from framecast.commands._printing import print_table


class Job(NamedTuple):
    name: str
    command: str | None  # the arguments of `framecast`
    call: str | None  # the same through the API, or a yardstick
    largest: int = sys.maxsize  # pairs; it is left out beyond, for the hours that it would take


LINKS = "--lang fr --links forward.A3 --reverse-links reverse.A3"
PRELUDE = """
import framecast as f, time
def bitext(*texts, **options):
    return f.Bitext(*texts, lang="fr", links="forward.A3", reverse_links="reverse.A3", **options)
start = time.perf_counter()
{}
print(time.perf_counter() - start)
"""
SPACY_ALONE = """
import spacy
from spacy.tokens import Doc
from framecast.corpora.parsing.spacy_backend import find_pipeline
from loky import ProcessPoolExecutor
def parse(part):
    for lang in ("en", "fr"):
        nlp = spacy.load(find_pipeline(lang, None), exclude=["ner", "senter"])
        lines = open(lang + ".tok", encoding="utf-8").read().split("\\n")[part::2]
        sum(1 for _ in nlp.pipe((Doc(nlp.vocab, line.split()) for line in lines), batch_size=64))
list(ProcessPoolExecutor(2, env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}).map(parse, (0, 1)))
"""
CONLLU_ALONE = """
import conllu
for name in ("en.conllu", "fr.conllu"): sum(1 for _ in conllu.parse_incr(open(name, encoding="utf-8")))
"""
PLAIN_ASSEMBLY = """
import os; os.environ["OMP_NUM_THREADS"] = "1"
from framecast.eval.experiments.plain_assembly import main
main("en.conllu", "fr.conllu", "frames.jsonl", "forward.A3", "reverse.A3", "plain.jsonl")
"""
FRAMES_ALONE = """
import json
with open("frames.jsonl", "w") as out:
    for line in open("en.jsonl", encoding="utf-8"):
        print(json.dumps({"frames": json.loads(line).get("frames", [])}), file=out)
"""
PARSED = "bitext('en.jsonl', 'fr.conllu')"

# Not timed, and done with the work directory, so that a second benchmark finds them there.
PREPARATION = (
    Job("", "parse en.txt --lang en -o en.conllu", None),
    Job("", "parse fr.txt --lang fr -o fr.conllu", None),
    Job("", "align en.conllu fr.conllu --lang fr --aligner eflomal -o forward.A3 --output-format giza "
        "--reverse-output reverse.A3 --tokens en.tok fr.tok", None),
    Job("", "label en.conllu -o en.jsonl", FRAMES_ALONE),
)  # fmt: skip
JOBS = (
    Job("--help", "--help", None),
    Job("yardstick: plain assembly", None, PLAIN_ASSEMBLY),
    Job(
        "project, matching",
        f"project en.jsonl fr.conllu {LINKS} --model matching --all-frames -o out.jsonl",
        f"f.project_to_file({PARSED}, 'out.jsonl', model='matching', all_frames=True)",
    ),
    Job(
        "project, default",
        f"project en.jsonl fr.conllu {LINKS} --all-frames -o fr.jsonl",
        f"f.project_to_file({PARSED}, 'fr.jsonl', all_frames=True)",
    ),
    Job(
        "project, default, 1 worker", f"project en.jsonl fr.conllu {LINKS} --all-frames --workers 1 -o out.jsonl", None
    ),
    Job("yardstick: conllu reads", None, CONLLU_ALONE),
    Job(
        "lexicon, bd,pos",
        f"lexicon en.conllu fr.conllu {LINKS} --filters bd,pos -o thesis.tsv",
        "f.write_lexicon(f.build_lexicon(bitext('en.conllu', 'fr.conllu'), 'bd,pos'), 'thesis.tsv')",
    ),
    Job(
        "lexicon, default",
        f"lexicon en.jsonl fr.conllu {LINKS} -o fr.tsv",
        f"f.write_lexicon(f.build_lexicon({PARSED}), 'fr.tsv')",
    ),
    Job("yardstick: spaCy alone", None, SPACY_ALONE, 25_000),
    Job("project from text", f"project en.tok fr.tok {LINKS} -o out.jsonl", None, 25_000),
    Job(
        "parse", "parse en.txt --lang en -o out.conllu", "f.write(f.Corpus('en.txt').sentences(), 'out.conllu')", 25_000
    ),
    Job("label", "label en.conllu -o out.jsonl", "f.label_to_file(f.Corpus('en.conllu'), 'out.jsonl')", 25_000),
    Job(
        "align, neural",
        "align en.tok fr.tok --tokenized -o out.links",
        "f.write_links(f.Bitext('en.tok', 'fr.tok', tokenized=True), 'out.links')",
        100,
    ),
    Job("check", f"check en.tok fr.tok {LINKS}", "f.check(bitext('en.tok', 'fr.tok'))"),
    Job("convert", "convert fr.jsonl -o out.salsa.xml", "f.convert('fr.jsonl', 'out.salsa.xml')"),
    Job("sample", f"sample en.jsonl fr.conllu {LINKS} --size 30 -o sample.jsonl", f"f.draw_sample({PARSED}, 30)"),
    Job("review", "review en.jsonl fr.jsonl -o out.html", "f.write_review('en.jsonl', 'fr.jsonl', 'out.html')"),
    Job("eval roles", "eval roles fr.jsonl fr.jsonl", "f.evaluate_roles('fr.jsonl', 'fr.jsonl')", 25_000),
    Job("induce", "induce en.conllu -o out.tsv", "f.induce('en.conllu')"),
    Job("train", "train fr.jsonl --lang fr -o labeller", None, 100),
)


def _run(arguments: list[str], folder: Path, fresh: bool) -> tuple[float, float, str]:
    """Seconds by the clock, the peak memory of the largest process in MB, and what was printed."""
    with tempfile.TemporaryDirectory() as work, tempfile.TemporaryFile("w+") as log:
        environment = os.environ | ({"FRAMECAST_WORK": work} if fresh else {})
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        log.seek(0)
        if status:
            raise click.ClickException(f"{arguments[-1]} failed:\n{log.read()}")
        return seconds, usage.ru_maxrss / 1024, log.read()


def _time(job: Job, folder: Path, fresh: bool = True) -> tuple[str, str | None, str | None, int | None]:
    whole = api = memory = None
    if job.command:
        seconds, megabytes, _ = _run(["-m", "framecast", *job.command.split()], folder, fresh)
        whole, memory = f"{seconds:.2f}", round(megabytes)
    if job.call:
        seconds, _, printed = _run(["-c", PRELUDE.format(job.call)], folder, fresh)
        whole, api = whole or f"{seconds:.2f}", f"{float(printed.split()[-1]):.2f}"
    return job.name, whole, api, memory


@click.command(help=__doc__)
@click.argument("data", type=Path)
@click.argument("scratch", type=Path)
@click.option("--pairs", type=int, multiple=True, default=(100, 25_000, 250_000), show_default=True)
@click.option("--only", multiple=True, help="Run the jobs whose names start so.")
def main(data: Path, scratch: Path, pairs: tuple[int, ...], only: tuple[str, ...]) -> None:
    for size in pairs:
        folder = scratch / str(size)
        if not (folder / "frames.jsonl").exists():
            folder.mkdir(parents=True, exist_ok=True)
            for lang in ("en", "fr"):
                with xopen(data / "europarl-large" / f"en-fr.{lang}.xz", "rb") as lines:
                    (folder / f"{lang}.txt").write_bytes(b"".join(islice(lines, size)))
            for job in PREPARATION:
                _time(job, folder, fresh=False)
        rows = [_time(job, folder) for job in JOBS if size <= job.largest and job.name.startswith(only or "")]
        print_table(("job", "process, s", "API, s", "peak MB"), rows, f"{size:,} pairs")


if __name__ == "__main__":
    main()
