"""Reads wishes as people type them: `30..40`, `..5%`, `0,5..1,5`, `<=3`, or a pair of numbers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from math import ceil, inf, isnan
from numbers import Real

from nj_spec.files.yaml.spelling import closest, fold, plain, unaccented
from nj_spec.files.yaml.vocabulary import pattern
from nj_spec.language import LANGUAGES, Phrase, speak
from nj_spec.problems import InputError, Problem, brief, refusal
from nj_spec.rules.resolved import DEFAULTS, Rules
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.metrics.house import PaymentTimes, counted_payments
from nj_spec.simulation.metrics.labels import metric_label, payment_titles
from nj_spec.tuning.wishes import Wish

Range = str | int | Sequence[float | None]
Want = str | Iterable[str] | Mapping[str, Range]
Bounds = tuple[float | None, float | None]

_NUMBER = r"[-+]?(?:\d{1,9}(?:[.,]\d{1,9})?|[.,]\d{1,9})(?: ?%)?"
_WISH = re.compile(r"(?s)([^=<>≤≥]*)=?(.*)")
"""`METRIC=RANGE`, or `METRIC<=N`. Any text matches."""
_COMMON = (
    *("minutes_per_game", "rounds_per_game", "opener_edge"),
    *("grand_operas_per_game", "early_ruin_rate", "lead_changes"),
)


def _asked(want: Want) -> Iterable[tuple[str, Range]]:
    if isinstance(want, Mapping):
        return want.items()
    texts = want if isinstance(want, Iterable) and not isinstance(want, str) else [want or ""]
    found = (_WISH.match(str(text)) for text in texts if text)
    return [(each[1].strip(), each[2].strip()) for each in found if each]


def read_wishes(
    want: Want, metrics: Mapping[int, Mapping[str, Metric]], rules: Rules = DEFAULTS
) -> tuple[Wish, ...]:
    """`metrics` are those of each table size. Two ranges for one metric must both hold."""
    known = {name: metric for table in metrics.values() for name, metric in table.items()}
    wishes: dict[str, Wish] = {}
    for word, asked in _asked(want):
        name = _metric_named(str(word), _spellings(known, rules))
        low, high = _bounds(name, known[name], asked)
        sizes = tuple(size for size, table in metrics.items() if name in table)
        wish = _possible(Wish(name, low, high, sizes, known[name]))
        wishes[name] = _both(wishes.get(name, wish), wish)
    if not wishes:
        raise refusal("no-wish")
    return tuple(wishes.values())


def _both(one: Wish, other: Wish) -> Wish:
    low = max((n for n in (one.low, other.low) if n is not None), default=None)
    high = min((n for n in (one.high, other.high) if n is not None), default=None)
    return _possible(replace(one, low=low, high=high), Phrase("problems.hint.two-ranges"))


def _spellings(metrics: Mapping[str, Metric], rules: Rules) -> dict[str, str]:
    """Each way to name a metric: its key, a few plain words, its label, or a payment's title."""
    spellings = {}
    for language in map(speak, LANGUAGES):
        titles = payment_titles(language, rules)
        for name, metric in metrics.items():
            spellings[metric_label(language, metric, titles, name)] = name
            if language.has(key := f"tune.called.{name}"):
                spellings |= dict.fromkeys(language.say(key).split("|"), name)
    payments = enumerate(counted_payments(rules))
    spellings |= {each.note: PaymentTimes(at, at).name for at, each in payments}
    return spellings | {name: name for name in metrics}


def _metric_named(word: str, spellings: Mapping[str, str]) -> str:
    for form in (fold, _bare):
        if found := {form(each): name for each, name in spellings.items()}.get(form(word)):
            return found
    if numbered := re.fullmatch(r"(seat|bot|payment)_\d+_\w+_(?:rate|round)", word):
        raise refusal(
            "unknown-metric", hint=Phrase(f"problems.hint.no-such-{numbered[1]}"), word=word
        )
    # People leave out a name's tail more often than they misspell it.
    partly = [
        each for each in spellings if len(fold(word)) > 3 and fold(each).startswith(fold(word))
    ]
    meant = min(partly, key=len, default=None) or closest(word, spellings)
    hint = Phrase("problems.hint.meant", {"word": meant}) if meant else None
    notes = tuple(Phrase(f"tune.explained.{name}") for name in _COMMON)
    raise InputError(
        [Problem("unknown-metric", None, {"word": brief(word)}, hint=hint, notes=notes)]
    )


