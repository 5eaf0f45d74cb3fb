"""Frames for text that came without any."""

from framecast.corpora.files import PathLike
from framecast.passes import Labeller


def labeller_for(folder: PathLike | None, lang: str) -> Labeller | None:
    return None
