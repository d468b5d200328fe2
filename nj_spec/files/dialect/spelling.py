"""Words, numbers and yes or no, as people write them in French and English."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

QUOTES = "\"'`´“”„‟‘’‚‛«»‹›″′"
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))

YES = {"true", "yes", "y", "on", "oui", "o", "vrai", "1"}
NO = {"false", "no", "n", "off", "non", "faux", "0"}
NOTHING = {"none", "aucun", "aucune", "rien", "sans", "neant", "no", "non", "never", "jamais"}
NO_LIMIT = NOTHING | {"nolimit", "unlimited", "illimite", "illimitee", "sanslimite", "pasdelimite"}

_COUNTING = (
    "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
)
_TENS = ("vingt trente quarante cinquante soixante", "twenty thirty forty fifty sixty")
_ROUND_NUMBERS = {
    70: "soixantedix seventy",
    80: "quatrevingt quatrevingts eighty",
    100: "cent hundred onehundred",
    200: "deuxcents twohundred",
    1000: "mille thousand",
}
NUMBER_WORDS = {
    **{word: n for words in _COUNTING for n, word in enumerate(words.split())},
    **{word: 10 * n for words in _TENS for n, word in enumerate(words.split(), 2)},
    "une": 1,
    "dixsept": 17,
    "dixhuit": 18,
    "dixneuf": 19,
    **{word: n for n, words in _ROUND_NUMBERS.items() for word in words.split()},
}
_UNITS = {
    "chips": "jetons?|chips?|points?|pts?",
    "cards": "cartes?|cards?",
    "players": "joueurs?|players?",
    "rounds": "manches?|rounds?",
    "minutes": "minutes?|mins?|mn",
    "times": "fois|times|x|×",
}
_GROUPED = re.compile(r"[1-9]\d{0,2}([ _',.])\d{3}(?:\1\d{3})*")


class AmbiguousNumberError(ValueError):
    """`1,000` is one in French and a thousand in English."""


@lru_cache(maxsize=1024)
def fold(word: str) -> str:
    """Letters and digits alone, with no case or accent: `Grand Opéra` matches `grand_opera`."""
    letters = unicodedata.normalize("NFKD", word[:200]).casefold().replace("œ", "oe")
    return "".join(char for char in letters if char.isalnum())


def plain(text: str) -> str:
    """A value without the quotes, spaces and dashes of a word processor."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(visible.translate(_DASHES).split()).strip(QUOTES + " ")


def closest(word: str, candidates: Iterable[str], cutoff: float = 0.7) -> str | None:
    from difflib import get_close_matches

    by_fold = {fold(candidate): candidate for candidate in candidates}
    close = get_close_matches(fold(word), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def read_flag(text: str) -> bool | None:
    word = fold(text)
    return True if word in YES else False if word in NO else None


def read_number(text: str, unit: str = "") -> int | None:
    """A whole number, with or without its unit; None if the text is anything else."""
    text = plain(text).lower().replace("’", "'")
    if len(text) > 60:
        return None
    if unit == "minutes" and (
        time := re.fullmatch(r"(\d+) ?h(?:eures?|ours?)? ?(\d\d)? ?(?:min|mn)?", text)
    ):
        return 60 * int(time[1]) + int(time[2] or 0)
    if unit:
        text = re.sub(rf" ?(?<![a-z])(?:{_UNITS[unit]})$", "", text)
        text = text.lstrip("x× ") if unit == "times" else text
    if re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)?", text):
        return NUMBER_WORDS.get(fold(text))
    sign, digits = (-1, text[1:]) if text.startswith("-") else (1, text.removeprefix("+"))
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", digits):
        raise AmbiguousNumberError(text)
    if _GROUPED.fullmatch(digits):
        digits = re.sub(r"\D", "", digits)
    whole = re.fullmatch(r"([0-9]+)(?:[.,]0*)?", digits)
    return sign * int(whole[1]) if whole else None


def read_sizes(text: str) -> list[int] | None:
    """Table sizes: `4`, `3-8`, `de 3 à 8`, `3, 4 ou 6`."""
    text = re.sub(r"^(?:de|from) | ?(?:joueurs?|players?)$", "", plain(text).lower())
    text = re.sub(
        r"^(?:entre|between) (.*) (?:et|and) ", r"\1-", unicodedata.normalize("NFC", text)
    )
    text = re.sub(r" ?(?:-+|\.\.+|…|(?<![a-z])(?:à|a|to)(?![a-z])) ?", "-", text[:200])
    sizes: list[int] = []
    for part in re.split(r"(?:[,; ]|\b(?:ou|or|et|and)\b)+", text):
        try:
            ends = [read_number(end) for end in part.split("-")]
        except AmbiguousNumberError:
            return None
        low, high = ends[0], ends[-1]
        if low is None or high is None or len(ends) > 2 or not 0 <= high - low <= 100:
            return None
        sizes += range(low, high + 1)
    return sizes
