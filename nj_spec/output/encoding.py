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
    """The name of a codec error handler: `D♠` comes out as `D-pique`, and `é` as `e`."""
    suits = {symbol: "-" + speak(lang).say(f"words.suit.{s}") for s, symbol in SYMBOLS.items()}

    def stand_in(char: str) -> str:
        words = suits.get(char, char)
        bare = unicodedata.normalize("NFKD", "".join(_STAND_INS.get(c, c) for c in words))
        kept = bare.encode("ascii", "ignore").decode()
        return kept or ("" if unicodedata.combining(char) else "?")

    def handle(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(map(stand_in, error.object[error.start : error.end])), error.end

    codecs.register_error(f"nj-spec-{lang}", handle)
    return f"nj-spec-{lang}"
