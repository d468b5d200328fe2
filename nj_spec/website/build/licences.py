"""The licences of all that a site hands to its visitors."""

from collections.abc import Iterator
from importlib import metadata
from typing import NamedTuple

from nj_spec import __version__
from nj_spec.output.html import FOLDERS, FONTS
from nj_spec.output.typesetting import FAMILIES
from nj_spec.shipped import shipped
from nj_spec.website.build.runtime import LIBRARIES, PYODIDE_VERSION

_RUNTIME = (
    (
        f"Pyodide {PYODIDE_VERSION}",
        "pyodide inside-pyodide",
        f"https://github.com/pyodide/pyodide/tree/{PYODIDE_VERSION}",
    ),
    ("Python", "python inside-python", "https://docs.python.org/3/license.html"),
)
"""Each with its own notice, then those of the libraries built into it."""


class Licence(NamedTuple):
    name: str
    text: str
    sources: str | None = None


def licences() -> Iterator[Licence]:
    notices = shipped("site") / "notices"
    yield Licence(f"nj-spec {__version__}", _of_distribution("nj-spec"))
    for name, files, sources in _RUNTIME:
        texts = ((notices / f"{file}.txt").read_text(encoding="utf-8") for file in files.split())
        yield Licence(name, "\n\n".join(texts), sources)
    for name in LIBRARIES.values():
        yield Licence(f"{name} {metadata.version(name)}", _of_distribution(name))
    for font, family in FAMILIES.items():
        yield Licence(family, (FONTS / FOLDERS[font] / "OFL.txt").read_text(encoding="utf-8"))


def _of_distribution(name: str) -> str:
    """In a checkout, nj-spec's own is beside the package."""
    own = shipped("site").parent / "LICENSE"
    if name == "nj-spec" and own.is_file():
        return own.read_text(encoding="utf-8")
    files = (file for file in metadata.files(name) or () if file.name.startswith("LICENSE"))
    return "\n\n".join(file.read_text(encoding="utf-8") for file in files)
