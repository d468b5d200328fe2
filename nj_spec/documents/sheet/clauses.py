"""The clauses of a sheet. Each states one rule, and carries that rule's mark and its star."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from nj_spec.documents.blocks import Line, Span, joined, line
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES
from nj_spec.rules.variant import Variant

MARKS = {"interpreted": "*", "default": "°"}
MARKS_IF_MOSTLY_DEFAULT = {"stated": "†", "interpreted": "*"}
"""Where most of a sheet is default, it is quieter to mark the rest."""


def legend(language: Language, kinds: Collection[str], marks: Mapping[str, str] = MARKS) -> Line:
    return joined(
        (Span(mark + "\u00a0"), *line(language, f"sheet.legend.{kind}"))
        for kind, mark in marks.items()
        if kind in kinds
    )


def custom(variant: Variant, language: Language, key: str) -> Line:
    """What a family does in place of this rule, if anything."""
    if key not in variant.instead:
        return ()
    text = language.words(variant.instead[key]).strip()
    return line(language, "sheet.custom", text=text + "." * text[-1:].isalnum())


def starred(text: Line) -> Line:
    return tuple(span._replace(house=True) for span in text)


class Clauses:
    def __init__(
        self,
        variant: Variant,
        language: Language,
        players: int | None,
        marks: Mapping[str, str] = MARKS,
        *,
        settled: bool = False,
    ) -> None:
        self.variant, self.language, self.players, self.marks = variant, language, players, marks
        self.rules = rules = variant.rules
        self.settled = settled
        self.origins: Counter[str] = Counter()
        """How many of the clauses so far are of each kind."""
        self.sizes = (rules.at(players) if players else rules).round_sizes
        """The numbers of players that a round can have at this table."""
        self.house_rules = [key for key in variant.house_rules if self._shows_here(key)]

    def _shows_here(self, key: str) -> bool:
        """Whether a change from the base makes a difference at this table."""
        rule, rules, base = RULES[key], self.rules, self.variant.base
        if not rule.has_its_needs(rules) and not rule.is_off(rules):
            return False
        if key == "deal.cards" and rules.deal_whole_pack:  # its numbers are not what is dealt
            return False
        if base is None or self.players is None:
            return True
        undone = rules.changed({key: base.rules.whole(key)})
        return undone.at(self.players) != rules.at(self.players)

    def replaced(self, *keys: str) -> bool:
        """Whether a custom stands in for one of these rules, or for one in these sections."""
        return any(key in keys or RULES[key].section in keys for key in self.variant.instead)

    def custom(self, key: str) -> Line:
        return starred(custom(self.variant, self.language, key))

    def say(self, key: str, /, **blanks: Any) -> Line:
        """Words that state no rule. A table of two has its own, where the catalogue gives some."""
        for_two = self.sizes == (2,) and self.language.has(f"sheet.for-two.{key}")
        return line(self.language, f"sheet.{'for-two.' * for_two}{key}", **blanks)

    def rule(self, key: str, form: str = "", /, **blanks: Any) -> Line:
        """The sentence for this rule's value, or for a `form` of it. None if it cannot apply."""
        if self.replaced(key):
            return self.custom(key)
        rule, value = RULES[key], self.rules.whole(key)
        name = f"{key}.{form or (str(value).lower() if rule.kind.choices else 'value')}"
        unsaid = not (form or rule.kind.choices) or not self.language.has(f"sheet.{name}")
        if not rule.has_its_needs(self.rules) or (rule.is_off(self.rules) and unsaid):
            return ()
        return self.stating(key, self.say(name, **{"n": value, **blanks}))

    def stating(self, key: str, text: Line, entry: Any = None) -> Line:
        """Words that state this rule, or one entry of it."""
        kind = self.variant.origin(key, entry).kind
        if not self._is_house(key, entry):
            return self._marked(text, kind)
        return starred(text if kind == "stated" else self._marked(text, kind))

    def entries(self, key: str, whole: Line, parts: Mapping[Any, Line]) -> list[Line]:
        """A table's heading, then its entries. What they all share is shown once, on `whole`."""
        looks = {(self.variant.origin(key, e).kind, self._is_house(key, e)) for e in parts}
        if len(looks) == 1:
            return [self.stating(key, whole, next(iter(parts))), *parts.values()]
        return [whole, *(self.stating(key, text, entry) for entry, text in parts.items())]

    def convention(self, key: str, /, **blanks: Any) -> Line:
        """What is done where no rule has a say, marked as not set by the variant."""
        return self._marked(self.say(key, **blanks), "default")

    def _is_house(self, key: str, entry: Any) -> bool:
        base = self.variant.base
        if base is None or key not in self.house_rules:
            return False
        return entry is None or base.rules[key].get(entry) != self.rules[key][entry]

    def _marked(self, text: Line, kind: str) -> Line:
        # Where no whole game stands behind it, the sheet says once that the rest is default.
        if kind == "default" and self.variant.rests_on_usual_game:
            return text
        self.origins[kind] += 1
        if kind not in self.marks:
            return text
        *start, last = text
        words = last.text.rstrip(",:;\u00a0\u202f")
        after = last._replace(text=last.text[len(words) :])
        spans = (*start, last._replace(text=words), Span(self.marks[kind], "mark"), after)
        return tuple(span for span in spans if span.text)
