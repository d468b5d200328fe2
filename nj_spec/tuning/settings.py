"""What a search can set: a rule, or the amount of one payment, which goes by that payment's key."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import TableSizes
from nj_spec.rules.own_payments import CHIPS
from nj_spec.rules.payments import OWN
from nj_spec.rules.resolved import Rules
from nj_spec.rules.rule import Rule

SIZES = [key for key, rule in RULES.items() if isinstance(rule.kind, TableSizes)]
PLAYED = tuple(key for key, rule in RULES.items() if not rule.manners and key not in (*SIZES, OWN))
USUAL = tuple(key for key in PLAYED if not RULES[key].only_if_named)


def amounts(rules: Rules) -> dict[str, int]:
    """Of the payments that name a number."""
    return {
        p.key: p.chips for p in rules.all_payments if p.rule == OWN and isinstance(p.chips, int)
    }


def declared(key: str) -> Rule:
    return RULES.get(key) or _AMOUNT


_AMOUNT = Rule(OWN, CHIPS, None)


def value_of(rules: Rules, key: str) -> Any:
    return rules.whole(key) if key in RULES else rules.payment(key).chips


def worth_trying(rules: Rules, key: str) -> list[Any]:
    if key in RULES:
        return RULES[key].worth_trying(rules)
    chips = value_of(rules, key)
    return sorted({1, max(1, chips // 2), min(2 * chips, CHIPS.high), min(4 * chips, CHIPS.high)})


def with_settings(rules: Rules, values: Mapping[str, Any]) -> Rules:
    whole = {key: value for key, value in values.items() if key in RULES}
    if chips := {rules.payment(key).note: n for key, n in values.items() if key not in RULES}:
        whole[OWN] = {t: replace(p, chips=chips.get(t, p.chips)) for t, p in rules.payments.items()}
    return rules.changed(whole)
