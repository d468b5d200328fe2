"""Reads users' own words: names, notes, readings and sources."""

import re

from nj_spec.files.dialect.nodes import Node, Scalar, is_blank, says_nothing
from nj_spec.files.dialect.reader import Reader
from nj_spec.language import LANGUAGES, Text
from nj_spec.problems import Problem, brief
from nj_spec.rules.variant import Source


def read_words(reader: Reader, node: Node, owner: str) -> Text | None:
    if isinstance(node, Scalar):
        _check_cut_by_comment(reader, node)
        return Text.of(node.text.rstrip("\n"))
    example, before = f"{owner}: {{fr: …, en: …}}", len(reader.problems)
    words = {}
    for code, value in reader.fields(node, owner, LANGUAGES, example).items():
        if isinstance(value, Scalar) and not is_blank(value):
            _check_cut_by_comment(reader, value)
            words[code] = value.text.rstrip("\n")
        else:
            reader.wrong_shape(value, code, example)
    if not words and len(reader.problems) == before:
        reader.wrong_shape(node, owner, example)
    either = next(iter(words.values()), None)
    return Text(words.get("fr", either), words.get("en", either)) if either else None


def _check_cut_by_comment(reader: Reader, node: Scalar) -> None:
    place = node.place
    line, start = place.excerpt or "", (place.column or 1) - 1
    cut = re.match(r"\s+#(?:[^\s#]+| \d+)", line[start + len(node.text) :])
    if cut and line.startswith(node.text, start):
        blanks = {"lost": brief(cut[0].strip())}
        reader.add(Problem("text-cut-by-comment", place, blanks, severity="warning"))


def read_source(reader: Reader, node: Node) -> Source | None:
    if isinstance(node, Scalar):
        title = read_words(reader, node, "sources")
        return Source(title) if title and not is_blank(node) else None
    example, before = "- {title: …, url: …}", len(reader.problems)
    found = reader.fields(node, "sources", ("title", "url"), example)
    url = found.get("url")
    if "title" not in found or is_blank(found["title"]) or not isinstance(url, Scalar | None):
        if len(reader.problems) == before:
            reader.wrong_shape(node, "sources", example)
        return None
    title = read_words(reader, found["title"], "title")
    address = url.text.strip() if url and not says_nothing(url) else None
    return Source(title, address) if title else None
