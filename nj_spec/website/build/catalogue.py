"""The variants that a site publishes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nj_spec.documents.blocks import Document
from nj_spec.documents.event.kit import Part, kit
from nj_spec.files.variants.bundled import bundled_ids, bundled_path
from nj_spec.files.variants.loader import check_file_text, load_bundled
from nj_spec.files.variants.phases import bundled_groups
from nj_spec.files.variants.rewriting import variant_file
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.decoding import read_text
from nj_spec.files.yaml.paths import typed_path
from nj_spec.language import Language
from nj_spec.problems import InputError, Problem
from nj_spec.rules.variant import Variant
from nj_spec.website.build.addresses import assign_addresses
from nj_spec.website.rules.codes import page_of, published_code, with_code
from nj_spec.website.rules.links import slug

OWN, GAME = "own", "whole"


@dataclass(frozen=True)
class Published:
    id: str
    group: str
    """`OWN`, `GAME`, or the moment of play that a house rule belongs to."""
    variant: Variant
    yaml: str

    def document(self, part: Part, language: Language, url: str | None) -> Document:
        """With the site's `url`, a sheet has the QR code of its page."""
        document = kit(self.variant, language, parts=part)
        if not url:
            return document
        return with_code(document, published_code(page_of(url, self.id, language), language))


def published(
    folder: Path, extras: Mapping[str, Variant]
) -> tuple[list[Published], dict[str, str], list[Problem]]:
    """`extras` are keyed by their names on the command line. Also gives their ids, and warnings."""
    texts = {source: _standalone(source, variant) for source, variant in extras.items()}
    wanted = {
        source: (slug(re.sub(r"(?i)\.ya?ml$", "", Path(source).name)), text)
        for source, text in texts.items()
    }
    ids, warnings = assign_addresses(folder, wanted, reserved=bundled_ids())
    entries = [Published(ids[source], OWN, extras[source], texts[source]) for source in extras]
    entries += [
        Published(id_, phase or GAME, load_bundled(id_), bundled_path(id_).read_text("utf-8"))
        for phase, group in bundled_groups().items()
        for id_ in group
    ]
    return entries, ids, warnings


def _standalone(source: str, variant: Variant) -> str:
    """The file itself, unless it needs others: a download must work by itself."""
    try:
        text = read_text(typed_path(source), limits.VARIANT_BYTES)
        alone = check_file_text(text, "").require()
        if (alone.name, alone.rules, alone.notes) == (variant.name, variant.rules, variant.notes):
            return text
    except InputError:
        pass
    return variant_file(variant)
