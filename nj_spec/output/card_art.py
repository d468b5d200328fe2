"""Playing cards and the dwarf, as vectors. Emblems are drawn in a square of 100."""

from nj_spec.cards import JOKERS, KITTY, YELLOW_DWARF, suit_of
from nj_spec.output.svg import GOLD, GREEN, INK, RED, picture, placed, tag, text

CARD_WIDTH, CARD_HEIGHT = 60, 84

_PIPS = {
    "D": "M50 0Q67 27 88 50Q67 73 50 100Q33 73 12 50Q33 27 50 0Z",
    "H": "M50 96C38 74 3 54 3 29C3 4 40-4 50 25C60-4 97 4 97 29C97 54 62 74 50 96Z",
    "S": "M50 0C62 22 95 38 95 60C95 82 64 86 54 68Q55 88 66 100H34Q45 88 46 68"
    "C36 86 5 82 5 60C5 38 38 22 50 0Z",
    "C": "M50 2C74 2 80 28 63 44C80 30 98 42 98 60C98 84 64 88 54 66Q55 88 66 100H34Q45 88 46 66"
    "C36 88 2 84 2 60C2 42 20 30 37 44C20 28 26 2 50 2Z",
    "": "M50 2L62 37H99L69 59L81 95L50 73L19 95L31 59L1 37H38Z",  # a joker's star
}


def _shape(path: str, fill: str) -> str:
    return tag("path", d=path, fill=fill)


def _disc(x: float, y: float, radius: float, fill: str) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill)


def _outlined(*shapes: str, width: float = 3) -> str:
    return tag("g", "".join(shapes), stroke=INK, stroke_width=width, stroke_linejoin="round")


def dwarf() -> str:
    skin = "#f6d3b0"
    return _outlined(
        _disc(24, 52, 6, skin),
        _disc(76, 52, 6, skin),
        _shape("M27 42H73V66H27Z", skin),
        _shape(
            "M26 50C19 74 37 88 50 98C63 88 81 74 74 50C70 61 60 62 50 60C40 62 30 61 26 50Z",
            "#fff",
        ),
        _shape("M43 70Q50 78 57 70Z", RED),
        _shape(
            "M50 60C42 57 38 66 29 66C35 74 47 72 50 65C53 72 65 74 71 66C62 66 58 57 50 60Z",
            "#fff",
        ),
        _disc(50, 57, 5.5, "#eda584"),
        _shape("M26 38C29 17 43 2 63 2C75 2 84 9 86 20C80 14 73 13 68 16C72 23 74 30 74 38Z", GOLD),
        _disc(87, 24, 5.5, GOLD),
        _shape("M24 35Q50 29 76 35Q81 40 76 45Q50 39 24 45Q19 40 24 35Z", GOLD),
        width=2.2,
    ) + "".join(_disc(x, 50.5, 2.3, INK) for x in (39.5, 60.5))


def _headwear(rank: str) -> str:
    """A crown, a tiara or a feathered cap; nothing for a plain card."""
    band = _shape("M16 70H84V82H16Z", "#fff")
    if rank == "K":
        points = (_disc(x, y, 6, GOLD) for x, y in ((6, 24), (50, 10), (94, 24)))
        return _outlined(_shape("M16 70L6 26L32 48L50 12L68 48L94 26L84 70Z", GOLD), band, *points)
    if rank == "Q":
        tiara = "M16 70L8 42Q24 60 28 30Q42 54 50 22Q58 54 72 30Q76 60 92 42L84 70Z"
        pearls = ((7, 38), (28, 26), (50, 18), (72, 26), (93, 38))
        return _outlined(_shape(tiara, GOLD), band, *(_disc(x, y, 5.5, "#fff") for x, y in pearls))
    if rank == "J":
        feather = _shape("M56 56C54 26 74 8 98 8C94 34 80 52 56 56Z", GOLD)
        return _outlined(
            feather, _shape("M16 70C-8 58 14 36 48 38C86 40 102 58 84 70Z", GREEN), band
        )
    return ""


def _jester() -> str:
    """His cap and bells."""
    return _outlined(
        _shape("M50 78H22C24 56 18 46 6 52C10 24 42 30 50 60Z", RED),
        _shape("M50 78H78C76 56 82 46 94 52C90 24 58 30 50 60Z", GREEN),
        _shape("M34 78C32 50 38 26 50 12C62 26 68 50 66 78Z", GOLD),
        _shape("M19 76H81V89H19Z", "#fff"),
        *(_disc(x, y, 6, GOLD) for x, y in ((7, 57), (50, 9), (93, 57))),
        width=2.4,
    )


def jar() -> str:
    """The kitty, in the room of a card."""
    chips = ((22, 70), (38, 70), (30, 57), (43, 54), (18, 53))
    return _outlined(
        _shape(
            "M14 16H46C46 22 56 24 56 34V74Q56 83 47 83H13Q4 83 4 74V34C4 24 14 22 14 16Z", "#fff"
        ),
        *(_disc(x, y, 7.5, GOLD) for x, y in chips),
        tag("rect", x=10, y=6, width=40, height=10, rx=3, fill=RED),
        width=1.4,
    )


def _colour(suit: str) -> str:
    return {"D": RED, "H": RED, "": GREEN}.get(suit, INK)


def pip(suit: str, x: float, y: float, size: float) -> str:
    """Centred on x and y."""
    shape = _shape(_PIPS[suit], _colour(suit))
    return placed(shape, x - size / 2, y - size / 2, size / 100)


def card(name: str, index: str) -> str:
    if name == KITTY:
        return jar()
    suit = suit_of(name)
    face = tag(
        "rect",
        width=CARD_WIDTH,
        height=CARD_HEIGHT,
        rx=6,
        fill="#fff",
        stroke=INK,
        stroke_width=1.2,
    )
    if name in JOKERS:
        word = text("JOKER", 30, 76, 13, fill=GREEN, font_weight="bold")
        return face + pip(suit, 12, 13, 16) + placed(_jester(), 7, 19, 0.46) + word
    face += text(index, 6, 20, 21, "start", fill=_colour(suit), font_weight="bold")
    face += pip(suit, 47, 13, 14)
    if name == YELLOW_DWARF:
        return face + placed(dwarf(), 2.5, 25, 0.55)
    if headwear := _headwear(name[:-1]):
        return face + placed(headwear, 12, 23, 0.36) + pip(suit, 30, 67, 22)
    return face + pip(suit, 30, 52, 33)


def emblem() -> str:
    """The dwarf in a medallion."""
    ring = _disc(60, 60, 58, GREEN) + tag(
        "circle", cx=60, cy=60, r=53, fill="none", stroke=GOLD, stroke_width=1.5
    )
    return picture(ring + placed(dwarf(), 17, 18, 0.86), 120, 120)
