"""Users' text on display: it must not act on what shows it."""

import re

# Controls, bidirectional overrides, lone surrogates and non-characters.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("\r\n|[\t\n\r\x0b\x0c\x85\u2028\u2029]")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
LEFT_TO_RIGHT = "\u200e"


def apart(text: str) -> str:
    """Hebrew or Arabic between two unseen marks, or it would draw in the numbers beside it."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return text
    return LEFT_TO_RIGHT + text.strip(LEFT_TO_RIGHT) + LEFT_TO_RIGHT


def inert(text: str) -> str:
    """The text on one line, with control characters spelt out (`\\x1b`) rather than obeyed."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", text))
