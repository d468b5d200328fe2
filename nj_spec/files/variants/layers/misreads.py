"""Warns of texts that YAML reads otherwise than their writer seems to have meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nj_spec.files.variants.bundled import bundled_named
from nj_spec.files.variants.layers.customs import custom_line
from nj_spec.files.variants.layers.values import fits, rule_for_value
from nj_spec.files.yaml.keys import ABOUT, TEXTS, known_key
from nj_spec.files.yaml.nodes import Node, Scalar, is_blank, items_of, pairs_of, quote
from nj_spec.files.yaml.reader import Reader
from nj_spec.files.yaml.spelling import fold
from nj_spec.files.yaml.vocabulary import folded, meanings
from nj_spec.problems import brief
from nj_spec.rules.declarations import RULES, SECTIONS

_PROSE = ("notes", "description")
_MOST_COLONS = 8
# A code that swallows a letter. A line break is one only where it cuts into a word or a path.
_LOST_BACKSLASH = re.compile(r"\\\\|(\\[0abtvfreNLP_ ]|(?<=[\w:])\\n(?=[a-zà-ÿ]))")


def check_text(reader: Reader, node: Scalar, owner: str) -> None:
    if node.style == "" and _seems_cut(node, prose=owner in _PROSE or owner in RULES):
        reader.warn("text-cut-by-comment", node.place, lost=brief(node.comment.strip()))
    if node.style == '"' and (codes := [*filter(None, _LOST_BACKSLASH.findall(node.typed))]):
        reader.warn("backslash-lost", node.place, escape=codes[0])
    # Quotes say that it is all text, and a reading may well cite a rule.
    exposed = node.style in ("", "|", ">") and owner not in RULES
    if exposed and (key := next(_rules_in(node.text, owner), None)):
        reader.warn("rule-in-text", node.place, key=brief(key))


def _seems_cut(node: Scalar, *, prose: bool) -> bool:
    if re.match(r"\s+#(?:[^\s#]| \d)", node.comment):
        return True
    goes_on = re.match(r"\s#\s(\w+)|\s#[.!?]?\s*$", node.comment)
    if not goes_on or node.text[-1:] in ".!?…»":
        return False
    word = goes_on[1] or ""
    return not word or (word.islower() and (prose or fold(word) in folded("linking")))


def _rules_in(text: str, owner: str) -> Iterator[str]:
    """Keys that are followed by a value which they would take."""
    pieces = re.split("[:=]", text[:2000], maxsplit=_MOST_COLONS)
    for at, (before, after) in enumerate(pairwise(pieces), 2):
        words, value = before.split()[-4:], after.partition("\n")[0].split()
        # The next key, if there is one, is at the end of this value.
        values = [" ".join(value[: len(value) - n]) for n in range(4 if at < len(pieces) else 1)]
        last = "".join(words[-1:])
        if known_key(after, last) if last in SECTIONS else owner == "name" and last in ABOUT:
            yield last
        for start in range(len(words)):
            key = " ".join(words[start:])
            if (name := known_key(key)) and any(_takes(name, key, each) for each in values):
                yield key


def _takes(name: str, key: str, value: str) -> bool:
    if name == "extends":
        first = re.split("[,+]", value)[0]
        return bool(bundled_named(first) or re.search(r"\.ya?ml\b", first))
    if name in SECTIONS:
        name = rule_for_value(name, value) or ""
    return name in RULES and ((key == name and "." in key) or fits(RULES[name], value))


def check_commas(reader: Reader, items: Sequence[Node]) -> None:
    """Between brackets, each comma starts another text."""
    for one, other in pairwise(items):
        if isinstance(one, Scalar) and isinstance(other, Scalar) and one.style == other.style == "":
            sentence = one.text[:1].isupper() or " " in one.text
            goes_on = other.text[:1].islower() or other.text[:1].isdigit()
            address = "://" in other.text
            if sentence and goes_on and not address and one.place.line == other.place.line:
                reader.warn("text-cut-by-comma", other.place, rest=brief(other.text))
                return


def check_options(reader: Reader, pairs: Sequence[tuple[Scalar, Node]]) -> None:
    """An option that is only a title, before a rule at the margin or after a dash of its own."""
    for at, (key, node) in enumerate(pairs):
        if not key.place.line or known_key(key.text) != "options":
            continue
        options = [pairs_of(item) or [] for item in items_of(node)]
        for option, after in pairwise([*options, pairs[at + 1 : at + 2]]):
            idle = option and all(known_key(k.text) in TEXTS or is_blank(v) for k, v in option)
            names = [known_key(k.text) for k, _ in after]
            if idle and "name" not in names and {*RULES, *SECTIONS}.intersection(names):
                reader.warn("option-without-rule", after[0][0].place, key=brief(after[0][0].text))


def check_bare_bonus(reader: Reader, key: Scalar, node: Node) -> None:
    """At the margin, `prime` is short for the run bonus, but a family may mean one of its own."""
    if meanings("custom", key.text) == ["bonus"] and re.match("[1-9]", quote(node)):
        line = custom_line(key, node, "bonus")
        reader.warn("bonus-for-each-run", key.place, word=key.text, otherwise=line)


def check_english_alone(reader: Reader, node: Node) -> None:
    """`En : hiver…` starts with a French word, not with a language."""
    for key, _ in pairs_of(node) or []:
        if key.style == "" and key.place.line and not key.place.points_at("en:"):
            reader.warn("text-starts-with-en", key.place, word=key.text)
