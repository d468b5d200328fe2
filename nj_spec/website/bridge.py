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
    "draft": "sheets",
    "describe": "sheets",
    "file": "sheets",
    "compare": "comparing",
    "examples": "comparing",
    "agree": "comparing",
    "evening": "evening",
    "start_game": "keeping",
    "tap": "keeping",
    "rematch": "keeping",
    "receive_game": "keeping",
    "send_game": "keeping",
    "game_record": "keeping",
    "set_match_up": "playing",
    "start_match": "playing",
    "play_on": "playing",
    "match_notes": "playing",
    "match_record": "playing",
}
"""Each is the function of that name, in that module of `nj_spec.website.actions`."""


@dataclass(frozen=True)
class Request:
    asked: dict[str, Any]
    language: Language
    progress: Progress | None


def handle(message: str, progress: Progress | None = None) -> str:
    asked = json.loads(message)
    language, action = speak(asked["lang"]), asked["action"]
    module = import_module(f"nj_spec.website.actions.{_ACTIONS[action]}")
    try:
        reply = getattr(module, action)(Request(asked, language, progress))
    except InputError as error:
        from nj_spec.website.wording import plainly

        reply = {"problems": [plainly(problem, language) for problem in error.problems]}
    return json.dumps({"problems": [], **reply})
