"""The rules on which variants differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import EntryTable
from nj_spec.rules.variant import Origin, Variant


@dataclass(frozen=True)
class Difference:
    """One rule, with its value and origin in each variant compared."""

    rule: str
    values: tuple[Any, ...]
    origins: tuple[Origin, ...]
    entries: tuple[Any, ...]
    """For a table, the entries that differ."""
    moot: str | None
    """Why it cannot change a game, if that is so."""
    deliberate: bool = False
    """One of the variants changed it from the game that it builds on."""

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
        }


def differences(variants: Sequence[Variant]) -> tuple[Difference, ...]:
    found = []
    changed = {key for variant in variants for key in variant.house_rules}
    for key, rule in RULES.items():
        values = tuple(variant.rules.whole(key) for variant in variants)
        if len(set(values)) == 1:
            continue
        entries = rule.kind.differing(*values) if isinstance(rule.kind, EntryTable) else ()
        origins = tuple(_origin(variant, key, entries) for variant in variants)
        reasons = [rule.moot_between(a.rules, b.rules) for a, b in opposed(key, variants)]
        moot = reasons[0] if all(reasons) else None
        found.append(Difference(key, values, origins, entries, moot, key in changed))
    return tuple(found)


def opposed(key: str, variants: Sequence[Variant]) -> list[tuple[Variant, Variant]]:
    """Each variant with one that differs from it on this rule: as many pairs as variants."""
    first, *rest = variants
    unlike = [each for each in rest if each.rules.whole(key) != first.rules.whole(key)]
    alike = [each for each in rest if each.rules.whole(key) == first.rules.whole(key)]
    return [*((first, each) for each in unlike), *((each, unlike[0]) for each in alike)]


def _origin(variant: Variant, key: str, entries: Sequence[Any]) -> Origin:
    origins = [variant.origin(key, entry) for entry in entries or (None,)]
    table = variant.rules[key]
    if RULES[key].kind.is_inventory and all(entry not in table for entry in entries):
        # A source that gives its whole board does say that there is no other box.
        given = [variant.origin(key, entry) for entry in table]
        origins += given if all(origin.kind != "default" for origin in given) else []
    return next((origin for origin in origins if origin.kind != "default"), Origin())
