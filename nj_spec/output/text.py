"""A document as wrapped text, in colour for a terminal.

Lines break at plain spaces only, so French punctuation stays with its word.
"""

import re
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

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
    styled,
    words,
)
from nj_spec.output.layout import starred
from nj_spec.output.stand_ins import error_handler

_CODES = {"strong": "1", "emphasis": "3", "quiet": "2", "mark": "2", "code": "36", "title": "1;32"}
_GAP = 2
_NARROWEST_COLUMN = 14


def to_text(
    document: Document, width: int = 80, *, colour: bool = False, encoding: str = "utf-8"
) -> str:
    writer = _Writer(max(30, width), colour, encoding, error_handler(document.lang))
    pages = ("\n\n".join(filter(None, writer.page(page))) for page in document.pages)
    return "\n\n\n".join(pages) + "\n"


def flowed(text: Line, lang: str, width: int, *, lead: str, colour: bool, encoding: str) -> str:
    """One paragraph, outside any document."""
    return _Writer(max(30, width), colour, encoding, error_handler(lang)).flow(text, lead)


def _length(text: Line) -> int:
    return sum(cell_len(span.text) for span in text)


def _words(text: Line, *, whole_code: bool = False) -> Iterator[Line]:
    word: list[Span] = []
    for span in text:
        whole = whole_code and span.style == "code"
        for piece in [span.text] if whole else re.split("( +)", span.text):
            if piece.strip(" "):
                word.append(span._replace(text=piece))
            elif piece and word:
                yield tuple(word)
                word = []
    if word:
        yield tuple(word)


def _unbroken(text: Line, width: int) -> Iterator[Line]:
    """Code is there to be copied, so it is broken only if no line can hold it."""
    for word in _words(text, whole_code=True):
        yield from [word] if _length(word) <= width else _words(word)


