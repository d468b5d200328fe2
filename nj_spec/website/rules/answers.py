"""A variant as the site holds it: in the form, on the shelf and in a link.

    {"v": 1, "base": "dujardin", "name": "…", "notes": "one a line", "table": 0, "answers": {…}}

An answer is a value as a file would have it; or rows, which replace a list or a table whole; or,
for a table, only the entries that change. A row of `payments` is its `Terms`. `base` is empty for
the usual game. The optional keys are `author`; `instead`, as in a file; `more`, which is what a
file says beside its rules; and `file`, as `variant_files.py` explains.
"""

from collections.abc import Mapping
from typing import Any

from nj_spec.documents.questions.draft import (
    Draft,
    base_variant,
    draft,
    rules_so_far,
)
from nj_spec.documents.questions.payments import LONGEST_TITLE, Terms, payments_answer, terms_of
from nj_spec.files.variants.bundled import bundled_ids
from nj_spec.files.variants.rewriting import ABOUT, about_lines
from nj_spec.files.variants.writer import yaml_text, yaml_value
from nj_spec.files.yaml import limits
from nj_spec.language import Language, speak
from nj_spec.language.safety import inert
from nj_spec.problems import refusal
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import (
    NONE,
    USUAL,
    CardList,
    CardOrder,
    Denominations,
    EntryTable,
    NumberBySize,
    TableSizes,
)
from nj_spec.rules.payments import OWN
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Variant

FORMAT = 1
LONGEST = {"name": 200, "notes": 10_000, "author": 60}
LONGEST_CUSTOM = 2_000
OPTIONAL = ("author", "more", "instead", "file")
_REQUIRED = {"v", "base", "name", "notes", "table", "answers"}
_LONGEST_ANSWER = 100
_LONGEST_MORE = 20_000
_MOST_ROWS = 60
_LISTS = (CardList, CardOrder, Denominations)

State = dict[str, Any]
Rows = list[list[str]]
Answer = str | Rows | dict[str, str]


def form_value(rules: Rules, key: str, language: Language | None = None) -> str | Rows:
    """How the form shows a rule."""
    kind, value = RULES[key].kind, rules.whole(key)
    if key == OWN:
        return [list(terms) for terms in terms_of(rules, language or speak("fr"))]
    if isinstance(value, Mapping):
        return [[str(entry), str(value[entry])] for entry in kind.listed(value)]
    if isinstance(kind, _LISTS) and value != USUAL:
        return [[str(item)] for item in value]
    return ",".join(map(str, value)) if isinstance(kind, TableSizes) else yaml_value(key, value)


def answer_for(rules: Rules, base: Rules, key: str, language: Language | None) -> Answer:
    """What turns `base` into `rules`, on one rule."""
    if not isinstance(RULES[key].kind, EntryTable):
        return form_value(rules, key, language)
    ours, theirs = rules[key], base[key]
    changed = (entry for entry in {**theirs, **ours} if ours.get(entry) != theirs.get(entry))
    return {str(entry): str(ours.get(entry, NONE)) for entry in changed}


def new_state(
    base: str, rules: Rules, name: str = "", notes: str = "", language: Language | None = None
) -> State:
    """`language` chooses among the names of a payment that has two."""
    start = base_variant(base).rules
    answers = {key: answer_for(rules, start, key, language) for key in rules.differences(start)}
    about = {"name": name[: LONGEST["name"]], "notes": notes[: LONGEST["notes"]], "table": 0}
    return {"v": FORMAT, "base": base, **about, "answers": answers}


def base_of(variant: Variant) -> str:
    """The bundled game that it rests on, if it rests on one."""
    while variant.base:
        variant = variant.base
    return bundled_as(variant) or ""


def bundled_as(variant: Variant) -> str | None:
    """The id of the bundled variant that this is, unchanged."""
    files = {origin.file for origin in variant.origins.values()}
    for id_ in (id_ for id_ in bundled_ids() if id_ in files):
        bundled = base_variant(id_)
        said = ("name", "rules", "notes", "instead")
        if all(getattr(bundled, key) == getattr(variant, key) for key in said):
            return id_
    return None


