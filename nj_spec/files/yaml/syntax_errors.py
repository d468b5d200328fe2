"""Names what the writer did, from where PyYAML stumbled."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

import yaml

from nj_spec.files.yaml.keys import known_key, resembles_key, short_name
from nj_spec.files.yaml.nodes import Node, Scalar
from nj_spec.files.yaml.pasted_text import starts_with_key
from nj_spec.files.yaml.scanner import IN_TEXT
from nj_spec.files.yaml.spelling import fold
from nj_spec.language import Phrase
from nj_spec.problems import Place, Problem, brief
from nj_spec.rules.declarations import RULES

_DASH = re.compile(r" *[-–—•*] ")
_QUOTED_MAIL = re.compile(r">[> ]*+[^\s:][^:]*:")


def syntax_problem(
    error: yaml.MarkedYAMLError, lines: Sequence[str], place_of: Callable[[yaml.Mark], Place]
) -> Problem:
    """`lines` are those that were parsed, indented with spaces alone."""
    code, mark = _as_yaml_sees_it(error, lines)
    at = min(mark.line, len(lines) - 1)
    if code in ("syntax-escape", "syntax-quote", "syntax-bracket"):
        return Problem(code, place_of(mark))
    if (bare := _item_without_dash(lines, at)) is not None:
        return Problem(
            "syntax-dash", place_of(yaml.Mark("", 0, bare, _indent(lines[bare]), None, 0))
        )
    return Problem(_habit(lines, at, in_text=error.problem == IN_TEXT) or code, place_of(mark))


def _as_yaml_sees_it(error: yaml.MarkedYAMLError, lines: Sequence[str]) -> tuple[str, yaml.Mark]:
    context, problem = error.context or "", error.problem or ""
    opening = error.context_mark or error.problem_mark
    mark = error.problem_mark or opening
    assert opening is not None
    assert mark is not None
    if "escape" in problem:
        return "syntax-escape", mark
    if "quoted scalar" in context:
        return "syntax-quote", opening
    if "flow" in context and error.context_mark:
        return "syntax-bracket", opening
    if "expected ':'" in problem:
        return "syntax-colon", opening
    starts_line = not lines[min(mark.line, len(lines) - 1)][: mark.column].strip()
    if starts_line and "cannot start" not in problem:
        return "syntax-indent", mark
    return "syntax-one-per-line" if "mapping values" in problem else "syntax", mark


def _habit(lines: Sequence[str], at: int, *, in_text: bool) -> str | None:
    """A way of writing that is right in a message or a note, and wrong in YAML."""
    line = lines[at]
    if line.startswith(">") and any(map(_QUOTED_MAIL.match, lines[at:])):
        return "syntax-quoted-mail"
    if _DASH.match(line) or _is_rule(line):
        return None
    if ":" in line:
        return "syntax-colon-in-text" if in_text else None
    rules_below = (resembles_key(each.partition(":")[0]) for each in lines[at:][:20] if ":" in each)
    return "syntax-signature" if at and not _indent(line) and not any(rules_below) else None


def _item_without_dash(lines: Sequence[str], at: int) -> int | None:
    """The line of a list, at or above this one, that lacks the dash of its neighbours."""
    indent = _indent(lines[at])
    above = [n for n in range(at, -1, -1) if lines[n].strip() and _indent(lines[n]) <= indent]
    if not indent:
        in_list = len(above) > 1 and _DASH.match(lines[above[1]]) and lines[at - 1].strip()
        item = not _DASH.match(lines[at]) and not _is_rule(lines[at])
        return at if in_list and item else None
    level = list(takewhile(lambda n: _indent(lines[n]) == indent, above))
    bare = [n for n in level if not _DASH.match(lines[n]) and lines[n].lstrip()[0] != "#"]
    owner = lines[above[len(level)]].strip() if len(level) < len(above) else ""
    dashed = any(_DASH.match(lines[n]) for n in level)
    listed = dashed or (owner.endswith(":") and known_key(owner) == "notes")
    return bare[-1] if listed and bare and not _is_rule(lines[bare[-1]]) else None


def _is_rule(line: str) -> bool:
    head, colon, _ = line.partition(":")
    if colon:
        return bool(known_key(head)) or fold(head) in {fold(short_name(key)) for key in RULES}
    return not _indent(line) and starts_with_key(line)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def comma_problem(before: Node, rest: Scalar) -> Problem:
    """Between braces, `rest` follows a comma and has no colon: it belonged to `before`."""
    hint = None
    if isinstance(before, Scalar) and before.text.isdigit() and re.fullmatch(r"\d{3}", rest.text):
        hint = Phrase("problems.hint.thousands", {"number": before.text + rest.text})
    return Problem("syntax-comma", rest.place, {"word": brief(rest.text)}, hint=hint)
