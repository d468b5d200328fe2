"""The plain page of a listing about one variant."""

from nj_spec.documents.blocks import (
    Block,
    Document,
    Line,
    Page,
)
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.variant import Variant


def listing(
    language: Language, kicker: str, variant: Variant, blocks: list[Block], footer: list[Line]
) -> Document:
    name = inert(language.words(variant.name))
    return Document(language.code, name, [Page("report", inert(kicker), name, [], blocks, footer)])