def state_of(variant: Variant, language: Language) -> State:
    """What the form shows of it."""
    base = base_of(variant)
    start = base_variant(base)
    notes = (inert(language.words(note)) for note in variant.notes if note not in start.notes)
    name = inert(language.words(variant.name))
    state = new_state(base, variant.rules, name, "\n".join(notes), language)
    for key in (key for key in RULES if base and key not in state["answers"]):
        if start.origin(key).kind == "default" != variant.origin(key).kind:
            state["answers"][key] = form_value(variant.rules, key, language)
    instead = {k: inert(language.words(t))[:LONGEST_CUSTOM] for k, t in variant.instead.items()}
    about = about_lines(variant, start)
    more = {key: text for key, text in about.items() if len(text) <= _LONGEST_MORE}
    return state | {key: said for key, said in (("more", more), ("instead", instead)) if said}


def checked(state: Any) -> State:
    """A link can come from anyone, so nothing in a state is taken on trust."""
    if not _is_state(state):
        raise refusal("broken-link")
    return dict(state)


def draft_of(state: State, language: Language) -> Draft:
    notes, said = state["notes"].split("\n"), (state.get("more"), state.get("instead"))
    return draft(state["base"], _as_texts(state), state["name"], notes, language, *said)


def rules_of(state: State) -> Rules:
    """Even while some answers are wrong."""
    return rules_so_far(state["base"], _as_texts(state))


def _as_texts(state: State) -> dict[str, str]:
    base = base_variant(state["base"]).rules
    return {key: _as_text(key, answer, base) for key, answer in state["answers"].items()}


def _is_state(state: Any) -> bool:
    return (
        isinstance(state, dict)
        and _REQUIRED <= set(state) <= {*_REQUIRED, *OPTIONAL}
        and state["v"] == FORMAT
        and state["base"] in ("", *bundled_ids())
        and all(_is_text(state.get(key, ""), longest) for key, longest in LONGEST.items())
        and type(state["table"]) is int
        and isinstance(state["answers"], dict)
        and all(key in RULES and _is_answer(key, each) for key, each in state["answers"].items())
        and isinstance(more := state.get("more", {}), dict)
        and all(key in ABOUT and _is_text(text, _LONGEST_MORE) for key, text in more.items())
        and all(len(text.splitlines()) == 1 for text in more.values())
        and _is_text(state.get("file", ""), limits.VARIANT_BYTES)
        and isinstance(instead := state.get("instead", {}), dict)
        and all(key in RULES and _is_text(text, LONGEST_CUSTOM) for key, text in instead.items())
    )


def _is_text(value: Any, longest: int = _LONGEST_ANSWER) -> bool:
    return isinstance(value, str) and len(value) <= longest


def _is_answer(key: str, answer: Any) -> bool:
    kind = RULES[key].kind
    if key == OWN:
        return (
            isinstance(answer, list) and len(answer) <= _MOST_ROWS and all(map(_is_terms, answer))
        )
    if isinstance(answer, dict) and isinstance(kind, EntryTable):
        answer = [list(entry) for entry in answer.items()]
    if not isinstance(answer, list):
        return _is_text(answer) and not isinstance(kind, EntryTable | CardList)
    width = 1 if isinstance(kind, _LISTS) else 2
    return (
        has_rows(key)
        and len(answer) <= _MOST_ROWS
        and all(isinstance(r, list) and len(r) == width and all(map(_is_text, r)) for r in answer)
    )


def _is_terms(row: Any) -> bool:
    whole = isinstance(row, list) and len(row) == len(Terms._fields)
    return whole and all(_is_text(cell, LONGEST_TITLE) for cell in row) and Terms(*row).is_possible


def has_rows(key: str) -> bool:
    return isinstance(RULES[key].kind, (EntryTable, NumberBySize, *_LISTS))


def _as_text(key: str, answer: Answer, base: Rules) -> str:
    kind = RULES[key].kind
    if isinstance(answer, str):
        return yaml_text(answer)
    if isinstance(answer, list) and key == OWN:
        return payments_answer(Terms(*row) for row in answer)
    if isinstance(answer, dict):
        # An entry may have been removed from another starting game than this one.
        known = set(map(str, base[key]))
        rows = [[entry, n] for entry, n in answer.items() if n != NONE or entry in known]
    elif isinstance(kind, _LISTS):
        return f"[{', '.join(yaml_text(item) for [item] in answer)}]"
    else:
        kept = {entry for entry, _ in answer}
        others = map(str, base[key]) if isinstance(kind, EntryTable) else ()
        rows = [*answer, *([entry, NONE] for entry in others if entry not in kept)]
    return f"{{{', '.join(f'{yaml_text(entry)}: {yaml_text(n)}' for entry, n in rows)}}}"
