"""Fits a sheet to one printed page of HTML: where its two halves part, and in what size of type.

A page without scripts cannot measure itself, and WebKit prints no CSS columns, so heights are
estimated here from the measures in `document.css`. All lengths are in millimetres.
"""

import re
from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from nj_spec.output.layout import Data
from nj_spec.output.typesetting import POINT

_SIZES = (11, 10.5, 10, 9.75, 9.5, 9.25, 9)
"""In points, the largest first."""
# A4 is the narrower paper and Letter the shorter, and a visitor's printer may hold either.
_WIDTH, _LETTER_HEIGHT, _A4_HEIGHT, _GUTTER = 188, 259, 277, 6
_TRIED = (*((points, _LETTER_HEIGHT) for points in _SIZES), (_SIZES[-1], _A4_HEIGHT))
_SAFETY = 0.975
_MEMO_INSET, _BADGE = 3, 7
_MEMO_SIZES = (13, 12.5, 12, 11.5, 11, 10.5, 10)
_MEMO_SIZES_ACROSS = {2: _MEMO_SIZES, 1: (*_MEMO_SIZES, 9.5, 9)}
_WIDER = {"serif": 1, "sans": 1.1}
_CHARACTER, _LEADING = 0.395, 1.16
"""The mean width of a letter and the height of a line, in ems."""
_VIEW = re.compile(r'viewBox="0 0 (\d+) (\d+)"')


class Fit(NamedTuple):
    points: float
    cut: int
    """The first block of the second half."""


def fit(page: Data, document: Data) -> Fit | None:
    """None for a sheet that no readable type brings down to one page."""
    blocks, size, wider = page["blocks"], document["size"], _WIDER[document["font"]]
    cuts = [at for at in range(1, len(blocks)) if blocks[at - 1]["kind"] != "heading"]
    for points, height in [(size, _A4_HEIGHT)] if size else _TRIED:
        em = points * POINT
        reached = list(
            accumulate(_block(each, (_WIDTH - _GUTTER) / 2 / wider, em) for each in blocks)
        )
        tallest, cut = min((max(reached[at - 1], reached[-1] - reached[at - 1]), at) for at in cuts)
        if _surroundings(page, em, _WIDTH / wider) + tallest <= _SAFETY * height:
            return Fit(points, cut)
    return None


class MemoFit(NamedTuple):
    points: float
    across: int
    copies: int
    """On a page."""


def fit_memo(page: Data, document: Data) -> MemoFit:
    """Four to a page, or else two, or else one that runs on."""
    size, wider = document["size"], _WIDER[document["font"]]
    half = (_LETTER_HEIGHT - _BADGE * bool(page["badge"])) / 2
    for across in (1,) if document["large"] else (2, 1):
        for points in [size] if size else _MEMO_SIZES_ACROSS[across]:
            em, width = points * POINT, (_WIDTH / across - 2 * _MEMO_INSET) / wider
            title = _text([{"text": page["title"]}], width - 3.2 * em, 1.25 * em) + 1.6 * em
            height = title + sum(_block(each, width, em) for each in page["blocks"])
            height += sum(_text(text, width, em) for text in page["footer"])
            if height <= _SAFETY * (half - 2 * _MEMO_INSET):
                return MemoFit(points, across, 2 * across)
    return MemoFit(size or 12, 1, 1)


def _text(spans: Sequence[Data], width: float, em: float) -> float:
    letters = sum(len(span["text"]) for span in spans)
    # Each line loses about half a word at its end.
    return ceil(letters / (width / (_CHARACTER * em) - 3)) * _LEADING * em


def _drawing(svg: str, width: float) -> float:
    found = _VIEW.search(svg)
    return width * int(found[2]) / int(found[1]) if found else 0


def _block(block: Data, width: float, em: float) -> float:
    match block["kind"], block.get("role"):
        case "heading", _:
            return 1.65 * em
        case "paragraph", "lead":
            return _text(block["text"], width, 1.1 * em) + 0.3 * em
        case "paragraph", "example" | "house" | "warning":
            return _text(block["text"], width - 1.2 * em, em) + 1.2 * em
        case "paragraph", _:
            return _text(block["text"], width, em) + 0.5 * em
        case "items", "options":
            lines = (_text(text, width - 2.3 * em, em) + 0.18 * em for text in block["lines"])
            return sum(lines) + 0.9 * em
        case "items", role:
            inset = (1.3 if role == "steps" else 1) * em
            lines = (_text(text, width - inset, em) + 0.18 * em for text in block["lines"])
            return sum(lines) + 0.35 * em
        case "table", _:
            return (1.45 * (len(block["rows"]) + 1) + 0.4) * em
        case "cards", _:
            inner = width - 1.2 * em
            return _drawing(block["svg"], inner) + _text(block["text"], inner, em) + 1.6 * em
    return _drawing(block["svg"], width) + 0.5 * em


def _surroundings(page: Data, em: float, width: float) -> float:
    """The header, what stands under it across the page, and the footer."""
    code = page["code"]["size"] if page["code"] else 0
    beside = width - 5.9 * em - (code + 7.5 * em) * bool(page["code"])
    small = [each for each in page["opening"] if each["role"] == "small"]
    title_em = (1.6 if len(page["title"]) > 42 else 2.4) * em
    title = _text([{"text": page["title"]}], beside, 1.15 * title_em) * 0.79
    heading = 1.05 * em + title + sum(_text(each["text"], beside, em) for each in small)
    across = sum(_block(each, width, em) for each in page["opening"] if each not in small)
    footer = _text([span for text in page["footer"] for span in text], width - 4 * em, 0.8 * em)
    badge = _BADGE * bool(page["badge"])
    return max(heading, 4.8 * em, code) + 1.2 * em + across + footer + 0.7 * em + badge
