"""Makes a table fit across its page, whatever the size of type. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence

from nj_spec.documents.blocks import (
    Block,
    Column,
    Heading,
    Items,
    Line,
    Paragraph,
    Span,
    Table,
    joined,
    plain_text,
    styled,
)
from nj_spec.output.svg import text_width
from nj_spec.output.typesetting import LARGE, POINT, Layout

_PADDING = {"grid": 0.2, "figures": 1.2, "choices": 2.3}
"""In ems, on both sides of a cell together."""


def needs(table: Table, layout: Layout) -> list[float]:
    """For each column, room for its longest word, and in a grid to write."""
    em, padding = layout.points * POINT, _PADDING.get(table.role, 0.9)
    rows = [[[text] for text in table.head], *(row.cells for row in table.rows if not row.role)]
    widths = []
    for cells in zip(*rows, strict=True):
        words = {word for cell in cells for text in cell for word in plain_text(text).split(" ")}
        widths.append(em * (padding + max((text_width(w, layout.font) for w in words), default=0)))
    for at, column in enumerate(table.columns):
        widths[at] = max(widths[at], column.least * max(1, layout.points / LARGE))
    return widths


def fitted(table: Table, layout: Layout, room: float) -> Iterator[Block]:
    """The table, or several that share its first column, or else a list for each row."""
    widths = needs(table, layout)
    if sum(widths) <= room:
        yield _with_columns(table, range(len(widths)), widths, room)
    elif table.role == "grid" or (_has_figures(table) and widths[0] + max(widths[1:]) <= room):
        for kept in _groups(widths, room):
            yield _with_columns(table, kept, widths, room)
    else:
        yield from _listed(table)


def _has_figures(table: Table) -> bool:
    return table.role in ("deal", "figures")


def _groups(widths: Sequence[float], room: float) -> list[list[int]]:
    """As few as can be, and then as even."""

    def within(limit: float) -> list[list[int]]:
        groups = [[0, 1]]
        for at in range(2, len(widths)):
            if sum(widths[each] for each in groups[-1]) + widths[at] > limit:
                groups.append([0])
            groups[-1].append(at)
        return groups

    fewest = len(within(room))
    tried = (within(room * share / 20) for share in range(10, 21))
    return next(groups for groups in tried if len(groups) == fewest)


def _with_columns(table: Table, kept: Sequence[int], widths: Sequence[float], room: float) -> Table:
    """It keeps its proportions, unless they leave a column too narrow."""
    rows = [
        row if row.role else row._replace(cells=[row.cells[at] for at in kept])
        for row in table.rows
    ]
    columns = [table.columns[at] for at in kept] if table.columns else _by_content(table, kept)
    whole, spare = sum(each.width for each in columns), room - sum(widths[at] for at in kept)
    needed = list(zip(columns, (widths[at] for at in kept), strict=True))
    if any(room * column.width / whole < need for column, need in needed):
        columns = [each._replace(width=need + spare * each.width / whole) for each, need in needed]
    return Table([table.head[at] for at in kept], rows, table.role, columns)


def _by_content(table: Table, kept: Sequence[int]) -> list[Column]:
    rows = [[[text] for text in table.head], *(row.cells for row in table.rows if not row.role)]
    longest = (max(len(plain_text(joined(cells[at]))) for cells in rows) for at in kept)
    return [Column(min(40, 3 + letters)) for letters in longest]


def _listed(table: Table) -> Iterator[Block]:
    def named(name: Line, cell: Sequence[Line]) -> Line:
        return joined([styled(name, "emphasis"), joined(cell)], "\u00a0→ ") or (Span(""),)

    for row in table.rows:
        first = joined(row.cells[0])
        if row.role == "heading":
            yield Heading(plain_text(first))
        elif row.role == "note":
            yield Paragraph(first)
        else:
            yield Paragraph(styled(first, "strong"))
            ways = list(map(named, table.head[1:], row.cells[1:]))
            yield Items(ways, "options" if table.role == "choices" else "")
