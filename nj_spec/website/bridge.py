"""What the site's pages ask of nj-spec, under Pyodide. Requests and replies are JSON.

There every module is compiled as it is imported, so an action's module waits for its first use.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from nj_spec.language import Language, speak
from nj_spec.problems import InputError

Reply = dict[str, Any]
Progress = Callable[[int, int], None]

_ACTIONS = {
    "rules.sheets": "draft describe",
    "opening": "file",
    "rules.comparison": "compare examples agree",
    "rules.payments": "payment",
    "rules.guidance": "recall chips",
    "rules.evening": "evening",
    "keeper.actions": "start_game tap rematch receive_game send_game game_record",
    "bot_game.actions": "set_match_up start_match play_on match_notes match_record",
}
_MODULES = {action: module for module, some in _ACTIONS.items() for action in some.split()}
"""An action is the function of that name, in that module of `nj_spec.website`."""


@dataclass(frozen=True)
class Request:
    asked: dict[str, Any]
    language: Language
    progress: Progress | None


def handle(message: str, progress: Progress | None = None) -> str:
    asked = json.loads(message)
    language, action = speak(asked["lang"]), asked["action"]
    module = import_module(f"nj_spec.website.{_MODULES[action]}")
    try:
        reply = getattr(module, action)(Request(asked, language, progress))
    except InputError as error:
        from nj_spec.website.rules.wording import plainly

        reply = {"problems": [plainly(problem, language) for problem in error.problems]}
    return json.dumps({"problems": [], **reply})
