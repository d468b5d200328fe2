"""Estimates in words, with no more digits than their intervals can support."""

from collections.abc import Sequence
from math import ceil, floor

from nj_spec.documents.blocks import Block, Line, Paragraph, line, words
from nj_spec.engine.seats import ROUND_CAP
from nj_spec.game.pace import Pace
from nj_spec.language import Language
from nj_spec.rules.resolved import Rules
from nj_spec.simulation.experiment import Conditions
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import Metric

_FINEST_POINT = 0.01
"""No share is worth telling more finely, unless it is itself that small."""


def figure(
    language: Language, estimate: Estimate, *, share: bool, signed: bool = False
) -> tuple[str, str]:
    """The value and its interval. A difference of shares is in percentage points."""
    scale = 100 if share else 1
    value, low, high = (scale * n for n in (estimate.value, estimate.low, estimate.high))
    whole = not share and all(n == int(n) for n in (value, low, high))
    width = high - low
    decimals = 0 if whole or not width or (width >= 10 and not share) else 1
    # Nor so few that the interval closes up, or that something reads as nothing.
    told = (low, high) if low < 0 < high and not share else (value, low, high)
    finest = min(max(width / 4, _FINEST_POINT * share), *(2 * abs(n) for n in told if n), 1)
    while width and not whole and decimals < 5 and finest < 10**-decimals:
        decimals += 1
    # The bounds are rounded outwards, so that they never claim more than was found.
    low = floor(round(low * 10**decimals, 6)) / 10**decimals
    high = ceil(round(high * 10**decimals, 6)) / 10**decimals

    def number(amount: float) -> str:
        all_or_nothing = share and amount in (0, 100)
        return language.number(amount, 0 if all_or_nothing else decimals, signed=signed)

    unit = "report.points" if share and signed else "report.percent" if share else "report.bare"
    shown = language.say(unit, n=number(value))
    if estimate.open_ended:
        return shown, language.say(
            "report.unknown" if signed else "report.at-least", low=number(low)
        )
    if not width and (share or signed or not whole):
        return shown, language.say("report.exact")
    return shown, language.say("report.interval", low=number(low), high=number(high))


def with_interval(language: Language, estimate: Estimate, *, share: bool) -> str:
    return "{} ({})".format(*figure(language, estimate, share=share))


def stacked(language: Language, estimate: Estimate, metric: Metric) -> list[Line]:
    """A cell: the value above its interval."""
    value, interval = figure(language, estimate, share=metric.is_share)
    return [words(value, "strong"), words(f"({interval})", "quiet")]


def doubts(
    language: Language, open_ended: Sequence[Metric], sides: Sequence[Rules], *, cut_short: bool
) -> list[Block]:
    """Why these figures have no upper bound, which more games would not give them."""
    causes = {
        "cut-short": cut_short and any(each.grows or each.percentile for each in open_ended),
        "runaway": any(
            rules.pots_run_away and each.unit in ("chips", "flow")
            for rules in sides
            for each in open_ended
        ),
    }
    told = (line(language, f"report.doubt.{key}", cap=ROUND_CAP) for key in causes if causes[key])
    return [Paragraph(text, "warning") for text in told]


def signed_figure(language: Language, estimate: Estimate, *, share: bool) -> Line:
    """A difference, in bold if it is surely not zero."""
    value, interval = figure(language, estimate, share=share, signed=True)
    is_clear = estimate.excludes(0) and not estimate.open_ended
    return words(f"{value} ({interval})", "strong" if is_clear else "")


def conditions_text(language: Language, conditions: Conditions, *, brief: bool = False) -> str:
    bots = conditions.team_names
    forget = 100.0 * conditions.forget
    text = language.say(
        "report.conditions", bots=bots, n=len(bots), forget=forget, seed=str(conditions.seed)
    )
    if brief and not conditions.pace.is_steady:
        return f"{text} {language.say('report.pace.brief')}"
    return f"{text} {_pace_text(language, conditions.pace)}"


def _pace_text(language: Language, pace: Pace) -> str:
    if pace.is_steady:
        return language.say("report.pace.steady", n=pace.minutes(pace.per_round))
    seconds = {"round": pace.per_round, "player": pace.per_player, "card": pace.per_card}
    return language.say("report.pace.estimated", **seconds)
