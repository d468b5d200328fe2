"""The bundled variants: whole games, then house rules by moment of play."""

from collections.abc import Iterator

from nj_spec.documents.blocks import Block, Document, Heading, Page, Table, line, row, words
from nj_spec.files.variants.bundled import bundled_ids
from nj_spec.files.variants.loader import load_bundled
from nj_spec.files.variants.phases import bundled_groups
from nj_spec.language import Language, Phrase
from nj_spec.rules.variant import Variant


def catalogue(language: Language) -> Document:
    head = [line(language, f"story.column.{key}") for key in ("id", "name", "description")]
    blocks: list[Block] = []
    for heading, variants in _groups(language):
        rows = [
            row(words(id_, "code"), language.words(each.name), language.words(each.description))
            for id_, each in variants.items()
        ]
        blocks += [Heading(heading), Table(head, rows, "words")]
    title = language.say("story.catalogue")
    return Document(
        language.code, title, [Page("report", language.say("words.game"), title, [], blocks)]
    )


def catalogue_text(language: Language) -> str:
    """A line for each variant, which starts with its id. Headings start with `#`."""
    width = max(map(len, bundled_ids()))
    return "\n".join(
        f"# {heading}\n"
        + "".join(f"{id_:{width}}  {language.words(each.name)}\n" for id_, each in variants.items())
        for heading, variants in _groups(language)
    )


def _groups(language: Language) -> Iterator[tuple[str, dict[str, Variant]]]:
    for phase, ids in bundled_groups().items():
        key = "cli.list.house-rules" if phase else "cli.list.games"
        heading = language.say(key, phase=Phrase(f"rules.phase.{phase}"))
        yield heading, {id_: load_bundled(id_) for id_ in ids}
