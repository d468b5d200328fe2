"""Numbers and table sizes, in figures or in words, with or without their unit."""

import re
from functools import cache

from nj_spec.files.yaml.spelling import fold, plain, unaccented
from nj_spec.files.yaml.vocabulary import folded, meanings, pattern

_GROUPED = re.compile(r"[1-9]\d{0,2}([ _',.])\d{3}(?:\1\d{3})*")
_ONE_SEPARATOR = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])")


class AmbiguousNumberError(ValueError):
    """`1,000` is one in French and a thousand in English."""


def could_be_decimal(text: str) -> bool:
    """`12,500` is read as thousands, since no rule takes a fraction; but was that meant?"""
    return bool(_ONE_SEPARATOR.search(text))


def read_number(text: str, unit: str = "") -> int | None:
    """A whole number; None if the text is anything else."""
    if re.fullmatch(r"[0-9]{1,60}", text):
        return int(text)
    text = unaccented(plain(text[:1000])).replace("’", "'").replace("×", "x")
    if len(text) > 60:
        return None
    if unit == "minutes" and (time := _clock_time().fullmatch(text)):
        hours = read_number(time[1])
        return None if hours is None else 60 * hours + int(time[2] or 0)
    if unit == "times" and (named := meanings("times", text)):
        return int(named[0])
    text = _around(unit).sub("", text) if unit else text
    if re.fullmatch(r"[a-z][a-z -]*", text):
        return _in_words(text)
    sign, digits = (-1, text[1:]) if text.startswith("-") else (1, text.removeprefix("+"))
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", digits):
        raise AmbiguousNumberError(text)
    if _GROUPED.fullmatch(digits):
        digits = re.sub(r"\D", "", digits)
    whole = re.fullmatch(r"([0-9]+)(?:[.,]0*)?", digits)
    return sign * int(whole[1]) if whole else None


@cache
def _clock_time() -> re.Pattern[str]:
    minutes = pattern("unit.minutes")
    return re.compile(rf"(\d+|[a-z]+ ) ?{pattern('hours')} ?(\d\d)? ?{minutes}?")


@cache
def _around(unit: str) -> re.Pattern[str]:
    """What may stand before and after a number: `pour 3 joueurs`, `x2`, `60 jetons chacun`."""
    before = {"players": f"{pattern('for')} ", "times": f"{pattern('unit.times')} ?"}
    return re.compile(rf"^{before.get(unit, '(?!)')}|(?: ?(?<![a-z]){pattern(f'unit.{unit}')})+$")


def _in_words(text: str) -> int | None:
    if whole := meanings("number", fold(text)):
        return int(whole[0])
    thousands = rest = 0
    for word in re.findall("[a-z]+", text):
        named = meanings("number", word)
        if not named and word in folded("and") and thousands + rest:
            continue
        if not named:
            return None
        number, last_two = int(named[0]), rest % 100
        if number == 1000 and not thousands:
            thousands, rest = 1000 * (rest or 1), 0
        elif number == 100 and rest < 10:
            rest = 100 * (rest or 1)
        elif number == 20 and last_two == 4:
            rest += 76  # quatre-vingt
        elif 0 < number < _room_after(last_two):
            rest += number
        else:
            return None
    return thousands + rest


def _room_after(last_two: int) -> int:
    """The next word adds less than this: `soixante-douze` is a number, `deux trois` is not."""
    return {0: 100, 60: 20, 80: 20}.get(last_two, 0 if last_two % 10 else 10)


def read_sizes(text: str) -> list[int] | None:
    """Table sizes: `4`, `3-8`, `de 3 à 8`, `3, 4 ou 6`."""
    sizes: list[int] = []
    for part in [text] if re.fullmatch(r"\d\d?(?:-\d\d?)?", text) else _ranges(text):
        try:
            ends = [read_number(end) for end in part.split("-")]
        except AmbiguousNumberError:
            return None
        low, high = ends[0], ends[-1]
        if low is None or high is None or len(ends) > 2 or not 0 <= high - low <= 100:
            return None
        sizes += range(low, high + 1)
    return sizes


def _ranges(text: str) -> list[str]:
    text = _around("players").sub("", unaccented(plain(text[:1000]))[:200])
    text = re.sub(rf"^{pattern('from')} ", "", text)
    text = re.sub(rf"^{pattern('between')} (.*) {pattern('and')} ", r"\1-", text)
    text = re.sub(rf" ?(?:-+|\.\.+|(?<![a-z]){pattern('to')}(?![a-z])) ?", "-", text)
    return re.split(rf"(?:[,; ]|\b{pattern('or', 'and')}\b)+", text)
