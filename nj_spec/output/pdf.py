"""A document as a tagged PDF, by Typst. It reaches the template as JSON, never as code."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import typst

from nj_spec.documents.blocks import Document
from nj_spec.output.layout import Layout, laid_out
from nj_spec.problems import Problem

_TEMPLATE = Path(__file__).parent / "templates" / "document.typ"
_PROBE = b'#set document(title: "-")\n#set text(font: "Libertinus Serif")\n#sys.inputs.document'
_MOST_NAMED = 10


def to_pdf(document: Document, layout: Layout, warn: Callable[[Problem], None]) -> bytes:
    """Typst's own fonts come first, so that the same input gives the same bytes anywhere."""
    data = json.dumps(laid_out(document, layout), ensure_ascii=False)
    template = _TEMPLATE.read_bytes()
    unusual = sorted({char for char in data if char > "\u017f"} - set("’“”–−…•♣♦♥♠★→\u202f"))
    lacking = list(_unprintable(unusual, system_fonts=False))
    missing = list(_unprintable(lacking, system_fonts=True))
    if missing:
        named = ", ".join(f"{char} (U+{ord(char):04X})" for char in missing[:_MOST_NAMED])
        characters = named + "…" * (len(missing) > _MOST_NAMED)
        warn(Problem("missing-glyph", None, {"characters": characters}, "warning"))
        data = data.translate({ord(char): f"[U+{ord(char):04X}]" for char in missing})
    return _compile(template, data, system_fonts=len(missing) < len(lacking))


def _unprintable(chars: list[str], *, system_fonts: bool) -> Iterator[str]:
    """Under PDF/UA, Typst refuses a character that has no glyph, where it would draw a box."""
    if not chars:
        return
    try:
        _compile(_PROBE, " ".join(chars), system_fonts=system_fonts, pdf_standards="ua-1")
    except typst.TypstError:
        if len(chars) == 1:
            yield chars[0]
        else:
            yield from _unprintable(chars[: len(chars) // 2], system_fonts=system_fonts)
            yield from _unprintable(chars[len(chars) // 2 :], system_fonts=system_fonts)


def _compile(source: bytes, data: str, *, system_fonts: bool, **options: Any) -> bytes:
    compiler = typst.Compiler(
        source, font_paths=_fonts(system_fonts), sys_inputs={"document": data}
    )
    pdf = compiler.compile(format="pdf", timestamp=0, **options)
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system_fonts)
