"""A document as a tagged PDF, by Typst. It reaches the template as JSON, never as code."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from nj_spec.documents.blocks import Document
from nj_spec.output.layout import Data, laid_out
from nj_spec.output.typesetting import USUAL, Layout
from nj_spec.problems import Problem

_TEMPLATE = Path(__file__).parent / "templates" / "document.typ"
_SANS = Path(__file__).parent / "fonts" / "sans"
_PROBE = b'#set document(title: "-")\n#set text(font: "Libertinus Serif")\n#sys.inputs.document'
_MOST_NAMED = 10
_MOST_SET_AT_ONCE = 40
"""Pages at the usual size. Typst holds several megabytes for each."""
_PAGE_COUNT = re.compile(rb"/Type/Pages/Count (\d+)")
_REMEMBERED = 10
"""Typst keeps what it has worked out until so many documents later."""


def to_pdf(
    document: Document,
    layout: Layout,
    warn: Callable[[Problem], None],
    progress: Callable[[int, int], None] | None = None,
) -> bytes:
    """Typst's own fonts come first, so that the same input gives the same bytes anywhere."""
    whole = laid_out(document, layout)
    used = {char for char in _json(whole) if char > "\u017f"}
    unusual = sorted(used - set("’“”–−…•♣♦♥♠★→†\u202f\u200e"))
    lacking = list(_unprintable(unusual, system_fonts=False))
    missing = list(_unprintable(lacking, system_fonts=True))
    if missing:
        named = ", ".join(f"{char} (U+{ord(char):04X})" for char in missing[:_MOST_NAMED])
        characters = named + "…" * (len(missing) > _MOST_NAMED)
        warn(Problem("missing-glyph", None, {"characters": characters}, "warning"))
    codes = {ord(char): f"[U+{ord(char):04X}]" for char in missing}
    fonts = _fonts(len(missing) < len(lacking), layout.font == "sans")

    def typeset(data: Data, folder: str | None = None, **options: Any) -> bytes:
        text = _json(data).translate(codes) if codes else _json(data)
        return _compile(_TEMPLATE.read_bytes(), text, fonts, folder, **options)

    if len(document.pages) * max(1, layout.points / USUAL) <= _MOST_SET_AT_ONCE:
        return typeset(whole)
    with TemporaryDirectory() as folder:
        gathered = _gathered(whole, typeset, Path(folder), progress or (lambda done, total: None))
        return typeset(gathered, folder)


def _gathered(
    whole: Data, typeset: Callable[..., bytes], folder: Path, progress: Callable[[int, int], None]
) -> Data:
    """Each part is set once and alone, and its pages are then placed wherever it comes.

    Placed pages have no tags, so the first part of each kind is left to be set with the whole.
    """
    parts, pages, kinds, placed = list(whole["parts"]), [], set(), dict[int, int]()
    for page in whole["pages"]:
        part = parts[page["part"]]
        if (
            kind := _json([part["kind"], part["opening"][:1] * (part["kind"] == "report")])
        ) in kinds:
            page = page | {"part": placed.setdefault(page["part"], len(parts) + len(placed))}
        kinds.add(kind)
        pages.append(page)
    for done, at in enumerate(placed):
        progress(done, len(placed) + 1)
        part, alone = parts[at], {"part": 0, "badge": "", "bare": True}
        pdf = typeset(whole | {"parts": [part], "pages": [alone]}, pdf_tags=False)
        for _ in range(_REMEMBERED):
            _compile(b"", "", _fonts(False, False))
        (folder / f"{at}.pdf").write_bytes(pdf)
        about = {"kind": "placed", "file": f"/{at}.pdf", "count": int(_PAGE_COUNT.findall(pdf)[0])}
        turned = part["landscape"] or part["kind"] == "board"
        parts.append(about | {"landscape": turned, "badge": part["badge"], "title": part["title"]})
    progress(len(placed), len(placed) + 1)
    needed = {page["part"] for page in pages}
    return whole | {
        "parts": [p if at in needed else None for at, p in enumerate(parts)],
        "pages": pages,
    }


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)


def _unprintable(chars: list[str], *, system_fonts: bool) -> Iterator[str]:
    """Under PDF/UA, Typst refuses a character that has no glyph, where it would draw a box."""
    if not chars:
        return
    try:
        _compile(_PROBE, " ".join(chars), _fonts(system_fonts, False), pdf_standards="ua-1")
    except typst.TypstError:
        if len(chars) == 1:
            yield chars[0]
        else:
            yield from _unprintable(chars[: len(chars) // 2], system_fonts=system_fonts)
            yield from _unprintable(chars[len(chars) // 2 :], system_fonts=system_fonts)


def _compile(
    source: bytes, data: str, fonts: typst.Fonts, folder: str | None = None, **options: Any
) -> bytes:
    compiler = typst.Compiler(source, folder, fonts, sys_inputs={"document": data})
    pdf = compiler.compile(format="pdf", timestamp=0, **options)
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _fonts(system_fonts: bool, sans: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system_fonts, font_paths=[_SANS] if sans else [])
