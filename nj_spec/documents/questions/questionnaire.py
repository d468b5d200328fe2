"""The questions that `nj-spec new` and the site both ask."""

from collections.abc import Mapping
from dataclasses import dataclass

from nj_spec.files.variants.layers.values import expected
from nj_spec.files.variants.writer import yaml_value
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES
from nj_spec.rules.phrases import value_phrase
from nj_spec.rules.rule import Rule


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


def questions(language: Language) -> list[Question]:
    """First those that families really differ on."""
    made = []
    for rule in sorted(RULES.values(), key=lambda rule: not rule.common):
        values = rule.kind.choices
        options = {yaml_value(rule.key, v): value_phrase(language, rule.key, v) for v in values}
        text = language.say(f"rules.{rule.key}.question")
        made.append(Question(rule, text, options, language.words(expected(rule.kind))))
    return made
