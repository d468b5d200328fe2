"""A stored game's own copy of its rules, so that a later change to the variant changes no game."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NotRequired, TypedDict

from nj_spec.files.records.writer import inline_lines
from nj_spec.files.variants.loader import check_untrusted_text
from nj_spec.rules.variant import Variant


class OwnRules(TypedDict):
    rules: str
    base: NotRequired[str]
    """The game that they are a change to, if any: it tells which are house rules."""


def own_rules(variant: Variant) -> OwnRules:
    own: OwnRules = {"rules": "\n".join(inline_lines(variant))}
    if variant.base and variant.house_rules:
        own["base"] = "\n".join(inline_lines(variant.base))
    return own


def variant_of(game: Mapping[str, Any]) -> Variant:
    return _variant(game["rules"], game.get("base"))


@lru_cache(maxsize=8)
def _variant(rules: str, base: str | None) -> Variant:
    variant = check_untrusted_text(rules).require()
    return replace(variant, base=_variant(base, None) if base else None)
