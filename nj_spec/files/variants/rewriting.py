"""A variant written again as one file that needs no other, and that makes the same sheet."""

import re
from collections.abc import Iterator, Mapping

from nj_spec.files.variants.bundled import GAMES, bundled_ids
from nj_spec.files.variants.layers.parser import read_variant_text
from nj_spec.files.variants.loader import check, load_bundled
from nj_spec.files.variants.writer import (
    keys_to_write,
    variant_yaml,
    yaml_text,
    yaml_value,
    yaml_words,
)
from nj_spec.files.yaml.nodes import Items, Node, Scalar
from nj_spec.files.yaml.parser import parse_around_errors, tab_widths
from nj_spec.rules.declarations import RULES
from nj_spec.rules.resolved import DEFAULTS
from nj_spec.rules.variant import USUAL_GAME, Variant

ABOUT = ("description", "age", "duration", "sources", "options")
_COMMENT = re.compile(r"(?:^|\s)#[ \t]?(.*)")


def variant_file(variant: Variant, comments: Mapping[str, str] | None = None) -> str:
    """It extends the bundled variants that have a part in it, and says all the rest itself.

    `comments` are as `comments_in` gives them. Those of a rule that is left unsaid go to the top.
    """
    parents, start = _parents(variant)
    own = {setting: o for setting, o in variant.origins.items() if o.file not in parents}
    readings = {key: origin.reading for (key, _), origin in own.items() if origin.reading}
    usual = set(RULES) - {*variant.rules.differences(DEFAULTS), *readings}
    # With no sources, it is by confirming a rule that a file says it is a whole game.
    confirms = [key for key in RULES if key in usual and (key, None) in own and not variant.base]
    restated = [setting for setting in own if setting[0] not in confirms]
    written = keys_to_write(variant.rules, start.rules, restated)
    comments = dict(comments or {})
    comments[""] = "\n".join(text for key, text in comments.items() if key not in written)
    notes = [note for note in variant.notes if note not in start.notes]
    rest = (notes, comments, variant.instead, start.instead, confirms)
    lines = [f"{key}: {value}" for key, value in about_lines(variant, start).items()]
    lines += ["readings:"] * bool(readings)
    lines += [f"  {key}: {yaml_words(readings[key])}" for key in RULES if key in readings]
    head = variant_yaml(variant.name, parents, variant.rules, start.rules, *rest, restated=restated)
    return head + "".join(f"{line}\n" for line in lines)


def _parents(variant: Variant) -> tuple[list[str], Variant]:
    """Their ids, and what they come to. One whose notes were not kept would bring them back."""
    inherited = variant.base.origins.values() if variant.base else ()
    files = dict.fromkeys(origin.file for origin in (*inherited, *variant.origins.values()))
    ids = [file for file in files if file and file in bundled_ids()]
    ids = [id_ for id_ in ids if set(load_bundled(id_).notes) <= set(variant.notes)]
    ids.sort(key=lambda id_: id_ not in GAMES)
    while ids and not (start := check({"extends": ids}, read_files=False).variant):
        ids.pop()  # it needed a rule of the file's own to be valid
    return (ids, start) if ids and start else ([], USUAL_GAME)


def comments_in(text: str) -> dict[str, str]:
    """By the rule that each stands above or beside, and under "" those of no rule."""
    layer, _ = read_variant_text(text, "", with_schema=False, named=True)
    rules = {place.line: key for (key, _), place in layer.places.items() if key in RULES}
    root, _ = parse_around_errors(text, "", next(iter(tab_widths(text))))
    for typed in _typed(root) if root else ():
        text = text.replace(typed, typed.replace("#", "-"))
    comments: dict[str, list[str]] = {"": []}
    waiting = comments[""]
    for number, line in enumerate(text.split("\n"), 1):
        waiting += _COMMENT.findall(line)
        if line.strip() and not line.lstrip().startswith("#"):
            if waiting is not comments[""]:
                comments.setdefault(rules.get(number, ""), []).extend(waiting)
            waiting = []
    comments[""] += waiting if waiting is not comments[""] else []
    return {key: "\n".join(lines) for key, lines in comments.items() if lines}


def _typed(node: Node) -> Iterator[str]:
    """The texts in which a `#` starts no comment."""
    if isinstance(node, Scalar):
        yield from [node.typed] * ("#" in node.text)
        return
    for child in node.items if isinstance(node, Items) else sum(node.pairs, ()):
        yield from _typed(child)


def about_lines(variant: Variant, base: Variant) -> dict[str, str]:
    """What a variant says beside its name, rules and notes, each key's value on one line."""
    texts = {key: getattr(variant, key) for key in ("description", "age", "duration")}
    sources = [
        _flow({"title": yaml_words(source.title), "url": source.url and yaml_text(source.url)})
        for source in variant.sources
        if source not in base.sources
    ]
    lists = {"sources": sources, "options": [_option(each, variant) for each in variant.options]}
    lines = {key: yaml_words(text) for key, text in texts.items() if text}
    return lines | {key: f"[{', '.join(items)}]" for key, items in lists.items() if items}


def _option(option: Variant, without: Variant) -> str:
    rules, base = option.rules, without.rules
    notes = ", ".join(yaml_words(note) for note in option.notes if note not in without.notes)
    about = {
        "name": option.name.fr and yaml_words(option.name),
        "description": yaml_words(option.description) if option.description else None,
        "notes": notes and f"[{notes}]",
    }
    keys = rules.differences(base)
    return _flow(about | {key: yaml_value(key, rules.whole(key), base.whole(key)) for key in keys})


def _flow(pairs: Mapping[str, str | None]) -> str:
    return f"{{{', '.join(f'{key}: {value}' for key, value in pairs.items() if value)}}}"