class _Writer:
    def __init__(self, width: int, colour: bool, encoding: str, errors: str) -> None:
        self._width, self._colour, self._encoding, self._errors = width, colour, encoding, errors

    def page(self, page: Page) -> Iterator[str]:
        kicker = " · ".join(filter(None, (page.kicker, page.badge)))
        title = [words(kicker, "quiet"), words(page.title, "title"), self._rule("━", self._width)]
        yield "\n".join(self.flow(text) for text in title)
        for block in (*page.opening, *page.blocks):
            yield self._block(block)
        if page.footer:
            footer = (self._rule("─", self._width), *page.footer)
            yield "\n".join(self.flow(styled(text, "quiet")) for text in footer)
        if page.code:
            yield page.code.address  # whole, or it could not be followed

    def _block(self, block: Block) -> str:
        match block:
            case Heading(text, number):
                title = f"{number}. {text}" if number else text
                rule = self._rule("─", min(self._width, _length(self._fit(words(title)))))
                return self.flow(words(title, "title")) + "\n" + self.flow(rule)
            case Paragraph(text, role):
                first = {"example": "    ", "warning": "! ", "house": "★ "}.get(role, "")
                return self.flow(text, first)
            case Items(items, role):
                lead = {"steps": "{}. ", "options": "[ ] "}.get(role, "• ")
                return "\n".join(self.flow(x, lead.format(n)) for n, x in enumerate(items, 1))
            case CardRow(caption=caption):
                return self.flow(caption, "    ")
            case Table():
                return "\n".join(self._table(block))
        return ""  # a drawing of what the text already says

    def _rule(self, stroke: str, length: int) -> Line:
        return words(stroke * length, "quiet")

    def _fit(self, text: Line) -> Line:
        """Stand-ins go in before widths are counted."""
        return tuple(
            span._replace(
                text=span.text.encode(self._encoding, self._errors).decode(self._encoding)
            )
            for span in starred(text)
        )

    def flow(self, text: Line, first: str = "") -> str:
        lead = self._fit(words(first))[0].text
        lines = self._wrap(text, self._width - len(lead))
        return "\n".join(
            (" " * len(lead) if at else lead) + self._paint(each) for at, each in enumerate(lines)
        )

    def _wrap(self, text: Line, width: int) -> list[Line]:
        lines: list[Line] = []
        current: Line = ()
        taken = 0
        for word in _unbroken(self._fit(text), width):
            length = _length(word)
            if current and taken + 1 + length > width:
                lines.append(current)
                current = ()
            taken = taken + 1 + length if current else length
            current = (*current, Span(" "), *word) if current else word
        return [*lines, current]

    def _paint(self, text: Line) -> str:
        if not self._colour:
            return "".join(span.text for span in text)
        painted = ""
        for span in text:
            codes = ";".join(filter(None, (_CODES.get(span.style), "33" * span.house)))
            restore = f"\x1b[0;{codes}m" if codes else "\x1b[0m"
            content = re.sub("[♦♥]", f"\x1b[31m\\g<0>{restore}", span.text)
            painted += f"\x1b[{codes}m{content}\x1b[0m" if codes else content
        return painted

    def _table(self, table: Table) -> Iterator[str]:
        head = [[styled(text, "strong")] for text in table.head]
        widths = self._column_widths([head, *(row.cells for row in table.rows if not row.role)])
        total = sum(widths) + _GAP * (len(widths) - 1)
        stacked = total > self._width and table.role == "choices"
        airy = table.role in ("choices", "words")
        if not stacked:
            yield from self._cells(head, widths)
            yield self.flow(self._rule("─", min(total, self._width)))
        for previous, row in zip((None, *table.rows), table.rows, strict=False):
            if airy and previous and previous.role != "heading" and row.role != "note":
                yield ""
            if row.role == "heading":
                yield self.flow(words("".join(s.text for s in row.cells[0][0]).upper(), "title"))
            elif row.role == "note":
                yield from (self.flow(text, "    ") for text in row.cells[0])
            elif stacked:
                yield from self._stacked(table.head, row.cells)
            else:
                yield from self._cells(row.cells, widths)

    def _column_widths(self, rows: Sequence[Sequence[Sequence[Line]]]) -> list[int]:
        """The widest columns give way first, but never to less than their longest word."""
        columns = [
            [self._fit(text) for cell in column for text in cell]
            for column in zip(*rows, strict=True)
        ]
        widths = [
            max(5 * (not any(map(_length, column[:1]))), *map(_length, column))
            for column in columns
        ]
        worded = [[_length(w) for text in column for w in _words(text)] for column in columns]
        floors = [
            min(width, max([_NARROWEST_COLUMN, *lengths]))
            for width, lengths in zip(widths, worded, strict=True)
        ]
        widths = [
            max(floor, min(width, self._width)) for width, floor in zip(widths, floors, strict=True)
        ]
        while sum(widths) + _GAP * (len(widths) - 1) > self._width and widths != floors:
            yielding = (at for at in range(len(widths)) if widths[at] > floors[at])
            widths[max(yielding, key=widths.__getitem__)] -= 1
        return widths

    def _cells(self, cells: Sequence[Sequence[Line]], widths: Sequence[int]) -> Iterator[str]:
        columns = [
            [each for text in cell for each in self._wrap(text, width)]
            for cell, width in zip(cells, widths, strict=True)
        ]
        for at in range(max(map(len, columns))):
            texts = [column[at] if at < len(column) else () for column in columns]
            yield "".join(
                self._paint(text) + " " * (width + _GAP - _length(text))
                for text, width in zip(texts, widths, strict=True)
            ).rstrip(" ")

    def _stacked(self, head: Sequence[Line], cells: Sequence[Sequence[Line]]) -> Iterator[str]:
        """Too many variants to go side by side: one under the other."""
        yield from map(self.flow, cells[0])
        for name, cell in zip(head[1:], cells[1:], strict=True):
            said = (span for text in cell for span in (Span(" "), *text))
            yield self.flow((*styled(name, "strong"), Span(" →"), *said), "• ")
