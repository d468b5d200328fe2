"""A document as plain data with its drawings made: what the HTML and Typst templates both read."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from nj_spec.documents.blocks import (
    Block,
    Board,
    CardGroup,
    CardRow,
    Charts,
    Code,
    Document,
    Heading,
    Items,
    Line,
    Page,
    Paragraph,
    Span,
    Table,
)
from nj_spec.output import card_art, chart_art, table_art
from nj_spec.output.fitting.tables import fitted, needs
from nj_spec.output.svg import restyled
from nj_spec.output.typesetting import FAMILIES, SIDEWAYS_WIDTH, WIDTH, Layout

Data = dict[str, Any]

STAR = "★\u00a0"
_CARDS_ON_A_PHONE = 8
_HALF_WIDTH, _SLIP_INSET = 90, 8
_CARDS_WIDTH = 480
"""In points, inside their panel."""


def laid_out(document: Document, layout: Layout, *, may_turn: bool = True) -> Data:
    """Pages that differ only by their badge share a part, which is laid out once.

    Unless it `may_turn`, a page in large type stays upright, as some browsers would print it.
    """
    parts: list[Data] = []
    found: dict[str, int] = {}
    pages = []
    for page in document.pages:
        at = found.setdefault(repr(page._replace(badge=bool(page.badge) * "-")), len(parts))
        if at == len(parts):
            parts.append(_part(page, layout, may_turn))
        pages.append({"part": at, "badge": page.badge})
    about = {"lang": document.lang, "title": document.title, "family": FAMILIES[layout.font]}
    look = {**vars(layout), "large": layout.large, "emblem": restyled(card_art.emblem(), layout)}
    return {**about, **look, "parts": parts, "pages": pages}


def _part(page: Page, layout: Layout, may_turn: bool) -> Data:
    tables = [each for each in page.blocks if isinstance(each, Table) and each.role == "grid"]
    widest = max((sum(needs(table, layout)) for table in tables), default=0)
    landscape, across = page.landscape, 1
    room: float = WIDTH
    if page.kind == "slips":
        across = 2 if widest <= WIDTH / 2 - _SLIP_INSET else 1
        room = WIDTH / across - _SLIP_INSET
    elif page.kind == "sheet" and not layout.large:
        room = _HALF_WIDTH
    elif layout.size:
        landscape = may_turn and WIDTH < widest <= SIDEWAYS_WIDTH
    room = SIDEWAYS_WIDTH if landscape else room
    return page._asdict() | {
        "opening": [block(paragraph, layout) for paragraph in page.opening],
        "blocks": [block(each, layout) for each in _fitting(page.blocks, layout, room)],
        "footer": [spans(text) for text in page.footer],
        "code": page.code and _code(page.code),
        "landscape": landscape,
        "across": across,
    }


def _fitting(blocks: Iterable[Block], layout: Layout, room: float) -> Iterator[Block]:
    """At the usual size, other tables than grids are made for their page, or for a screen."""
    for each in blocks:
        if isinstance(each, Table) and (layout.size or each.role == "grid"):
            yield from fitted(each, layout, room)
        else:
            yield each


def _code(code: Code) -> Data:
    from nj_spec.output.qr_art import qr_code

    drawn = qr_code(code)
    return {**code._asdict(), "svg": drawn.svg, "size": drawn.millimetres}


def _for_a_phone(row: CardRow) -> list[CardRow]:
    """A wide row as several short ones, in which the cards stay large enough to read."""
    lines: list[list[CardGroup]] = []
    room = 0
    for group in row.groups if row.wide else ():
        for start in range(0, max(1, len(group.cards)), _CARDS_ON_A_PHONE):
            part = group._replace(cards=group.cards[start : start + _CARDS_ON_A_PHONE])
            taken = max(1, len(part.cards))
            if taken > room:
                lines.append([])
                room = _CARDS_ON_A_PHONE
            lines[-1].append(part._replace(below="") if start else part)
            room -= taken + 1
    return [CardRow(groups, ()) for groups in lines]


def spans(text: Line) -> list[Data]:
    runs = groupby(starred(text), lambda span: (span.style, span.house, span.link))
    return [
        {"text": "".join(span.text for span in run), "style": style, "house": house, "link": link}
        for (style, house, link), run in runs
    ]


def block(content: Block, layout: Layout) -> Data:
    match content:
        case Heading():
            return {"kind": "heading", **content._asdict()}
        case Paragraph(text, role):
            return {"kind": "paragraph", "text": spans(text), "role": role}
        case Items(items, role):
            return {"kind": "items", "role": role, "lines": [spans(item) for item in items]}
        case Table(head, rows, role, columns):
            body = [
                row._asdict() | {"cells": [[spans(text) for text in cell] for cell in row.cells]}
                for row in rows
            ]
            whole = sum(column.width for column in columns)
            shares = [{"share": round(100 * n / whole, 2), "shaded": on} for n, on, _ in columns]
            cells = {"head": list(map(spans, head)), "rows": body, "columns": shares}
            return {"kind": "table", "role": role, **cells}
        case Board():
            svg = restyled(table_art.board(content, layout.points), layout)
            return {"kind": "board", "svg": svg, "alt": content.description}
        case CardRow(caption=caption, wide=wide):
            # In large type, the names over the cards are as large as the text.
            room = _CARDS_WIDTH * table_art.LABEL_SIZE / layout.points if layout.large else None
            narrow = map(table_art.card_row, _for_a_phone(content))
            return {
                "kind": "cards",
                "wide": wide,
                "svg": restyled(table_art.card_row(content, room), layout),
                "narrow": [restyled(part, layout) for part in narrow],
                "alt": content.description,
                "text": spans(caption),
            }
        case Charts(charts):
            drawn = [
                {"svg": restyled(chart_art.chart(chart), layout), "alt": chart.title}
                for chart in charts
            ]
            return {"kind": "charts", "charts": drawn}


def starred(text: Line) -> Line:
    """House rules stand out by a star, which needs neither colour nor bold."""
    spans: list[Span] = []
    for span in text:
        if span.house and not (spans and spans[-1].house) and not span.text.startswith(STAR):
            spans.append(Span(STAR, house=True))
        spans.append(span)
    return tuple(spans)
