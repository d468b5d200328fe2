"""The variants that a search may try, each as the changes that lead to it from the start."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import Any

from nj_spec.files.variants.bundled import bundled_ids
from nj_spec.rules import checks
from nj_spec.rules.declarations import MOST_CHIPS_AT_START, RULES
from nj_spec.rules.kinds import Entries, Number
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Variant
from nj_spec.tuning.free_rules import Choices
from nj_spec.tuning.settings import declared, value_of, with_settings, worth_trying

Change = tuple[str, Any]
Plan = tuple[Change, ...]
"""Changes to try together: at most one for each rule, in the order of the rules."""

CHIPS = "chips.start"
FIT_CHIPS: Change = (CHIPS, "fitted")
"""Whatever chips suit each table best, which only playing can tell."""
DEAL = "deal.cards"
FIT_HANDS: Change = (DEAL, "fitted")
"""Likewise, whatever size of hand suits each table best."""

_ORDER = {key: at for at, key in enumerate(RULES)}


def with_changes(plan: Plan, changes: Iterable[Change]) -> Plan:
    merged = dict(plan) | dict(changes)
    return tuple(
        sorted(merged.items(), key=lambda change: (_ORDER.get(change[0], len(_ORDER)), change[0]))
    )


def without(plan: Plan, change: Change) -> Plan:
    return tuple(each for each in plan if each != change)


def idea(plan: Plan) -> frozenset[Change]:
    """What sets it apart for a player: 8 rounds and 9 rounds are the same idea."""
    return frozenset((key, value if declared(key).kind.choices else None) for key, value in plan)


def shaping(plan: Plan) -> Plan:
    """Its changes to how the cards fall."""
    return tuple(change for change in plan if declared(change[0]).shapes_play)


class Space:
    def __init__(self, start: Variant, choices: Choices, sizes: Sequence[int]) -> None:
        self.start = start.rules
        self.sizes = tuple(sizes)
        self._variant = start
        self._tuned = self._at_our_tables(self.start)
        self._known_warnings = {(w.code, w.settings) for w in checks.warnings(self.start)}
        self._soundness: dict[Plan, bool] = {(): True}
        self._free = {key for key, values in choices.items() if values is None}
        self.fits_chips = CHIPS in self._free
        self._values = {
            key: worth_trying(self._tuned, key) if values is None else values
            for key, values in choices.items()
        }
        self.hands: dict[int, range] = {}
        """The sizes of hand to fit each table with, if they are fitted."""
        # After an elimination a table deals as a smaller one does, so none can be fitted alone.
        if DEAL in self._free and not self.start.eliminates:
            self._fit_hands()
        self.changes: list[Change] = [
            (key, value)
            for key, values in self._values.items()
            for value in dict.fromkeys(values)
            if value != value_of(self.start, key)
        ]

    def _fit_hands(self) -> None:
        """In place of the values that change the hands at our tables."""
        usual, values = self.start.deal_cards, self._values[DEAL]
        for size in self.sizes:
            tried = [deal[size] for deal in (usual, *values)]
            fewest = min(max(min(tried), self.start.deal_packet), usual[size])
            self.hands[size] = range(fewest, max(tried) + 1)
        others = [deal for deal in values if all(deal[n] == usual[n] for n in self.sizes)]
        self._values[DEAL] = [FIT_HANDS[1], *others]

    def dealt(self, plan: Plan, hands: Mapping[int, int]) -> Plan:
        """With these hands in place of `FIT_HANDS`."""
        deal = Entries({**self.start.deal_cards, **hands})
        return with_changes(plan, [(DEAL, deal)]) if FIT_HANDS in plan else plan

    def rules(self, plan: Plan, chips: Mapping[int, int] | None = None) -> Rules:
        """`chips` are those fitted for each table. Other tables keep theirs, if they can stake."""
        rules = with_settings(self.start, dict(without(plan, FIT_CHIPS)))
        if FIT_CHIPS not in plan:
            return rules
        fewest = min(rules.stake_total, MOST_CHIPS_AT_START)
        own = {size: max(rules.chips_for(size), fewest) for size in rules.players}
        by_size = own | dict(chips or {})
        amounts = set(by_size.values())
        alike = len(amounts) == 1 and not rules.chips_by_size
        return rules.changed({CHIPS: amounts.pop() if alike else by_size})

    def is_sound(self, plan: Plan) -> bool:
        """Valid, with no new warning, and with no change that is certain to do nothing."""
        if plan not in self._soundness:
            self._soundness[plan] = self._check(plan)
        return self._soundness[plan]

    def _check(self, plan: Plan) -> bool:
        if FIT_HANDS in plan:
            return not self.rules(without(plan, FIT_HANDS)).eliminates and any(
                self.is_sound(self.dealt(plan, {n: self.hands[n][end] for n in self.sizes}))
                for end in (0, -1)
            )
        rules = self.rules(plan)
        if any(checks.errors(rules)):
            return False
        if rules.on_credit and CHIPS in dict(plan):
            return False
        played = self._at_our_tables(rules)
        changed = [key for key, _ in without(plan, FIT_CHIPS)]
        if any(declared(key).why_moot(played, value_of(self.start, key)) for key in changed):
            return False
        return not any(self._is_news(warning, changed) for warning in checks.warnings(rules))

    def _is_news(self, warning: checks.Conflict, changed: list[str]) -> bool:
        key, entry = warning.settings[0]
        inherited = self._variant.origin(key, entry).file in (None, *bundled_ids())
        if warning.only_if_own and inherited and key not in changed:
            return False
        return (warning.code, warning.settings) not in self._known_warnings

    def _at_our_tables(self, rules: Rules) -> Rules:
        return rules.changed({"players": self.sizes})

    def can_use(self, change: Change) -> bool:
        return self._stands_alone(change) or any(change in pair for pair in self._pairs)

    def _stands_alone(self, change: Change) -> bool:
        with_chips = self.fits_chips and self.is_sound(with_changes((FIT_CHIPS,), [change]))
        return with_chips or self.is_sound((change,))

    @cached_property
    def _pairs(self) -> list[Plan]:
        """Changes that make sense only together, such as credit and a limit on rounds."""
        pairs = (
            with_changes((one,), [other])
            for one in self.changes
            if not self._stands_alone(one)
            for other in self.changes
            if one[0] != other[0]
        )
        return [pair for pair in dict.fromkeys(pairs) if self.is_sound(pair)]

    def neighbours(self, plan: Plan, changes: Sequence[Change]) -> Iterator[Plan]:
        """With a change more, a change less, or one in place of another. Not all are sound."""
        singles = [*changes, *[FIT_CHIPS] * self.fits_chips]
        for rest in (plan, *(without(plan, change) for change in plan)):
            yield rest
            yield from (with_changes(rest, [change]) for change in singles)
        offered = set(changes)
        for rest in dict.fromkeys((plan, without(plan, FIT_CHIPS))):
            yield from (with_changes(rest, p) for p in self._pairs if not offered.isdisjoint(p))
        for key, value in plan:
            nudged = self._nudged(key, value) if key in self._free else ()
            yield from (
                with_changes(plan, [(key, n)]) for n in nudged if n != value_of(self.start, key)
            )

    def _nudged(self, key: str, value: Any) -> Iterator[Any]:
        """The values next to this one, between the least and the most that are worth trying."""
        kind = declared(key).kind
        if isinstance(kind, Number) and isinstance(value, int):
            tried = [n for n in (value_of(self.start, key), *self._values[key]) if n is not None]
            for number in (value - kind.step, value + kind.step):
                yield min(max(number, min(tried)), max(tried))

    def everything(
        self, changes: Sequence[Change], most: int, *, chips_first: bool
    ) -> Iterator[Plan]:
        """Each plan of at most so many changes: short ones first, in the order of `changes`."""
        for fitted in (chips_first, not chips_first) if self.fits_chips else (False,):
            chips = (FIT_CHIPS,) if fitted else ()
            for count in range(1, min(most - fitted, len(self._values)) + 1):
                for at, last in enumerate(changes):
                    earlier = [change for change in changes[:at] if change[0] != last[0]]
                    for others in _distinct(earlier, count - 1):
                        yield with_changes(chips, [*others, last])


def _distinct(changes: Sequence[Change], count: int) -> Iterator[Plan]:
    """Each way to take so many changes, no two of them to one rule."""
    by_rule: dict[str, list[Change]] = {}
    for change in changes:
        by_rule.setdefault(change[0], []).append(change)
    for rules in combinations(by_rule.values(), count):
        yield from product(*rules)
