import re

import pytest

import nj_spec
from nj_spec.documents.blocks import Span
from nj_spec.documents.event.kit import kit
from nj_spec.language import speak
from nj_spec.output.text import flowed, to_text

DOCUMENT = kit(nj_spec.load("dujardin+value-scoring"), speak("fr"))


@pytest.mark.parametrize("width", range(44, 100, 5))
def test_lines_fit_and_french_punctuation_stays_with_its_word(width):
    lines = to_text(DOCUMENT, width).splitlines()
    assert max(map(len, lines)) == width
    assert not [line for line in lines if re.search(r"^\s*[:;!?»]|«\s*$", line)]


@pytest.mark.parametrize(
    ("width", "lines"),
    [
        (60, ["Write in the file play.stops: [7D, 10D, JC, QS, KH]."]),
        (40, ["Write in the file", "play.stops: [7D, 10D, JC, QS, KH]."]),
        (33, ["Write in the file play.stops:", "[7D, 10D, JC, QS, KH]."]),
    ],
)
def test_code_is_broken_only_if_no_line_can_hold_it(width, lines):
    text = (
        Span("Write in the file "),
        Span("play.stops: [7D, 10D, JC, QS, KH]", "code"),
        Span("."),
    )
    assert flowed(text, "en", width, lead="", colour=False, encoding="utf-8").splitlines() == lines


def test_colour_changes_nothing_else():
    coloured = to_text(DOCUMENT, colour=True)
    assert "\x1b[" in coloured
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == to_text(DOCUMENT)
