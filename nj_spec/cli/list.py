"""`list`: the bundled variants."""

from typer import Context

from nj_spec.cli.common import options
from nj_spec.cli.common.console import Destination
from nj_spec.documents.reports.catalogue import catalogue, catalogue_text
from nj_spec.files.variants.bundled import GAMES, bundled_ids
from nj_spec.files.variants.groups import phase_of
from nj_spec.files.variants.loader import load_bundled


def command(
    context: Context,
    as_json: options.Json = False,
    output: options.Output = None,
    format_: options.Format = None,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    language = context.obj
    to = Destination(language, output, format_, as_json=as_json)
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
