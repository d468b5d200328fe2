"""A resolved variant: its rules, where each came from, and what its authors wrote about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from nj_spec.language import Text, speak
from nj_spec.rules.declarations import RULES
from nj_spec.rules.resolved import DEFAULTS, Rules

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
    origins: Mapping[Setting, Origin] = field(default_factory=dict, hash=False)
    base: "Variant | None" = None
    """The game that this one is a change to. A whole game has none."""
    age: Text | None = None
    duration: Text | None = None
    options: "tuple[Variant, ...]" = ()
    """Each is this variant with one option taken, under that option's name, which may be empty."""
    instead: Mapping[str, Text] = field(default_factory=dict, hash=False)
    """By rule, a custom that is printed in place of its sentence, and never played."""

    def __repr__(self) -> str:
        return f"<Variant {self.name.en!r}, fingerprint {self.fingerprint}>"

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        vars(self).update({"instead": {}, **state})  # an older pickle lacks it

    @property
    def fingerprint(self) -> str:
        return self.rules.fingerprint

    def origin(self, key: str, entry: str | int | None = None) -> Origin:
        """Where a rule came from, or one entry of a table."""
        if key not in RULES:
            raise KeyError(f"no rule is called {key!r}: use one of {', '.join(RULES)}")
        return self.origins.get((key, entry), Origin())

    @property
    def house_rules(self) -> list[str]:
        """The rules in which it departs from the game that it extends."""
        return self.rules.differences(self.base.rules) if self.base else []

    @property
    def rests_on_usual_game(self) -> bool:
        """Whether no whole game stands behind it, so that what it leaves unsaid is the default."""
        return self.base is not None and (self.base == USUAL_GAME or self.base.rests_on_usual_game)

    def with_rules(self, rules: Rules) -> "Variant":
        return replace(self, rules=rules)


USUAL_GAME = Variant(Text(speak("fr").say("words.usual-game"), speak("en").say("words.usual-game")))
"""The defaults, as the base of a variant that builds on no whole game."""
