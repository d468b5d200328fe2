"""A document, with no format yet. No text in it is markup: outputs must treat all of it as data."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from nj_spec.language import Language
from nj_spec.language.safety import apart, inert


class Span(NamedTuple):
    text: str
    style: str = ""
    """"strong", "emphasis", "code", "quiet", "mark" (a raised sign), or none."""
    house: bool = False
    """Part of a house rule, which stands out."""
    link: str | None = None


Line = tuple[Span, ...]


class Paragraph(NamedTuple):
    text: Line
    role: Literal["", "lead", "small", "example", "house", "warning"] = ""


class Items(NamedTuple):
    items: Sequence[Line]
    role: Literal["", "steps", "options"] = ""
    """Steps are numbered, and each option has a box to tick."""


class Row(NamedTuple):
    cells: Sequence[Sequence[Line]]
    """Each cell is its lines."""
    role: Literal["", "heading", "note"] = ""
    """A heading or a note has one cell, as wide as the table."""
    key: str = ""
    """What a row of choices is about, for a page that records the choice. It is never shown."""


class Column(NamedTuple):
    width: float
    """Against the others of its table."""
    shaded: bool = False
    least: float = 9
    """The millimetres that a hand needs to write in it."""


class Table(NamedTuple):
    head: Sequence[Line]
    rows: Sequence[Row]
    role: Literal["deal", "figures", "words", "choices", "grid"]
    """In "choices" each cell has a box to tick; a "grid" is to be filled in by hand."""
    columns: Sequence[Column] = ()
    """Of a grid, whose empty cells say nothing of the room that they need."""


class BoardBox(NamedTuple):
    card: str
    corner: str
    stake: str
    name: str
    label: str
    nickname: str = ""


class Board(NamedTuple):
    boxes: Sequence[BoardBox]
    description: str
    full_page: bool = False
    layout: Sequence[str] = ()
    """The cards as `board.layout` gives them. The kitty, if it is among the boxes, stands apart."""


class CardGroup(NamedTuple):
    cards: Sequence[tuple[str, str]]
    """Each card with the index that its corner shows. None at all stands for a missing rank."""
    above: str = ""
    below: str = ""


class CardRow(NamedTuple):
    groups: Sequence[CardGroup]
    caption: Line
    wide: bool = False
    """For a page's whole width, and not one column's."""
    description: str = ""


class Bar(NamedTuple):
    label: str
    value: float
    low: float = 0.0
    high: float = 0.0
    note: str = ""


class Chart(NamedTuple):
    """Shows figures that a table also gives, so text outputs leave it out."""

    shape: Literal["columns", "intervals", "differences"]
    title: str
    bars: Sequence[Bar]
    reference: Bar | None = None


class Charts(NamedTuple):
    charts: Sequence[Chart]


class Heading(NamedTuple):
    text: str
    number: str = ""


Block = Heading | Paragraph | Items | Table | Board | CardRow | Charts


class Code(NamedTuple):
    """A link that paper carries as a QR code. With no address, the caption says why."""

    address: str
    caption: str


class Page(NamedTuple):
    """Starts on a new page of paper, and runs over if it must."""

    kind: Literal["sheet", "board", "grid", "memo", "slips", "comparison", "report"]
    """On paper, a memo comes several times on its page, to be cut out. So do slips, each of
    which starts with a heading."""
    kicker: str
    title: str
    opening: Sequence[Paragraph]
    blocks: Sequence[Block]
    footer: Sequence[Line] = ()
    badge: str = ""
    """Whose it is. It heads every page of paper that this one runs over."""
    code: Code | None = None
    landscape: bool = False
    copies: int = 0
    """Of a memo on paper, if not as many as fill a page."""


class Document(NamedTuple):
    lang: str
    title: str
    pages: Sequence[Page]


def line(language: Language, key: str, /, **blanks: Any) -> Line:
    return tuple(Span(inert(words), style) for words, style in language.pieces(key, **blanks))


def words(text: str, style: str = "") -> Line:
    return (Span(apart(inert(text)), style),)


def joined(lines: Iterable[Line], separator: str = " ") -> Line:
    spans: list[Span] = []
    for each in filter(None, lines):
        spans += [Span(separator)] * bool(spans) + list(each)
    return tuple(spans)


def listed(language: Language, lines: Sequence[Line]) -> Line:
    *others, last = lines
    return joined([joined(others, ", "), last], f" {language.say('words.and')} ")


def styled(text: Line, style: str) -> Line:
    return tuple(span._replace(style=span.style or style) for span in text)


def row(*cells: Line | str) -> Row:
    return Row([[words(cell) if isinstance(cell, str) else cell] for cell in cells])


def wide_row(text: Line, role: Literal["heading", "note"]) -> Row:
    return Row([[text]], role)


def plain_text(text: Line) -> str:
    return "".join(span.text for span in text)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
