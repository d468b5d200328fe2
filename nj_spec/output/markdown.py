"""A document as Markdown (CommonMark, with GitHub's tables)."""

import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from nj_spec.documents.blocks import (
    Block,
    CardRow,
    Document,
    Heading,
    Items,
    Line,
    Page,
    Paragraph,
    Span,
    Table,
)
from nj_spec.output.layout import starred

# Markup, and whatever some renderer would turn into a link, an emoji or a formula.
_SPECIAL = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=\S)|(?<=www)\.|!(?=\[|$)", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")
_WRAPPERS = {"strong": "**", "emphasis": "*", "quiet": "*"}


def to_markdown(document: Document) -> str:
    return "\n\n".join(part for page in document.pages for part in _page(page) if part) + "\n"


def _page(page: Page) -> Iterator[str]:
    yield "# " + escape(" · ".join(filter(None, (page.kicker, page.title, page.badge))))
    yield from map(block, (*page.opening, *page.blocks))
    if page.footer:
        yield "---"
        yield from map(_paragraph, page.footer)
    if page.code and page.code.address:
        yield f"<{page.code.address}>"


def block(content: Block) -> str:
    match content:
        case Heading(text, number):
            return "## " + f"{number}. " * bool(number) + escape(text)
        case Paragraph(text, role):
            quoted = {"example": "> ", "warning": "> ", "house": "> ★ "}.get(role, "")
            return quoted + _paragraph(text)
        case Items(items, role):
            lead = {"steps": "{}. ", "options": "- ☐ "}.get(role, "- ")
            return "\n".join(lead.format(n) + _paragraph(x) for n, x in enumerate(items, 1))
        case CardRow(caption=caption):
            return "> " + _paragraph(caption)
        case Table():
            return "\n".join(_table(content))
    return ""  # a drawing of what the text already says


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _paragraph(text: Line) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _inline(text).strip(" "))


def _inline(text: Line) -> str:
    runs = groupby(starred(text), lambda span: (span.style, span.link))
    return "".join(
        _span(Span("".join(s.text for s in run), style, link=link)) for (style, link), run in runs
    )


def _span(span: Span) -> str:
    if span.link:
        return f"[{escape(span.text)}]({quote(span.link, safe=':/?#@!$&+,;=%~')})"
    if span.style == "code" and span.text.strip() and not re.search(r"[`|]", span.text):
        return f"`{span.text}`"
    core, wrapper = span.text.strip(), _WRAPPERS.get(span.style, "")
    if not core:
        return span.text
    before, _, after = span.text.partition(core)
    return before + wrapper + escape(core) + wrapper + after


def _table(table: Table) -> Iterator[str]:
    def written(cells: list[str]) -> str:
        return "| " + " | ".join(cells + [""] * (len(table.head) - len(cells))) + " |"

    yield written([_inline(text) for text in table.head])
    yield written(["---"] * len(table.head))
    for row in table.rows:
        cells = ["<br>".join(map(_inline, cell)) for cell in row.cells]
        if row.role == "heading":
            cells = [f"**{cells[0].upper()}**"]
        elif row.role == "note":
            cells = ["", *cells]
        elif table.role == "choices":
            cells[1:] = [f"☐ {cell}" for cell in cells[1:]]
        yield written(cells)
