"""A document as one self-contained HTML file, ready to print."""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from itertools import product
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from nj_spec.documents.blocks import Document
from nj_spec.output.fitting.pages import fit, fit_memo
from nj_spec.output.layout import laid_out
from nj_spec.output.typesetting import FAMILIES, Layout

TEMPLATES = Path(__file__).parent / "templates"
FONTS = Path(__file__).parent / "fonts"
FOLDERS = {"serif": "", "sans": "sans/"}
_USUAL = Layout()
_FACES = {"regular": (400, "normal"), "bold": (700, "normal"), "italic": (400, "italic")}


def to_html(document: Document, layout: Layout) -> str:
    template = environment().get_template("document.html")
    # The sans face has no suits, and borrows them.
    faces = font_faces(dict.fromkeys(("serif", layout.font)))
    style = Markup(faces + stylesheet() + page_rules(layout))
    return template.render(document=laid_out(document, layout, may_turn=False), style=style)


def to_fragment(document: Document, heading_level: int = 1, layout: Layout = _USUAL) -> str:
    """The pages alone, for a page that loads `stylesheet()` itself."""
    template = environment().get_template("pages.html")
    return template.render(document=laid_out(document, layout, may_turn=False), level=heading_level)


@cache
def environment(*folders: Path) -> Environment:
    made = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.filters["typeset"] = _typeset
    made.globals.update(fit=fit, fit_memo=fit_memo)
    return made


def stylesheet() -> str:
    return (TEMPLATES / "document.css").read_text(encoding="utf-8")


def page_rules(layout: Layout) -> str:
    paper = layout.paper
    return f"@page{{size:{paper};margin:10mm 11mm}}@page sideways{{size:{paper} landscape}}\n"


def font_faces(fonts: Iterable[str], folder: str | None = None) -> str:
    """The PDF's typefaces, so that a page breaks alike everywhere. Inline, or in a folder."""
    rules = []
    for font, (name, (weight, style)) in product(fonts, _FACES.items()):
        file = f"{FOLDERS[font]}{name}.woff2"
        data = b64encode((FONTS / file).read_bytes()).decode()
        url = f"data:font/woff2;base64,{data}" if folder is None else folder + file
        rules.append(
            f'@font-face{{font-family:"{FAMILIES[font]}";font-weight:{weight};'
            f"font-style:{style};font-display:swap;src:url({url})}}\n"
        )
    return "".join(rules)


def _typeset(text: str) -> Markup:
    """Red suits, and a range of numbers kept on one line."""
    ranged = re.sub(r"\d+–\d+", r'<span class="whole">\g<0></span>', str(escape(text)))
    return Markup(re.sub("[♦♥]", r'<span class="red">\g<0></span>', ranged))
