"""A link as a QR code."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from nj_spec.documents.blocks import Code
from nj_spec.output.svg import picture, tag

_QUIET = 4
"""The white border that a reader needs, in modules."""
_MODULE_MM = 0.38
"""What a home printer keeps sharp, and a phone resolves."""
_SMALLEST_MM = 17


class Drawn(NamedTuple):
    svg: str
    millimetres: float


@lru_cache(maxsize=4)
def qr_code(code: Code) -> Drawn:
    import segno

    if not code.address:
        return Drawn("", 0)
    made = segno.make_qr(code.address, error="l", encoding="utf-8")
    rows, path = list(made.matrix_iter(border=_QUIET)), ""
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            path += f"M{x} {y}h{length}v1h-{length}z" if dark else ""
            x += length
    side = len(rows)
    squares = tag("rect", width=side, height=side, fill="#fff") + tag("path", d=path, fill="#000")
    size = max(_SMALLEST_MM, round(side * _MODULE_MM, 1))
    return Drawn(picture(squares, side, side, code.caption), size)
