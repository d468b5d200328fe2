"""A document as one self-contained HTML file, ready to print."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from nj_spec.documents.blocks import Document
from nj_spec.output.layout import Layout, laid_out
from nj_spec.output.page_fit import fit, fit_memo

TEMPLATES = Path(__file__).parent / "templates"
FONTS = Path(__file__).parent / "fonts"
_FACES = {"regular": (400, "normal"), "bold": (700, "normal"), "italic": (400, "italic")}


def to_html(document: Document, layout: Layout) -> str:
    template = environment().get_template("document.html")
    style = Markup(font_faces() + stylesheet() + page_rules(layout))
    return template.render(document=laid_out(document, layout), style=style)


def to_fragment(document: Document, heading_level: int = 1) -> str:
    """The pages alone, for a page that loads `stylesheet()` itself."""
    template = environment().get_template("pages.html")
    return template.render(document=laid_out(document, Layout()), level=heading_level)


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
    made.filters["suits"] = _red_suits
    made.globals.update(fit=fit, fit_memo=fit_memo)
    return made


def stylesheet() -> str:
    return (TEMPLATES / "document.css").read_text(encoding="utf-8")


def page_rules(layout: Layout) -> str:
    paper = layout.paper
    return f"@page{{size:{paper};margin:10mm 11mm}}@page board{{size:{paper} landscape}}\n"


def font_faces(folder: str | None = None) -> str:
    """The PDF's typeface, so that a page breaks alike everywhere. Inline, unless given a folder."""
    rules = []
    for name, (weight, style) in _FACES.items():
        data = b64encode((FONTS / f"{name}.woff2").read_bytes()).decode()
        url = f"data:font/woff2;base64,{data}" if folder is None else f"{folder}{name}.woff2"
        rules.append(
            f'@font-face{{font-family:"Libertinus Serif";font-weight:{weight};'
            f"font-style:{style};font-display:swap;src:url({url})}}\n"
        )
    return "".join(rules)


def _red_suits(text: str) -> Markup:
    return Markup(re.sub("[♦♥]", r'<span class="red">\g<0></span>', str(escape(text))))
