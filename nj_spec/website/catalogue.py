"""The variants that a site publishes."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from nj_spec.files.dialect import limits
from nj_spec.files.dialect.decoding import read_text
from nj_spec.files.variants.bundled import GAMES, bundled_ids, bundled_path
from nj_spec.files.variants.resolving import check_untrusted_text, load_bundled
from nj_spec.files.variants.writing import variant_yaml
from nj_spec.problems import InputError
from nj_spec.rules.variant import Variant


@dataclass(frozen=True)
class Published:
    id: str
    kind: Literal["game", "house-rule", "own"]
    variant: Variant
    yaml: str

    @property
    def base(self) -> str:
        """The bundled variant that the form starts from."""
        return self.id if self.kind != "own" else _nearest_base(self.variant)


def slug(name: str) -> str:
    """Safe in an address and as a file's name."""
    letters = unicodedata.normalize("NFKD", name.lower().replace("œ", "oe"))
    return "-".join(re.findall("[a-z0-9]+", letters.encode("ascii", "ignore").decode()))[:60] or "x"


def published(extras: Mapping[str, Variant]) -> list[Published]:
    """`extras` are keyed by the names that they were given on the command line."""
    entries = [
        Published(
            id_,
            "game" if id_ in GAMES else "house-rule",
            load_bundled(id_),
            bundled_path(id_).read_text(encoding="utf-8"),
        )
        for id_ in bundled_ids()
    ]
    for source, variant in extras.items():
        id_ = stem = slug(re.sub(r"(?i)\.ya?ml$", "", Path(source).name))
        taken, number = {entry.id for entry in entries}, 1
        while id_ in taken:
            number += 1
            id_ = f"{stem}-{number}"
        entries.append(Published(id_, "own", variant, _standalone(source, variant)))
    return entries


def _standalone(source: str, variant: Variant) -> str:
    """The file itself, unless it needs others: a download must work by itself."""
    try:
        text = read_text(Path(source), limits.VARIANT_BYTES)
        alone = check_untrusted_text(text).require()
        if (alone.name, alone.rules, alone.notes) == (variant.name, variant.rules, variant.notes):
            return text
    except InputError:
        pass
    base = _nearest_base(variant)
    return variant_yaml(variant.name, base, variant.rules, load_bundled(base).rules, variant.notes)


def _nearest_base(variant: Variant) -> str:
    extended = (
        id_ for id_ in GAMES if variant.base and variant.base.name == load_bundled(id_).name
    )
    return next(extended, GAMES[0])
