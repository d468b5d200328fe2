"""Estimates in words, with no more digits than their intervals can support."""

from math import inf

from nj_spec.analysis.estimates import Estimate
from nj_spec.analysis.series import Conditions
from nj_spec.language import Language
from nj_spec.rules.declarations import Rules


def figure(
    language: Language, estimate: Estimate, *, share: bool, signed: bool = False
) -> tuple[str, str]:
    """The value and its interval. A difference of shares is in percentage points."""
    scale = 100 if share else 1
    width = scale * (estimate.high - estimate.low)
    whole = not share and all(n == inf or n == int(n) for n in vars(estimate).values())
    decimals = 0 if whole or not width or (width >= 10 and not share) else 1
    # Nor so few that the interval closes up, or that something reads as nothing.
    finest = min((abs(scale * n) for n in vars(estimate).values() if n), default=inf)
    while width and not whole and decimals < 5 and min(width / 4, 2 * finest) < 10**-decimals:
        decimals += 1

    def number(value: float) -> str:
        if abs(value) == inf:
            return "?"
        return language.number(scale * value, decimals, signed=signed)

    unit = "report.points" if share and signed else "report.percent" if share else "report.bare"
    value = language.say(unit, n=number(estimate.value))
    if not width and (share or signed or not whole):
        return value, language.say("report.exact")
    return value, language.say(
        "report.interval", low=number(estimate.low), high=number(estimate.high)
    )


def with_interval(language: Language, estimate: Estimate, *, share: bool) -> str:
    return "{} ({})".format(*figure(language, estimate, share=share))


def conditions_text(language: Language, conditions: Conditions, *rules: Rules) -> str:
    bots = conditions.team_names
    forget = 100.0 * conditions.forget
    text = language.say(
        "report.conditions", bots=bots, n=len(bots), forget=forget, seed=str(conditions.seed)
    )
    if any(each.game_minutes for each in rules):
        text += " " + language.say("report.minutes", n=conditions.minutes_per_round)
    return text
