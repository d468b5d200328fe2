"""Builds the whole site in memory, then publishes it."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from nj_spec.documents.event.kit import Part
from nj_spec.language import LANGUAGES, Language, Phrase, speak
from nj_spec.output import html
from nj_spec.output.formats import can_make_pdf
from nj_spec.output.typesetting import FAMILIES, Layout
from nj_spec.problems import Problem, refusal
from nj_spec.rules.variant import Variant
from nj_spec.shipped import shipped
from nj_spec.website.build import evenings, offline, runtime
from nj_spec.website.build.catalogue import Published, published
from nj_spec.website.build.folder import publish
from nj_spec.website.build.pages import Build, Pages
from nj_spec.website.rules.codes import PREFIXES

_PRINTED: dict[str, Part] = {"sheets": "sheet", "boards": "board"}
_FOR_HOSTS = {
    ".nojekyll": b"",
    # Browsers and rebuilds check every file's bytes, so Git must leave their line ends alone.
    ".gitattributes": b"* -text\n",
}


def build_site(
    folder: Path,
    extras: Mapping[str, Variant],
    layout: Layout,
    pyodide: Path | None,
    url: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Problem]:
    """`url` is where it will be published, ending in a slash. Returns the warnings."""
    if folder.exists() and not folder.is_dir():
        raise refusal("cannot-write", path=str(folder), reason=Phrase("problems.system.ENOTDIR"))
    python = runtime.local_pyodide(pyodide) if pyodide else runtime.HOSTED_PYODIDE
    catalogue, ids, problems = published(folder, extras)
    with_pdfs = can_make_pdf()
    problems += [] if with_pdfs else [Problem("no-pdf", severity="warning")]

    languages = [speak(code) for code in LANGUAGES]
    work = [(entry, language) for entry in catalogue for language in languages]
    progress(0, len(work))

    assets = dict(_assets(layout))
    assets["worker.js"] = python.declaration + assets["worker.js"]
    findings = evenings.for_site(entry.variant.rules for entry in catalogue)
    assets["python.bin"] = runtime.archive(runtime.python_sources() | findings)
    # Scripts, styles and Python change together, so they share an address that changes with them.
    stamp = hashlib.sha256(b"".join(assets.values())).hexdigest()[:10]
    build = Build(stamp, tuple(assets), url, with_pdfs)
    files = {f"assets/{stamp}/{name}": data for name, data in assets.items()}
    files |= {f"yaml/{entry.id}.yaml": entry.yaml.encode() for entry in catalogue}
    icons = offline.icons(with_png=with_pdfs)
    files |= icons
    for language in languages:
        files |= {name: text.encode() for name, text in Pages(catalogue, language, build).all()}
        files[f"{PREFIXES[language.code]}manifest.json"] = offline.manifest(language, icons)
    for done, (entry, language) in enumerate(work, 1):
        files |= _pdfs(entry, language, layout, url, problems.append) if with_pdfs else {}
        progress(done, len(work))

    files = offline.with_service_worker(files, python.addresses)
    problems += publish(folder, {**files, **python.files, **_FOR_HOSTS}, ids)
    return list({problem.message(): problem for problem in problems}.values())


def _assets(layout: Layout) -> Iterator[tuple[str, bytes]]:
    static = shipped("site") / "static"
    for path in sorted(static.rglob("*")):
        if path.suffix in (".js", ".css") and path.name != offline.SERVICE_WORKER:
            yield path.relative_to(static).as_posix(), path.read_bytes()
    for path in sorted(html.FONTS.rglob("*.woff2")):
        yield f"fonts/{path.relative_to(html.FONTS).as_posix()}", path.read_bytes()
    style = html.font_faces(FAMILIES, "fonts/") + html.stylesheet() + html.page_rules(layout)
    yield "paper.css", style.encode()


def _pdfs(
    entry: Published,
    language: Language,
    layout: Layout,
    url: str | None,
    warn: Callable[[Problem], None],
) -> dict[str, bytes]:
    from nj_spec.output.pdf import to_pdf

    files = {}
    for folder, part in _PRINTED.items():
        document = entry.document(part, language, url)
        files[f"{PREFIXES[language.code]}{folder}/{entry.id}.pdf"] = to_pdf(document, layout, warn)
    return files
