"""From half a memory to a game to start from: a few questions, any of which may go unanswered."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from nj_spec.comparison.nearest import is_set, nearest, telling_rules
from nj_spec.documents.questions.questionnaire import Question, questions
from nj_spec.files.variants.bundled import GAMES
from nj_spec.files.variants.loader import load_bundled
from nj_spec.files.variants.writer import yaml_value
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES
from nj_spec.rules.phrases import value_phrase
from nj_spec.rules.resolved import DEFAULTS
from nj_spec.rules.variant import USUAL_GAME, Origin

DONT_KNOW = ""
_FIRST = 5
_MOST = 7
"""With those that settle a tie."""


@cache
def _values(key: str) -> dict[str, Any]:
    """By answer. Where they cannot all be listed, those that the games have."""
    games = (load_bundled(id_) for id_ in GAMES)
    found = RULES[key].kind.choices or [g.rules.whole(key) for g in games if is_set(g, key)]
    return {yaml_value(key, value): value for value in found}


def _askable() -> list[str]:
    return [key for key, rule in RULES.items() if not rule.kind.merges and len(_values(key)) > 1]


def _question(key: str, language: Language) -> Question:
    [question] = (each for each in questions(language) if each.key == key)
    options = {answer: value_phrase(language, key, v) for answer, v in _values(key).items()}
    return replace(question, options=options | {DONT_KNOW: language.say("questions.dont-know")})


@cache
def _first_keys() -> list[str]:
    """What happens in play is remembered better than manners, so it comes first."""
    keys = telling_rules(GAMES, [key for key in _askable() if RULES[key].kind.choices], _FIRST)
    return sorted(keys, key=lambda key: RULES[key].manners)


def first_questions(language: Language) -> list[Question]:
    return [_question(key, language) for key in _first_keys()]


class Memory:
    def __init__(self, answers: Mapping[str, str]) -> None:
        """`answers` has every question asked so far, with one of its options."""
        self._asked = set(answers)
        self.values = {key: _values(key)[each] for key, each in answers.items() if each}
        stated = {(key, None): Origin("stated") for key in self.values}
        self.nearest = nearest(
            replace(USUAL_GAME, rules=DEFAULTS.changed(self.values), origins=stated)
        )

    def next_question(self, language: Language) -> Question | None:
        key = next((key for key in _first_keys() if key not in self._asked), None)
        if not key and self.values and len(self._asked) < _MOST:
            key = self.nearest.settling(key for key in _askable() if key not in self._asked)
        return _question(key, language) if key else None

    @property
    def base(self) -> str:
        return self.nearest.games[0].id

    def departures(self, base: str) -> dict[str, Any]:
        rules = load_bundled(base).rules
        return {key: value for key, value in self.values.items() if value != rules.whole(key)}

    def verdict(self, language: Language) -> str:
        first, *others = (load_bundled(id_).name for id_ in self.nearest.tied or [self.base])
        key = "blank" if not self.values else "tie" if others else "found"
        quoted = [language.say("words.quoted", text=name) for name in others]
        said = language.say(f"questions.memory.{key}", name=first, others=quoted)
        kept = len(self.departures(self.base))
        return f"{said} {language.say('questions.memory.kept', n=kept)}" if kept else said
