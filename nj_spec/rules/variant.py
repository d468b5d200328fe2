"""A resolved variant: its rules, where each came from, and what its authors wrote about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from nj_spec.language import Text
from nj_spec.rules.declarations import DEFAULTS, Rules

Setting = tuple[str, Any]
"""A rule's key and, for one entry of a table, that entry's key (else None)."""


@dataclass(frozen=True)
class Origin:
    """Who decided a rule: a file in so many words, a file's reading of its source, or nobody."""

    kind: Literal["stated", "interpreted", "default"] = "default"
    file: str | None = None
    reading: Text | None = None


@dataclass(frozen=True)
class Source:
    title: Text
    url: str | None = None


@dataclass(frozen=True)
class Variant:
    """What `load` returns, and all that the sheet, the diff and the engine know."""

    name: Text
    rules: Rules = DEFAULTS
    description: Text | None = None
    sources: tuple[Source, ...] = ()
    notes: tuple[Text, ...] = ()
    origins: Mapping[Setting, Origin] = field(default_factory=dict, repr=False, hash=False)
    base: "Variant | None" = field(default=None, repr=False)
    """The game that this one extends."""

    @property
    def fingerprint(self) -> str:
        return self.rules.fingerprint

    def origin(self, key: str, entry: str | int | None = None) -> Origin:
        """Where a rule came from, or one entry of a table."""
        return self.origins.get((key, entry), Origin())

    @property
    def house_rules(self) -> list[str]:
        """The rules in which it departs from the game that it extends."""
        return self.rules.differences(self.base.rules) if self.base else []

    def with_rules(self, rules: Rules) -> "Variant":
        return replace(self, rules=rules)
