"""Stand-ins for what a console cannot show."""

import codecs
import unicodedata

from nj_spec.cards import SYMBOLS
from nj_spec.language import speak

_STAND_INS = {
    **dict.fromkeys("«»“”", '"'),
    **dict.fromkeys("−–—─·•", "-"),
    "’": "'",
    "œ": "oe",
    "Œ": "OE",
    "→": "->",
    "×": "x",
    "°": "(o)",
    "★": ">>",
    "æ": "ae",
    "Æ": "AE",
    "━": "=",
}


def error_handler(lang: str) -> str:
    """A codec error handler's name. `D♠` comes out as `D-pique`, `♠` as `pique`, and `é` as `e`."""
    suits = {symbol: speak(lang).say(f"words.suit.{s}") for s, symbol in SYMBOLS.items()}

    def stand_in(text: str, at: int) -> str:
        char = words = text[at]
        if char in suits:
            before, after = text[max(0, at - 1) : at], text[at + 1 : at + 2]
            words = (
                "-" * (before.isalnum() or before in suits) + suits[char] + "-" * after.isalnum()
            )
        bare = unicodedata.normalize("NFKD", "".join(_STAND_INS.get(c, c) for c in words))
        kept = bare.encode("ascii", "ignore").decode()
        return kept or ("" if unicodedata.category(char) in ("Mn", "Cf") else "?")

    def handle(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(
            stand_in(error.object, at) for at in range(error.start, error.end)
        ), error.end

    codecs.register_error(f"nj-spec-{lang}", handle)
    return f"nj-spec-{lang}"
