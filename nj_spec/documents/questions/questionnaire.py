"""The questions that `nj-spec new` and the site both ask."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nj_spec.files.variants.layers.values import expected, named_values
from nj_spec.files.variants.writer import yaml_value
from nj_spec.files.yaml.vocabulary import read_flag
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import CardOrder, Denominations, Flag, Kind, Number
from nj_spec.rules.phrases import value_phrase
from nj_spec.rules.rule import Rule

_FEW = 3
_EXPECTED: dict[type, str] = {
    Denominations: "questions.denominations",
    CardOrder: "questions.layout",
}
_YES_AND_NO = {
    "chips.sharing": ("fixed", "agreed"),
    "play.suits": ("followed", "ignored"),
    "play.calls": ("every-card", "missing-card"),
    "play.holding_back": ("allowed", "forbidden"),
    "claim.by": ("call", "picking-up"),
    "grand_opera.restarts": ("any", "none"),
}
"""What they mean, for the questions that are worded so as to take them."""


@dataclass(frozen=True)
class Question:
    rule: Rule
    text: str
    options: Mapping[str, str]
    """Each possible answer with its words; empty when the answer is typed."""
    expected: str

    @property
    def key(self) -> str:
        return self.rule.key

    def meanings(self, text: str) -> list[str]:
        """The options that a yes, a no, or a file's word for a value would mean."""
        flag, found = read_flag(text), named_values(self.rule, text)
        if flag is not None and (self.key in _YES_AND_NO or isinstance(self.rule.kind, Flag)):
            found = [_YES_AND_NO.get(self.key, ("true", "false"))[not flag]]
        return [option for option in found if option in self.options]


def questions(language: Language) -> list[Question]:
    """First those that families really differ on."""
    made = []
    for rule in sorted(RULES.values(), key=lambda rule: not rule.common):
        values = _few_values(rule.kind)
        options = {yaml_value(rule.key, v): value_phrase(language, rule.key, v) for v in values}
        text = language.say(f"rules.{rule.key}.question")
        own = _EXPECTED.get(type(rule.kind))
        wanted = language.say(own) if own else language.words(expected(rule.kind))
        made.append(Question(rule, text, options, wanted))
    return made


def _few_values(kind: Kind) -> Sequence[Any]:
    if isinstance(kind, Number) and kind.high - kind.low < _FEW:
        return range(kind.low, kind.high + 1)
    return kind.choices
