"""Building, reading and writing frame lexicons."""

from collections.abc import Iterable

from framecast.corpora.errors import located
from framecast.corpora.files import InputFile, PathLike, binary_output
from framecast.corpora.framenet import Inventory, encode_index, framenet_folder, load_inventory
from framecast.corpora.tables import read_table, write_table
from framecast.lexicon import rows
from framecast.lexicon.model import Lexicon


def read_lexicon(path: PathLike, encoding: str = "utf-8") -> Lexicon:
    """A table with the columns `frame` and `lemma`, and any of the others that `write_lexicon` writes."""
    entries = []
    for line, row in read_table(InputFile(path, encoding), ("frame", "lemma")):
        with located(path, line):
            entries.append(rows.entry_of(row))
    return Lexicon(entries)


def write_lexicon(lexicon: Lexicon, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    write_table(path, rows.COLUMNS, map(rows.row_of, lexicon), inputs)


def write_framenet_index(path: PathLike, framenet: PathLike | None = None) -> Inventory:
    """Rebuild the bundled index, from the user's copy of FrameNet or a downloaded one."""
    inventory = load_inventory(framenet_folder(framenet))
    with binary_output(path) as stream:
        stream.write(encode_index(inventory))
    return inventory
