"""A document as plain data with its drawings made: what the HTML and Typst templates both read."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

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
    Paragraph,
    Span,
    Table,
    plain_text,
)
from nj_spec.output import card_art, chart_art, table_art

Paper = Literal["a4", "letter"]
Data = dict[str, Any]

STAR = "★\u00a0"
_CARDS_ON_A_PHONE = 8


@dataclass(frozen=True)
class Layout:
    paper: Paper = "a4"
    large: bool = False

    def __post_init__(self) -> None:
        if self.paper not in ("a4", "letter"):
            raise ValueError(f"unknown paper {self.paper!r}: use 'a4' or 'letter'")


def laid_out(document: Document, layout: Layout) -> Data:
    pages = [
        page._asdict()
        | {
            "opening": [block(paragraph) for paragraph in page.opening],
            "blocks": [block(each) for each in page.blocks],
            "footer": [spans(text) for text in page.footer],
            "code": page.code and _code(page.code),
        }
        for page in document.pages
    ]
    about = {"lang": document.lang, "title": document.title, "emblem": card_art.emblem()}
    return {**about, **vars(layout), "pages": pages}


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


def block(content: Block) -> Data:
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
            shares = [{"share": round(100 * n / whole, 2), "shaded": on} for n, on in columns]
            cells = {"head": list(map(spans, head)), "rows": body, "columns": shares}
            return {"kind": "table", "role": role, **cells}
        case Board():
            return {"kind": "board", "svg": table_art.board(content), "alt": content.description}
        case CardRow(caption=caption, wide=wide):
            return {
                "kind": "cards",
                "wide": wide,
                "svg": table_art.card_row(content),
                "narrow": [table_art.card_row(part) for part in _for_a_phone(content)],
                "alt": plain_text(caption),
                "text": spans(caption),
            }
        case Charts(charts):
            drawn = [{"svg": chart_art.chart(chart), "alt": chart.title} for chart in charts]
            return {"kind": "charts", "charts": drawn}


def starred(text: Line) -> Line:
    """House rules stand out by a star, which needs neither colour nor bold."""
    spans: list[Span] = []
    for span in text:
        if span.house and not (spans and spans[-1].house) and not span.text.startswith(STAR):
            spans.append(Span(STAR, house=True))
        spans.append(span)
    return tuple(spans)
