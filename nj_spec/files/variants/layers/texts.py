"""Reads users' own words: names, notes, readings and sources."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nj_spec.files.variants.layers import misreads
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.nodes import Items, Node, Scalar, is_blank, items_of, quote, says_nothing
from nj_spec.files.yaml.reader import Reader
from nj_spec.language import LANGUAGES, Text
from nj_spec.rules.variant import Source

# Those that the scanner does not take for a dash.
_BULLET = re.compile(r"[●○■□☐◆▫‣►▶▸➢➤→✓✔❖]\ufe0f?\s*")
_APOSTROPHES = re.compile(r"'((?:[^']|(?<=\w)'(?=\w))*+)'")


def read_words(reader: Reader, node: Node, owner: str) -> Text | None:
    if isinstance(node, Scalar):
        return Text.of(_words(reader, node, owner))
    if isinstance(node, Items) and node.place.points_at("["):
        reader.error("brackets-in-text", node.place, text=quote(node))
        return None
    example, before = f"{owner}: {{fr: …, en: …}}", len(reader.problems)
    words = {}
    for code, value in reader.fields(node, owner, LANGUAGES, example).items():
        if isinstance(value, Scalar) and not is_blank(value):
            words[code] = _words(reader, value, owner)
        else:
            reader.wrong_shape(value, code, example)
    if not words and len(reader.problems) == before:
        reader.wrong_shape(node, owner, example)
    if list(words) == ["en"]:
        misreads.check_english_alone(reader, node)
    either = next(iter(words.values()), None)
    return Text(words.get("fr", either), words.get("en", either)) if either else None


def _words(reader: Reader, node: Scalar, owner: str) -> str:
    misreads.check_text(reader, node, owner)
    # In 'Les règles d'Oncle Paul' the outer marks are quotes, whatever YAML makes of it.
    quoted = node.style == "" and _APOSTROPHES.fullmatch(node.text)
    return quoted[1] if quoted else node.text.rstrip("\n")


def listed_texts(reader: Reader, node: Node) -> list[Node]:
    """The items of `notes` or `sources`, with or without their dashes."""
    if isinstance(node, Scalar) and node.style == "" and not says_nothing(node):
        return list(_without_dashes(reader, node))
    items = items_of(node)
    misreads.check_commas(reader, items)
    return items


def _without_dashes(reader: Reader, node: Scalar) -> Iterator[Scalar]:
    """YAML joins the lines into one text. Bullets, or else whole sentences, tell them apart."""
    lines = [line.strip() for line in node.typed.split("\n")]
    bulleted = bool(_BULLET.match(lines[0]))
    texts: list[list[str]] = []
    doubted = False
    for at, line in enumerate(lines):
        bullet = _BULLET.match(line)
        sentence = not bulleted and line[:1].isupper() and lines[at - 1][-1:] in ".!?…»"
        if not at or bullet or sentence:
            texts.append([line[bullet.end() :] if bullet else line])
        elif line:
            goes_on = line[0].isalnum() if bulleted else line[0].islower() and lines[0][0].isupper()
            doubted |= not goes_on
            texts[-1].append(line)
    if len(texts) > limits.VARIANT_VALUES:
        texts, doubted = [[node.text]], True
    if doubted:
        reader.warn("lines-joined", node.place)
    for text in texts:
        yield replace(node, text=" ".join(text), comment=node.comment * (text is texts[-1]))


def read_source(reader: Reader, node: Node) -> Source | None:
    if isinstance(node, Scalar) or (isinstance(node, Items) and node.place.points_at("[")):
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
