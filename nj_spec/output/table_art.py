"""The board, and a row of cards."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from nj_spec.cards import INDEX, KITTY, YELLOW_DWARF
from nj_spec.documents.blocks import Board, BoardBox, CardGroup, CardRow, capitalised
from nj_spec.output.card_art import CARD_HEIGHT, CARD_WIDTH, card, pip
from nj_spec.output.svg import CREAM, GOLD, GREEN, GREY, INK, picture, placed, tag, text, text_width

# Boxes in each column, for 1 to 12 boxes. A column of one, in the middle, is the place of honour.
_COLUMNS = ("1", "11", "111", "22", "212", "222", "313", "2222", "22122", "22222", "32123", "3333")

_KITTY_SHARE = 0.18
_UNITS_A_POINT = 1.5
"""Of a full-page board, as it is printed."""

_SCALE, _GAP, _TOP = 0.76, 38, 20
_LINE = _TOP + _SCALE * CARD_HEIGHT + 23
_NARROW_ROW, _WIDE_ROW, _MOST_IN_A_GROUP = 440, 900, 13
_STEP = _SCALE * CARD_WIDTH + 3
LABEL_SIZE = 16


class _Tray(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    honour: bool


def board(drawing: Board, points: float = 0) -> str:
    """On a full page, its words grow to `points` if their box can hold them."""
    width, height, gap, trays = _plan(drawing)
    frame = tag("rect", x=1, y=1, width=width - 2, height=height - 2, rx=2.4 * gap, fill=GREEN)
    draw = partial(_large_tray, points=points) if drawing.full_page else _small_tray
    boxes = "".join(_tray_outline(tray, gap) + draw(tray, box) for tray, box in trays)
    return picture(frame + boxes, width, height, drawing.description)


def places(drawing: Board) -> dict[str, list[float]]:
    """Each box's left, top, width and height, in hundredths of the drawing's."""
    width, height, _, trays = _plan(drawing)
    wholes = (width, height, width, height)
    return {
        box.card: [round(100 * part / whole, 1) for part, whole in zip(tray, wholes, strict=False)]
        for tray, box in trays
    }


def _plan(drawing: Board) -> tuple[int, int, int, list[tuple[_Tray, BoardBox]]]:
    boxes = [box for box in drawing.boxes if box.card != KITTY]
    columns = [int(count) for count in _COLUMNS[len(boxes) - 1]]
    if drawing.full_page:
        width, height, gap = 1080, 660, 16
    else:
        width, height, gap = 440, (100, 140, 190)[max(columns) - 1], 6
    beside = _KITTY_SHARE * width * (len(drawing.boxes) - len(boxes))
    trays = list(_trays(columns, width - beside, height, gap))
    seated = list(zip(trays, _seating(boxes, trays, drawing.layout), strict=True))
    aside = _Tray(width - beside - 0.3 * gap, 1.3 * gap, beside - gap, height - 2.6 * gap, False)
    return width, height, gap, seated + [(aside, box) for box in drawing.boxes if box not in boxes]


def _trays(columns: Sequence[int], width: float, height: float, gap: float) -> Iterator[_Tray]:
    """In reading order."""
    across = (width - gap * (len(columns) + 1.6)) / len(columns)
    trays = []
    for column, boxes in enumerate(columns):
        down = (height - gap * (boxes + 1.6)) / boxes
        honour = boxes == 1 and 2 * column + 1 == len(columns)
        x = 1.3 * gap + column * (across + gap)
        trays += [
            _Tray(x, 1.3 * gap + n * (down + gap), across, down, honour) for n in range(boxes)
        ]
    yield from sorted(trays, key=lambda tray: (tray.y, tray.x))


def _seating(
    boxes: Sequence[BoardBox], trays: Sequence[_Tray], layout: Sequence[str]
) -> list[BoardBox]:
    """With no `layout`: the dwarf in the middle, high cards on top, and five as is usual."""
    if layout:
        given = sorted(boxes, key=lambda box: layout.index(box.card))
        # Five are given from the centre, which comes second as one reads.
        return [given[1], given[0], *given[2:]] if len(given) == 5 else given
    rest = sorted(boxes, key=lambda box: -INDEX[box.card])
    centre = next((box for box in boxes if box.card == YELLOW_DWARF), boxes[-1])
    middle = [at for at, tray in enumerate(trays) if tray.honour]
    if middle:
        rest.remove(centre)
        rest.insert(middle[0], centre)
    if len(boxes) == 5:
        rest[3], rest[4] = rest[4], rest[3]
    return rest


def _tray_outline(tray: _Tray, gap: float) -> str:
    fill = "#fbe9a6" if tray.honour else CREAM
    size = {"width": tray.width, "height": tray.height, "rx": 1.5 * gap}
    return tag("rect", x=tray.x, y=tray.y, fill=fill, stroke=GOLD, stroke_width=gap / 5, **size)


def _chip(stake: str, x: float, y: float, radius: float) -> str:
    if not stake:
        return ""
    disc = tag("circle", cx=x, cy=y, r=radius, fill=GOLD, stroke=INK, stroke_width=radius / 18)
    notches = f"{radius * 0.33:.2f} {radius * 0.343:.2f}"
    rim = tag(
        "circle", cx=x, cy=y, r=radius * 0.857, fill="none", stroke="#fff",
        stroke_width=radius / 5, stroke_dasharray=notches,
    )  # fmt: skip
    size = radius * min(1.2, 3 / len(stake))
    return disc + rim + text(stake, x, y + 0.31 * size, size, font_weight="bold")


def _small_tray(tray: _Tray, box: BoardBox) -> str:
    if not box.nickname:
        return _card_and_chip(tray, box)
    size = min(15, 0.95 * tray.width / text_width(box.nickname), tray.height / 4)
    x, y = tray.x + tray.width / 2, tray.y + tray.height - 0.45 * size
    above = _card_and_chip(tray._replace(height=tray.height - 1.05 * size), box)
    return above + text(box.nickname, x, y, size, font_style="italic")


def _card_and_chip(tray: _Tray, box: BoardBox) -> str:
    x, y = tray.x + tray.width / 2, tray.y + tray.height / 2
    if not box.stake:
        scale = min(0.8 * tray.width / CARD_WIDTH, 0.86 * tray.height / CARD_HEIGHT)
        left, top = x - scale * CARD_WIDTH / 2, y - scale * CARD_HEIGHT / 2
        return placed(card(box.card, box.corner), left, top, scale)
    if tray.height > 1.3 * tray.width:
        scale, radius = min(0.8 * tray.width / CARD_WIDTH, 0.62 * tray.height / CARD_HEIGHT), 17.0
        top = y - (scale * CARD_HEIGHT + 2 * radius + 5) / 2
        face = placed(card(box.card, box.corner), x - scale * CARD_WIDTH / 2, top, scale)
        return face + _chip(box.stake, x, top + scale * CARD_HEIGHT + radius + 5, radius)
    scale = min(0.86 * tray.height / CARD_HEIGHT, 0.52 * tray.width / CARD_WIDTH)
    radius = min(20, 0.19 * tray.width)
    space = min(14, (tray.width - scale * CARD_WIDTH - 2 * radius) / 3)
    left = x - (scale * CARD_WIDTH + space + 2 * radius) / 2
    face = placed(card(box.card, box.corner), left, y - scale * CARD_HEIGHT / 2, scale)
    return face + _chip(box.stake, left + scale * CARD_WIDTH + space + radius, y, radius)


def _large_tray(tray: _Tray, box: BoardBox, points: float) -> str:
    size = min(25, tray.width / (7 if box.card == KITTY else 10.5), tray.height / 10)
    title = capitalised(box.nickname if box.card == YELLOW_DWARF else "") or box.name
    longest = max(text_width(title), 0.85 * text_width(box.label))
    held = min((tray.width - 2.2 * size) / longest, tray.height / 7)
    letters = min(max(size, points * _UNITS_A_POINT), held)
    scale = min((0.9 * tray.height - 2.9 * letters) / CARD_HEIGHT, 0.66 * tray.width / CARD_WIDTH)
    x = tray.x + tray.width / 2
    top = tray.y + (tray.height - scale * CARD_HEIGHT - 2.7 * letters) / 2
    bottom = top + scale * CARD_HEIGHT
    inset = 0.62 * size + 4
    corners = "".join(
        pip(box.card[-1], tray.x + across, tray.y + down, 0.6 * size)
        for across in (inset, tray.width - inset)
        for down in (inset, tray.height - inset)
        if box.card != KITTY
    )
    return (
        corners
        + placed(card(box.card, box.corner), x - scale * CARD_WIDTH / 2, top, scale)
        + _chip(
            box.stake,
            x + scale * CARD_WIDTH / 2 + 0.3 * size,
            bottom - size,
            0.8 * size + 5 * scale,
        )
        + text(title, x, bottom + 0.65 * size + letters, letters, font_weight="bold")
        + text(
            box.label, x, bottom + 0.65 * size + 2 * letters, 0.85 * letters, font_style="italic"
        )
    )


def card_row(row: CardRow, room: float | None = None) -> str:
    """On as many lines as it takes, if it is wide or has only so much `room`."""
    width = room or (_WIDE_ROW if row.wide else _NARROW_ROW)
    most = min(_MOST_IN_A_GROUP, int((width - _GAP) // _STEP)) if room else _MOST_IN_A_GROUP
    lines: list[list[CardGroup]] = [[]]
    for group in (piece for each in row.groups for piece in _pieces(each, most)):
        if (room or row.wide) and lines[-1] and _length([*lines[-1], group]) > width - _GAP:
            lines.append([])
        lines[-1].append(group)
    width = max(width, max(map(_length, lines)) + _GAP)
    parts = []
    for number, groups in enumerate(lines):
        left = (width - _length(groups)) / 2
        for group in groups:
            more = group is not lines[-1][-1]
            parts.append(placed(_card_group(group, arrow=more), left, number * _LINE))
            left += _length([group]) + _GAP
    return picture("".join(parts), width, len(lines) * _LINE, row.description)


def _pieces(group: CardGroup, most: int) -> Iterator[CardGroup]:
    """A group too long for a line, in parts."""
    for start in range(0, max(1, len(group.cards)), most):
        below = "" if start else group.below
        yield CardGroup(group.cards[start : start + most], group.above, below)


def _cards_width(group: CardGroup) -> float:
    return max(1, len(group.cards)) * _STEP - 3


def _length(groups: Sequence[CardGroup]) -> float:
    """Words may reach into the gaps, but not as far as their neighbours."""
    return sum(
        max(_cards_width(each) + _GAP, LABEL_SIZE * max(map(text_width, (each.above, each.below))))
        for each in groups
    ) - _GAP  # fmt: skip


def _card_group(group: CardGroup, *, arrow: bool) -> str:
    width, height, span = _SCALE * CARD_WIDTH, _SCALE * CARD_HEIGHT, _length([group])
    inset = (span - _cards_width(group)) / 2
    parts = [
        placed(card(name, index), inset + at * _STEP, _TOP, _SCALE)
        for at, (name, index) in enumerate(group.cards)
    ]
    if not group.cards:
        outline = {"fill": "none", "stroke": GREY, "stroke_dasharray": "4 3"}
        parts.append(tag("rect", x=inset, y=_TOP, width=width, height=height, rx=4, **outline))
        cross = f"M{span / 2 - 8} {_TOP + height / 2 - 8}l16 16m0-16l-16 16"
        parts.append(tag("path", d=cross, stroke=GREY, stroke_width=1.6))
    parts.append(text(group.above, span / 2, 14, LABEL_SIZE, font_weight="bold", fill=GREEN))
    parts.append(text(group.below, span / 2, _TOP + height + 16, LABEL_SIZE, font_style="italic"))
    if arrow:
        chevron = f"M{span + _GAP / 2 - 3} {_TOP + height / 2 - 6}l6 6l-6 6"
        parts.append(tag("path", d=chevron, fill="none", stroke=GREEN, stroke_width=2))
    return "".join(parts)
