"""Words as people type them: in any case, with any accents, quotes and separators."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

QUOTES = "\"'`´“”„‟‘’‚‛«»‹›″′"
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


def unaccented(text: str) -> str:
    """In lower case too."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().replace("œ", "oe")
    return "".join(char for char in letters if unicodedata.category(char) != "Mn")


@lru_cache(maxsize=1024)
def fold(word: str) -> str:
    """Letters and digits alone, with no case or accent: `Grand Opéra` matches `grand_opera`."""
    return "".join(char for char in unaccented(word[:200]) if char.isalnum())


def name_key(name: str) -> str:
    """Two people whose names have the same one would be mixed up. An emoji tells them apart."""
    symbols = "".join(char for char in name if unicodedata.category(char) in ("So", "Sk"))
    return fold(name) + symbols or name


def plain(text: str) -> str:
    """A value without the quotes, spaces and dashes of a word processor."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(visible.translate(_DASHES).split()).strip(QUOTES + " ")


def closest(word: str, candidates: Iterable[str], cutoff: float = 0.7) -> str | None:
    from difflib import get_close_matches

    by_fold = {fold(candidate): candidate for candidate in candidates}
    close = get_close_matches(fold(word), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None
