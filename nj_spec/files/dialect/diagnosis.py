"""Names what the writer did, from where PyYAML stumbled."""

import re
from collections.abc import Callable, Sequence

import yaml

from nj_spec.files.dialect.keys import resembles_key
from nj_spec.files.dialect.nodes import Node, Scalar
from nj_spec.files.dialect.scanner import IN_TEXT
from nj_spec.files.dialect.wrapping import starts_with_key
from nj_spec.language import Phrase
from nj_spec.problems import Place, Problem, brief

_DASH = re.compile(r" *[-–—•*] ")
_QUOTED_MAIL = re.compile(r">[> ]*+[^\s:][^:]*:")


def syntax_problem(
    error: yaml.MarkedYAMLError, lines: Sequence[str], place_of: Callable[[yaml.Mark], Place]
) -> Problem:
    """`lines` are those that were parsed, indented with spaces alone."""
    code, mark = _as_yaml_sees_it(error, lines)
    at = min(mark.line, len(lines) - 1)
    if code not in ("syntax-escape", "syntax-quote", "syntax-bracket"):
        code = _habit(lines, at, in_text=error.problem == IN_TEXT) or code
    return Problem(code, place_of(mark))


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
    if _DASH.match(line):
        return None
    head, colon, _ = line.partition(":")
    indent = _indent(line)
    if resembles_key(head) if colon else not indent and starts_with_key(line):
        return None
    if in_text and colon:
        return "syntax-colon-in-text"
    above = (each for each in reversed(lines[:at]) if each.strip() and _indent(each) <= indent)
    sibling = next(above, "")
    if _DASH.match(sibling) and _indent(sibling) == indent and (indent or lines[at - 1].strip()):
        return "syntax-dash"
    rules_below = (resembles_key(each.partition(":")[0]) for each in lines[at:][:20] if ":" in each)
    return "syntax-signature" if at and not (indent or colon) and not any(rules_below) else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def comma_problem(before: Node, rest: Scalar) -> Problem:
    """Between braces, `rest` follows a comma and has no colon: it belonged to `before`."""
    hint = None
    if isinstance(before, Scalar) and before.text.isdigit() and re.fullmatch(r"\d{3}", rest.text):
        hint = Phrase("problems.hint.thousands", {"number": before.text + rest.text})
    return Problem("syntax-comma", rest.place, {"word": brief(rest.text)}, hint=hint)
