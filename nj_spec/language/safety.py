"""Users' text on display: it must not act on what shows it."""

import re

# Controls, bidirectional overrides, lone surrogates and non-characters.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("\r\n|[\t\n\r\x0b\x0c\x85\u2028\u2029]")


def inert(text: str) -> str:
    """The text on one line, with control characters spelt out (`\\x1b`) rather than obeyed."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", text))
