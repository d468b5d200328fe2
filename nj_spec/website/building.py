"""Builds the whole site in memory, then publishes it."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from nj_spec.documents.kit import Part, kit
from nj_spec.language import LANGUAGES, Phrase, speak
from nj_spec.output import card_art, html
from nj_spec.output.layout import Layout
from nj_spec.output.pdf import to_pdf
from nj_spec.problems import Problem, refusal
from nj_spec.rules.variant import Variant
from nj_spec.shipped import shipped
from nj_spec.website.catalogue import Published, published
from nj_spec.website.pages import PREFIXES, Pages
from nj_spec.website.publishing import publish
from nj_spec.website.runtime import PYODIDE_CDN, pyodide_files, python_archive

_PRINTED: dict[str, Part] = {"sheets": "sheet", "boards": "board"}


def build_site(
    folder: Path, extras: Mapping[str, Variant], layout: Layout, pyodide: Path | None
) -> list[Problem]:
    """Returns the warnings."""
    if folder.exists() and not folder.is_dir():
        raise refusal("cannot-write", path=str(folder), reason=Phrase("problems.system.ENOTDIR"))
    catalogue = published(extras)
    warnings: dict[str, Problem] = {}
    files = dict(_assets(layout))
    build = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]
    if pyodide:
        files |= {f"assets/pyodide/{name}": data for name, data in pyodide_files(pyodide).items()}
    files |= {f"yaml/{entry.id}.yaml": entry.yaml.encode() for entry in catalogue}

    def warn(problem: Problem) -> None:
        warnings[problem.message()] = problem

    for code in LANGUAGES:
        pages = Pages(catalogue, speak(code), "pyodide/" if pyodide else PYODIDE_CDN, build)
        files |= {name: text.encode() for name, text in pages.all()}
        files |= _pdfs(catalogue, code, layout, warn)
    publish(folder, files)
    return list(warnings.values())


def _assets(layout: Layout) -> Iterator[tuple[str, bytes]]:
    for path in sorted((shipped("site") / "static").iterdir()):
        if path.is_file():
            yield f"assets/{path.name}", path.read_bytes()
    for path in sorted(html.FONTS.iterdir()):
        yield f"assets/fonts/{path.name}", path.read_bytes()
    style = html.font_faces("fonts/") + html.stylesheet() + html.page_rules(layout)
    yield "assets/paper.css", style.encode()
    yield "assets/icon.svg", card_art.emblem().encode()
    yield "assets/python.zip", python_archive()
    yield ".nojekyll", b""


def _pdfs(
    catalogue: Sequence[Published], code: str, layout: Layout, warn: Callable[[Problem], None]
) -> dict[str, bytes]:
    return {
        f"{PREFIXES[code]}{folder}/{entry.id}.pdf": to_pdf(
            kit(entry.variant, speak(code), parts=[part]), layout, warn
        )
        for entry in catalogue
        for folder, part in _PRINTED.items()
    }