def _bare(words: str) -> str:
    """With no article, so that `la durée d'une partie` is `durée partie`."""
    parts = re.findall(r"[^\W_]+", unaccented(words[:200]))
    small = {word for code in LANGUAGES for word in speak(code).say("tune.small-words").split()}
    return " ".join(part.removesuffix("s") for part in parts if part not in small) or fold(words)


def _bounds(name: str, metric: Metric, asked: Range) -> Bounds:
    bounds = _typed(str(asked), metric) if isinstance(asked, str | int) else _given(asked)
    if bounds is None or bounds == (None, None):
        raise refusal("bad-range", metric=name, text=brief(str(asked)))
    if isinstance(asked, str) and "%" in asked and not metric.is_share:
        raise refusal("not-a-share", metric=name)
    return bounds


def _given(asked: object) -> Bounds | None:
    if not isinstance(asked, list | tuple) or len(asked) != 2:
        return None
    if any(n is not None and (not isinstance(n, Real) or isnan(n)) for n in asked):
        return None
    low, high = asked
    if low == inf or high == -inf:
        return None
    return (
        None if low in (None, -inf) else float(low),
        None if high in (None, inf) else float(high),
    )


def _typed(asked: str, metric: Metric) -> Bounds | None:
    text = unaccented(plain(asked[:200])).replace("≤", "<").replace("≥", ">")
    if metric.unit == "minutes":
        text = re.sub(rf" ?{pattern('unit.minutes')}\b", "", text)
    ends: tuple[str | None, str | None]
    if found := re.fullmatch(rf"([<>])=? ?({_NUMBER})", text):
        ends = (None, found[2]) if found[1] == "<" else (found[2], None)
    elif found := re.fullmatch(rf"(?:±|\+/?-) ?(?![-+])({_NUMBER})", text):
        ends = f"-{found[1]}", found[1]
    elif found := (
        re.fullmatch(rf"({_NUMBER})? ?\.\.\.? ?({_NUMBER})?", text)
        or re.fullmatch(rf"({_NUMBER}) ?(?:-|{pattern('to')}) ?({_NUMBER})", text)
    ):
        ends = found[1], found[2]
    elif metric.is_whole and re.fullmatch("[0-9]{1,9}", text):
        ends = text, text  # only a whole number can be hit exactly
    else:
        return None
    low, high = ends
    # In `20..30%` the sign stands for both.
    return _number(low, "%" in text), _number(high, "%" in (high or ""))


def _number(text: str | None, percent: bool) -> float | None:
    if text is None:
        return None
    return float(Decimal(text.rstrip("% ").replace(",", ".")) / (100 if percent else 1))


def _possible(wish: Wish, hint: Phrase | None = None) -> Wish:
    low, high, metric = wish.low, wish.high, wish.metric
    if low is not None and high is not None and (ceil(low) if metric.is_whole else low) > high:
        hint = Phrase("problems.hint.whole-rounds") if low <= high else hint
        blanks = {"metric": wish.name, "low": low, "high": high}
        raise InputError([Problem("empty-range", None, blanks, hint=hint)])
    # An edge can pass 100%, but whoever writes 10 means 10%.
    most = {"share": 1, "edge": 2}.get(metric.unit, inf)
    if beyond := [n for n in (low, high) if n is not None and abs(n) > most]:
        raise refusal("share-over-one", metric=wish.name, n=beyond[0], percent=100 * beyond[0])
    if high is not None and high < wish.least:
        raise refusal("range-too-low", metric=wish.name, least=wish.least)
    return wish
