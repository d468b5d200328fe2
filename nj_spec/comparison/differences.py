"""The rules on which variants differ."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from nj_spec.comparison.payments import PaymentDifference, payment_differences
from nj_spec.rules import checks
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import EntryTable
from nj_spec.rules.payments import OWN
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Origin, Variant

_BEYOND_THE_ENGINE = ("deal-too-large", "payment-box-missing", "payment-card-without-box")


@dataclass(frozen=True)
class Difference:
    """One rule, with its value and origin in each variant compared."""

    rule: str
    values: tuple[Any, ...]
    origins: tuple[Origin, ...] = field(repr=False)
    entries: tuple[Any, ...]
    """For a table, the entries that differ."""
    moot: str | None
    """Why it cannot change a game, if that is so."""
    deliberate: bool = False
    """One of the variants changed it from the game that it builds on."""
    payments: tuple[PaymentDifference, ...] = ()
    """For the rule of that name, those that differ."""

    @property
    def disagree(self) -> bool:
        """False if it comes only from a variant that does not set the rule."""
        spoken = {v for v, o in zip(self.values, self.origins, strict=True) if o.kind != "default"}
        return self.deliberate or len(spoken) > 1

    def as_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule,
            "values": [RULES[self.rule].kind.plain(value) for value in self.values],
            "origins": [origin.kind for origin in self.origins],
            "kind": "disagreement" if self.disagree else "silence",
            "moot": self.moot,
        } | ({self.rule: [each.as_json() for each in self.payments]} if self.payments else {})


def differences(variants: Sequence[Variant]) -> tuple[Difference, ...]:
    found = []
    changed = {key for variant in variants for key in variant.house_rules}
    for key, rule in RULES.items():
        values = tuple(variant.rules.whole(key) for variant in variants)
        payments = payment_differences([each.rules for each in variants]) if key == OWN else ()
        if len(set(values)) == 1 or (key == OWN and not payments):
            continue
        entries = rule.kind.differing(*values) if isinstance(rule.kind, EntryTable) else ()
        origins = tuple(
            _origin(variant, key, entries or [t for each in payments for t in each.titles[at]])
            for at, variant in enumerate(variants)
        )
        reasons = [rule.moot_between(a.rules, b.rules) for a, b in opposed(key, variants)]
        moot = reasons[0] if all(reasons) else None
        found.append(Difference(key, values, origins, entries, moot, key in changed, payments))
    return tuple(found)


def differ(key: str, one: Rules, other: Rules) -> bool:
    if one.whole(key) == other.whole(key):
        return False
    return key != OWN or bool(payment_differences((one, other)))


def borrowed(rules: Rules, key: str, value: Any, lender: Rules) -> Rules:
    """With that value, and whatever else of the lender's no round could be played without."""
    mixed = rules.changed({key: value})
    stuck = (each.code for each in checks.errors(mixed) if each.code in _BEYOND_THE_ENGINE)
    needed = {other for code in stuck for other in checks.CONFLICTS[code]} - {key}
    if not needed:
        return mixed
    # A board that comes with the payments must suit all of them, so both come whole.
    return mixed.changed({other: lender.whole(other) for other in (key, *needed)})


def opposed(key: str, variants: Sequence[Variant]) -> list[tuple[Variant, Variant]]:
    """Each variant with one that differs from it on this rule: as many pairs as variants."""
    first, *rest = variants
    unlike = [each for each in rest if differ(key, first.rules, each.rules)]
    alike = [each for each in rest if not differ(key, first.rules, each.rules)]
    return [*((first, each) for each in unlike), *((each, unlike[0]) for each in alike)]


def _origin(variant: Variant, key: str, entries: Sequence[Any]) -> Origin:
    origins = [variant.origin(key, entry) for entry in entries or (None,)]
    table = variant.rules[key]
    if RULES[key].kind.is_inventory and all(entry not in table for entry in entries):
        # A source that gives its whole board does say that there is no other box.
        given = [variant.origin(key, entry) for entry in table]
        origins += given if all(origin.kind != "default" for origin in given) else []
    return next((origin for origin in origins if origin.kind != "default"), Origin())
