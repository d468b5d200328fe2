"""From a file's text to a layer, or to a refusal that does not show what is not a variant."""

import json
import re
from contextlib import suppress

from nj_spec.files.variants.layers.customs import custom_named
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.layers.reader import read_layer
from nj_spec.files.yaml.keys import RECORD, field_named, known_key, resembles_key
from nj_spec.files.yaml.nodes import Node, is_blank, pairs_of, size_of
from nj_spec.files.yaml.parser import parse_around_errors, tab_widths
from nj_spec.files.yaml.pasted_text import starts_with_key, unwrapped
from nj_spec.files.yaml.spelling import fold
from nj_spec.language import Text
from nj_spec.problems import InputError, Place, Problem, brief, refusal
from nj_spec.rules.declarations import RULES

_KEY = re.compile(r"(?m)^([^\S\n]*+)[{\"'“«]?([^\n#:：]{1,80})(?:[:：]|$)")


def read_variant_text(text: str, file: str, *, with_schema: bool, named: bool) -> tuple[Layer, int]:
    """The layer, and how many values it holds. `named` is for a file that the user asked for."""
    best: tuple[Layer, int] | None = None
    text, title = unwrapped(text)
    for tab_width in tab_widths(text):
        attempt = _read(text, file, tab_width, with_schema, named)
        if best is None or len(attempt[0].problems) < len(best[0].problems):
            best = attempt
        if not best[0].problems:
            break
    assert best is not None
    best[0].name = best[0].name or (Text.of(title) if title else None)
    if title and starts_with_key(title) and re.search(r"\d", title):  # `Jokers 2`
        blanks = {"key": brief(title)}
        best[0].problems.append(Problem("rule-in-text", Place(file, 1, 1), blanks, "warning"))
    return best


def _read(text: str, file: str, tab: int, with_schema: bool, named: bool) -> tuple[Layer, int]:
    start = Place(file, 1, 1)
    root, syntax_problems = parse_around_errors(text, file, tab)
    if root and not syntax_problems and (is_blank(root) or pairs_of(root) == []):
        raise refusal("empty-file", start)
    keys = _top_level_keys(text, None if syntax_problems else root)
    if not all(map(known_key, keys)) and {"variant", "rounds"} <= {
        field_named(key, RECORD) for key in keys
    }:
        raise refusal("record-not-variant", start)
    known = sum(resembles_key(key) or (named and bool(custom_named(key))) for key in keys)
    # A parent's path may come from someone else's file, so it has to look more like a variant.
    if known == 0 or (not named and 2 * known <= len(keys)):
        limits = [p for p in syntax_problems if "most" in p.blanks]
        if named and limits:
            raise refusal(limits[0].code, start, **limits[0].blanks)
        raise refusal("not-a-variant", start)
    if root and pairs_of(root) is None and not syntax_problems:
        raise refusal("syntax-colon", root.place)
    try:
        layer = read_layer(root, file, with_schema=with_schema) if root else Layer(file)
    except InputError as error:
        layer = Layer(file, problems=list(error.problems), doubtful=set(RULES))
    if syntax_problems:
        layer.problems[:] = [
            *syntax_problems,
            *(p for p in layer.problems if p.code != "reading-without-rule"),
        ]
        layer.doubtful.update(RULES)
    return layer, size_of(root) if root else 0


def is_variant_or_record(text: str) -> bool:
    """As opposed to a sheet, a report or JSON results. It need not be valid."""
    keys = [key for key in _top_level_keys(text, None) if not key.startswith("-")]
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text), dict):
            # What `show --json` prints has most of a variant's keys.
            return bool(data) and all(map(_is_file_key, data))
    return 2 * sum(map(_is_file_key, keys)) > len(keys)


def _is_file_key(text: str) -> bool:
    return bool(known_key(text) or field_named(text, RECORD))


def _top_level_keys(text: str, root: Node | None) -> list[str]:
    if root and (pairs := pairs_of(root)):
        return [key.text for key, _ in pairs[:40]]
    lines = _KEY.findall(text)[:200]
    margin = min((len(indent) for indent, _ in lines), default=0)
    return [key for indent, key in lines if len(indent) == margin and fold(key)][:40]
