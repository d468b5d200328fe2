"""The state of the "Our rules" form, which is also what a shared link holds.

    {"v": 1, "base": "dujardin", "name": "…", "notes": "one a line", "table": 0, "answers": {…}}

An answer is a value as a file would have it, or, for a table or a list of cards, all its rows.
"""

from typing import Any

from nj_spec.documents.draft import Draft, draft
from nj_spec.files.variants.bundled import bundled_ids
from nj_spec.files.variants.resolving import load_bundled
from nj_spec.files.variants.writing import yaml_text, yaml_value
from nj_spec.language import Language
from nj_spec.problems import refusal
from nj_spec.rules.declarations import RULES, Rules
from nj_spec.rules.kinds import NONE, CardList, EntryTable, TableSizes

LINK_FORMAT = 1
LONGEST = {"name": 200, "notes": 10_000}
_LONGEST_ANSWER = 100
_MOST_ROWS = 60
Answer = str | list[list[str]]


def form_values(rules: Rules) -> dict[str, Answer]:
    """How the form shows these rules."""
    values: dict[str, Answer] = {}
    for key, rule in RULES.items():
        if isinstance(rule.kind, EntryTable):
            entries = rules.stakes if key == "board.stakes" else rules[key]
            values[key] = [[str(entry), str(rules[key][entry])] for entry in entries]
        elif isinstance(rule.kind, CardList):
            values[key] = [[card] for card in rules[key]]
        elif isinstance(rule.kind, TableSizes):
            values[key] = ",".join(map(str, rules[key]))
        else:
            values[key] = yaml_value(key, rules[key])
    return values


def new_state(base: str, rules: Rules, name: str = "", notes: str = "") -> dict[str, Any]:
    values = form_values(rules)
    answers = {key: values[key] for key in rules.differences(load_bundled(base).rules)}
    about = {"v": LINK_FORMAT, "base": base, "name": name, "notes": notes, "table": 0}
    return {**about, "answers": answers}


def draft_of(state: Any, language: Language) -> Draft:
    """A link can come from anyone, so nothing in the state is taken on trust."""
    if not _is_state(state):
        raise refusal("broken-link")
    base = load_bundled(state["base"]).rules
    answers = {key: _as_text(key, answer, base) for key, answer in state["answers"].items()}
    return draft(state["base"], answers, state["name"], state["notes"].split("\n"), language)


def _is_state(state: Any) -> bool:
    return (
        isinstance(state, dict)
        and set(state) == {"v", "base", "name", "notes", "table", "answers"}
        and state["v"] == LINK_FORMAT
        and state["base"] in bundled_ids()
        and all(_is_text(state[key], longest) for key, longest in LONGEST.items())
        and type(state["table"]) is int
        and isinstance(state["answers"], dict)
        and all(key in RULES and _is_answer(key, each) for key, each in state["answers"].items())
    )


def _is_text(value: Any, longest: int = _LONGEST_ANSWER) -> bool:
    return isinstance(value, str) and len(value) <= longest


def _is_answer(key: str, answer: Any) -> bool:
    kind = RULES[key].kind
    if not isinstance(kind, EntryTable | CardList):
        return _is_text(answer)
    width = 2 if isinstance(kind, EntryTable) else 1
    return (
        isinstance(answer, list)
        and len(answer) <= _MOST_ROWS
        and all(isinstance(r, list) and len(r) == width and all(map(_is_text, r)) for r in answer)
    )


def _as_text(key: str, answer: Answer, base: Rules) -> str:
    if isinstance(answer, str):
        return yaml_text(answer)
    if isinstance(RULES[key].kind, CardList):
        return f"[{', '.join(yaml_text(card) for [card] in answer)}]"
    kept = {entry for entry, _ in answer}
    rows = [*answer, *([str(entry), NONE] for entry in base[key] if str(entry) not in kept)]
    return f"{{{', '.join(f'{yaml_text(entry)}: {yaml_text(n)}' for entry, n in rows)}}}"
