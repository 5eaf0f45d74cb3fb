"""Writing sentences in any format of the table."""

from collections import Counter
from collections.abc import Iterable

from framecast.corpora.files import PathLike, text_output
from framecast.corpora.formats import Format, output_format
from framecast.corpora.model import Sentence


def encode_all(format: Format, sentences: Iterable[Sentence], losses: Counter[str]) -> str:
    assert format.encode is not None
    return "".join([format.encode(sentence, losses) for sentence in sentences])


def write_encoded(format: Format, parts: Iterable[str], path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """For sentences that workers have encoded already."""
    with text_output(path, inputs) as stream:
        stream.write(format.header)
        stream.writelines(parts)
        stream.write(format.footer)


def write(
    sentences: Iterable[Sentence], path: PathLike, *, format: str | None = None, inputs: Iterable[PathLike] = ()
) -> Counter[str]:
    """Write a corpus in the format that its name shows, and return the counts of what that format could not hold."""
    chosen, losses = output_format(path, format), Counter[str]()
    write_encoded(chosen, (encode_all(chosen, [sentence], losses) for sentence in sentences), path, inputs)
    return +losses
