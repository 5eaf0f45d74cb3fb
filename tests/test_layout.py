import ast
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
STAGES = {"corpora", "alignment", "lexicon", "projection", "labelling", "induction"}
MAY_IMPORT = {
    "corpora": set(),
    "alignment": {"corpora"},
    "lexicon": {"corpora", "alignment"},
    "projection": {"corpora", "alignment", "lexicon"},
    "labelling": {"corpora"},
    "induction": {"corpora"},
    "eval": STAGES,
    "app": STAGES | {"eval"},
    "experiments": STAGES | {"eval", "app"},
}


def layer(parts):
    return (
        "experiments" if list(parts[:2]) == ["eval", "experiments"] else parts[0] if parts[0] in MAY_IMPORT else "app"
    )


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [f"{prefix}{alias.name}".split(".") for alias in node.names]
            yield from (layer([*name[1:], ""]) for name in names if name[0] == "framecast")


def test_imports_point_one_way():
    paths = [path for folder in STAGES | {"eval", "app"} for path in (ROOT / folder).rglob("*.py")]
    own = {path: layer(path.relative_to(ROOT).parts) for path in paths}
    wrong = {(str(path), other) for path in paths for other in imported_layers(path)
             if other not in MAY_IMPORT[own[path]] | {own[path]}}  # fmt: skip
    assert len(paths) > 50 and not wrong


def test_help_loads_no_heavy_library():
    script = (
        "import sys; from framecast.cli import framecast\n"
        "for group in ([], ['eval']): framecast([*group, '--help'], standalone_mode=False)\n"
        "print({'numpy', 'spacy', 'lxml', 'torch', 'rich'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.endswith("set()\n")


def test_every_public_name_resolves():
    import framecast

    assert all(callable(getattr(framecast, name)) for name in framecast.__all__)
