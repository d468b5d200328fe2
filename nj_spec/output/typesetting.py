"""How a document is to be printed: its paper, its type and its ink."""

from dataclasses import dataclass
from typing import Literal

from nj_spec.problems import any_of, bad_option, check_range

Paper = Literal["a4", "letter"]
Font = Literal["serif", "sans"]

FAMILIES = {"serif": "Libertinus Serif", "sans": "Atkinson Hyperlegible Next"}
SMALLEST, USUAL, LARGE, LARGEST = 8, 10, 16, 36
"""In points."""
POINT = 25.4 / 72
WIDTH, SIDEWAYS_WIDTH = 186, 255
"""What a line has on either paper, in millimetres."""
_LARGEST_IN_COLUMNS = 13


@dataclass(frozen=True)
class Layout:
    paper: Paper = "a4"
    size: float | None = None
    """Without one, each part takes the largest that fits its page."""
    font: Font = "serif"
    low_ink: bool = False

    def __post_init__(self) -> None:
        if self.paper not in ("a4", "letter"):
            raise ValueError(f"unknown paper {self.paper!r}: use 'a4' or 'letter'")
        check_range("size", self.size, SMALLEST, LARGEST)
        if self.font not in FAMILIES:
            raise bad_option("font", self.font, any_of(FAMILIES))

    @property
    def points(self) -> float:
        return self.size or USUAL

    @property
    def large(self) -> bool:
        """Too large for two columns."""
        return self.points > _LARGEST_IN_COLUMNS


def size_asked(size: float | None, large: bool) -> float | None:
    return LARGE if large and size is None else size
