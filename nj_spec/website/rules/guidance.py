"""What the form offers beside its questions: a game to start from, and a word on the chips."""

import json
from collections.abc import Generator
from functools import lru_cache
from typing import TYPE_CHECKING

from nj_spec.documents.blocks import capitalised
from nj_spec.documents.questions.memory import Memory
from nj_spec.documents.questions.questionnaire import Question
from nj_spec.language import speak
from nj_spec.rules.resolved import DEFAULTS, Rules
from nj_spec.website.bridge import Reply, Request
from nj_spec.website.rules.answers import checked, draft_of, form_value

if TYPE_CHECKING:
    from nj_spec.documents.questions.short_games import ShortGames


def offered(question: Question) -> Reply:
    options = [(answer, capitalised(words)) for answer, words in question.options.items()]
    return {"key": question.key, "text": question.text, "options": options}


def recall(request: Request) -> Reply:
    """The next `question` after those `remembered`; or the `base`, and the `answers` to change."""
    memory, language = Memory(request.asked["remembered"]), request.language
    if question := memory.next_question(language):
        return {"question": offered(question)}
    departures, rules = memory.departures(memory.base), DEFAULTS.changed(memory.values)
    answers = {key: form_value(rules, key) if key in departures else None for key in memory.values}
    return {"base": memory.base, "answers": answers, "sentence": memory.verdict(language)}


class _Search:
    def __init__(self, rules: Rules) -> None:
        from nj_spec.documents.questions.short_games import search

        self._steps: Generator[None, None, ShortGames | None] = search(rules)
        self.found: ShortGames | None = None

    def goes_on(self) -> bool:
        try:
            next(self._steps)
        except StopIteration as done:
            self.found = self.found or done.value
            return False
        return True


_search = lru_cache(maxsize=16)(_Search)


def chips(request: Request) -> Reply:
    """It plays a few games at a time: ask again while it is `busy`."""
    language = request.language
    rules = _rules(json.dumps(checked(request.asked["state"])), language.code)
    if rules is None:
        return {}
    if (search := _search(rules)).goes_on():
        return {"busy": True}
    if not (found := search.found):
        return {}
    answer = form_value(rules.changed({"chips.start": found.value}), "chips.start")
    fix = {
        "label": language.say("site.fix.chips", n=found.chips),
        "answers": {"chips.start": answer},
    }
    return {"problems": [{"severity": "warning", "text": found.warning(language), "fixes": [fix]}]}


@lru_cache(maxsize=1)
def _rules(state: str, lang: str) -> Rules | None:
    variant = draft_of(json.loads(state), speak(lang)).variant
    return variant.rules if variant else None
