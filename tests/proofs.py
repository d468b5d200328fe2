"""Reads a PDF as a printer reads proofs: for letters that collide, or that leave their place."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

_UNPRINTED_EDGE = 8
"""In points."""
_SQUARE = 24


class Glyph(NamedTuple):
    at: int
    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self):
        return (self.right - self.left) * (self.top - self.bottom)


def faults(pdf):
    """Each as its page, its kind and the words around it."""
    found = []
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        layer = page.get_textpage()
        text = "".join(chr(raw.FPDFText_GetUnicode(layer, n)) for n in range(layer.count_chars()))
        glyphs = [Glyph(at, *layer.get_charbox(at)) for at, c in enumerate(text) if c.isalnum()]
        kinds = {"overlap": _colliding, "clipped": _clipped, "struck": _struck}
        for kind, find in kinds.items():
            found += [
                (number, kind, text[max(0, g.at - 12) : g.at + 12]) for g in find(page, glyphs)
            ]
    return found


def _colliding(page, glyphs):
    squares = defaultdict(list)
    for one in glyphs:
        across = range(int(one.left // _SQUARE), int(one.right // _SQUARE) + 1)
        for square in product(
            across, range(int(one.bottom // _SQUARE), int(one.top // _SQUARE) + 1)
        ):
            for other in squares[square]:
                width = min(one.right, other.right) - max(one.left, other.left)
                # The letters of a ligature share a box, and an italic leans over its neighbour.
                if width > 0 and one.at - other.at > 2:
                    height = min(one.top, other.top) - max(one.bottom, other.bottom)
                    if width * height > 0.15 * min(one.area, other.area):
                        yield one
            squares[square].append(one)


def _clipped(page, glyphs):
    width, height = (side - _UNPRINTED_EDGE for side in page.get_size())
    for glyph in glyphs:
        if (
            min(glyph.left, glyph.bottom) < _UNPRINTED_EDGE
            or glyph.right > width
            or glyph.top > height
        ):
            yield glyph


def _struck(page, glyphs):
    """By an upright line of a grid, as when a heading is wider than its column."""
    paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    for left, bottom, right, top in {path.get_bounds() for path in paths}:
        if right - left < 3 and top - bottom > 15:
            x = (left + right) / 2
            yield from (
                g for g in glyphs if g.left < x < g.right and bottom < g.bottom < g.top < top
            )
