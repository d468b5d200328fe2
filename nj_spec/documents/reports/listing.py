"""The plain page of a listing about one variant."""

from nj_spec.documents.blocks import (
    Block,
    Document,
    Line,
    Page,
    Paragraph,
)
from nj_spec.documents.phrases import customs_left_out
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.variant import Variant


def left_out(language: Language, *variants: Variant) -> list[Block]:
    """The warning that their notes and customs were not played, if they have any."""
    text = customs_left_out(language, *variants)
    return [Paragraph(text, "warning")] if text else []


def listing(
    language: Language, kicker: str, variant: Variant, blocks: list[Block], footer: list[Line]
) -> Document:
    name = inert(language.words(variant.name))
    return Document(language.code, name, [Page("report", inert(kicker), name, [], blocks, footer)])
