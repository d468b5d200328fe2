"""`list`: the bundled variants."""

from nj_spec.cli.common.console import ToListing
from nj_spec.documents.reports.catalogue import catalogue, catalogue_text
from nj_spec.files.variants.bundled import GAMES, bundled_ids
from nj_spec.files.variants.loader import load_bundled
from nj_spec.files.variants.phases import phase_of
from nj_spec.language import Language


def command(language: Language, to: ToListing) -> int:
    variants = {id_: load_bundled(id_) for id_ in bundled_ids()}
    entries = [
        {
            "id": id_,
            "kind": "game" if id_ in GAMES else "house-rule",
            "name": language.words(variant.name),
            "description": language.words(variant.description),
            "fingerprint": variant.fingerprint,
            "phase": phase_of(id_),
        }
        for id_, variant in variants.items()
    ]
    if to.wants_json:
        to.send_json(entries)
    elif to.format == "txt":
        to.send(catalogue_text(language))
    else:
        to.send_document(catalogue(language))
    return 0
