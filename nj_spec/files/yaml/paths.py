"""The file that a typed path stands for."""

import os
import re
import unicodedata
from pathlib import Path

from nj_spec.files.yaml.decoding import from_system


def typed_path(text: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """`~` is the home folder, and an accent is one however it is stored.

    Whatever bears the very name that was typed comes first.
    """
    name = os.fspath(text)
    if re.match(r"~(?:[/\\]|$)", name) and not os.path.lexists(folder / "~"):
        name = os.path.expanduser("~") + name[1:]
    path = folder / name
    if name.isascii() or os.path.lexists(path):
        return path
    found = Path()
    for at, part in enumerate(path.parts):
        if (stored := _stored_name(found, part)) is None:
            return found.joinpath(*path.parts[at:])
        found /= stored
    return found


def composed(name: str) -> str:
    """A file's name as it is typed. A Mac stores `é` as an `e` and then an accent."""
    return unicodedata.normalize("NFC", from_system(name))


def _stored_name(folder: Path, name: str) -> str | None:
    if os.path.lexists(folder / name):
        return name
    try:
        names = sorted(os.listdir(folder))
    except (OSError, ValueError):
        return None
    wanted = composed(name)
    return next((each for each in names if composed(each) == wanted), None)
