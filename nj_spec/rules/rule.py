"""What is known of one rule, and what follows from it: whether it applies, and when it is moot."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, Protocol

from nj_spec.rules.kinds import Kind


class Values(Protocol):
    """The value of every rule."""

    def whole(self, key: str) -> Any: ...

    def changed(self, values: Mapping[str, Any]) -> "Values": ...


class Occasion(Enum):
    """What must happen in a game for a rule to act. Metrics count these; witnesses arrange them."""

    KING = auto()
    STOP = auto()
    BLOCK = auto()
    PASS = auto()
    WILD_CARD = auto()
    BONUS = auto()
    CLAIM = auto()
    FORGOTTEN_CLAIM = auto()
    HELD_CARD = auto()
    OWN_PRICE = auto()
    SHORT_PAYMENT = auto()
    OPERA = auto()
    OPERA_WITH_HELD_CARD = auto()
    SECOND_DEAL = auto()
    OWN_PAYMENT = auto()
    LEFTOVER = auto()
    RUIN = auto()
    ROUND_LIMIT = auto()
    TIME_LIMIT = auto()


ASSUMPTIONS = ("same-play", "same-claims", "none-forgotten", "same-operas", "same-time")
"""What a scored round cannot tell, when it is restated under other rules."""


@dataclass(frozen=True)
class Need:
    """What the other rules must provide for a rule to have anything to act on."""

    reason: str
    """Names the words for its absence, under `words.moot`."""
    holds: Callable[[Any], bool]
    if_one_lacks: str | None = None
    """Set if a difference is not worth settling once one side lacks it."""


@dataclass(frozen=True)
class Gist:
    """What a rule comes to in play. Two values with the same gist play alike."""

    reason: str
    of: Callable[[Any], object]


@dataclass(frozen=True)
class Rule:
    key: str
    kind: Kind
    default: Any
    manners: bool = False
    """Table manners are printed and compared, and never played."""
    common: bool = False
    """Families often differ on it, so the questionnaires ask it first."""
    needs: tuple[Need, ...] = ()
    gists: tuple[Gist, ...] = ()
    occasion: Occasion | None = None
    """None for a rule that acts in every round."""
    off: tuple[Any, ...] = ()
    """The values that ask for nothing: they await no occasion, and the sheet may skip them."""
    samples: tuple[Any, ...] = ()
    """Values to test, where there are too many to list."""
    context: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Changes to the defaults under which every value to test is valid and matters."""
    multiplied_by: str | None = None
    """The rule that multiplies its numbers, which is told with them."""
    shapes_play: bool = False
    """It changes how the cards fall or what counts as a feat, and not just what is paid."""
    tries: tuple[Any, ...] | Callable[[Any], Iterable[Any]] = ()
    """What a table would accept in its place, where there are too many values to list."""
    only_if_named: bool = False
    """A search leaves it alone unless it is asked for by name."""
    assumption: str = ""
    assumed_if: Callable[[Any, Any], object] | None = None
    """Which of `ASSUMPTIONS` a change calls for; and when, given the rules before and after."""

    @cached_property
    def attribute(self) -> str:
        return self.key.replace(".", "_")

    @property
    def section(self) -> str:
        return self.key.rpartition(".")[0]

    @property
    def phase(self) -> str:
        """The moment of play that the rule belongs to."""
        part = self.section or self.key
        return "setup" if part in ("players", "chips", "board") else part

    def worth_trying(self, rules: Values) -> list[Any]:
        """The sensible values, other than the one that it has."""
        values = self.tries(rules) if callable(self.tries) else self.tries or self.kind.choices
        frozen = dict.fromkeys(map(self.kind.freeze, filter(self.kind.accepts, values)))
        return [value for value in frozen if value != rules.whole(self.key)]

    def assumes(self, before: Values, after: Values) -> str:
        return self.assumption if not self.assumed_if or self.assumed_if(before, after) else ""

    def is_off(self, rules: Values) -> bool:
        return rules.whole(self.key) in self.off

    def has_its_needs(self, rules: Values) -> bool:
        return all(need.holds(rules) for need in self.needs)

    def awaits(self, rules: Values) -> Occasion | None:
        """The occasion on which it would act in these games."""
        return self.occasion if self.has_its_needs(rules) and not self.is_off(rules) else None

    def applies(self, rules: Values) -> bool:
        """Whether it is worth asking about, given the other rules."""
        if self.manners or not self.kind.choices:
            return self.has_its_needs(rules)
        others = (value for value in self.kind.choices if value != rules.whole(self.key))
        return not all(self.why_moot(rules, value) for value in others)

    def why_moot(self, rules: Values, value: Any) -> str | None:
        """Why giving the rule that other value would change no game, if that is certain."""
        if self.manners:
            return "manners"
        if not self.needs and not self.gists:
            return None
        other = rules.changed({self.key: value})
        unmet = (n.reason for n in self.needs if not n.holds(rules) and not n.holds(other))
        alike = (gist.reason for gist in self.gists if gist.of(rules) == gist.of(other))
        return next(unmet, None) or next(alike, None)

    def moot_between(self, one: Values, other: Values) -> str | None:
        """Why a difference between two families cannot matter, whichever gives way."""
        for need in self.needs:
            if need.if_one_lacks and need.holds(one) != need.holds(other):
                return need.if_one_lacks
        ours, theirs = one.whole(self.key), other.whole(self.key)
        return self.why_moot(other, ours) and self.why_moot(one, theirs)
