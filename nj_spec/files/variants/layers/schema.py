"""The JSON Schema of variant files, derived from the rules' declarations."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from nj_spec.cards import JOKERS
from nj_spec.files.variants.layers.jokers import spelt_out
from nj_spec.files.variants.layers.slips import FATES
from nj_spec.files.yaml.keys import INSTEAD, OTHERS, table_of
from nj_spec.files.yaml.limits import OPTIONS
from nj_spec.files.yaml.reader import FORMAT
from nj_spec.language import Language, speak
from nj_spec.rules.declarations import RULES, SECTIONS
from nj_spec.rules.kinds import NONE, CardList, Choice, EntryTable, Schema
from nj_spec.rules.own_payments import PaymentTable
from nj_spec.rules.resolved import DEFAULTS
from nj_spec.rules.rule import Rule


def variant_schema(lang: str = "en") -> Schema:
    """Describes the canonical spellings. Other spellings are tidied into these, then checked."""
    from nj_spec.files.variants.bundled import bundled_ids

    language = speak(lang)
    text = {"$ref": "#/$defs/text"}
    parent = {
        "anyOf": [{"enum": list(bundled_ids())}, {"type": "string", "pattern": r"/|\.ya?ml$"}]
    }
    source = _closed({"title": text, "url": {"type": "string"}}) | {"required": ["title"]}
    text_or_number = {"anyOf": [text, {"type": "integer"}]}
    inline = {"allOf": [{"$ref": "#"}, {"not": {"required": ["options"]}}]}
    about: dict[str, Schema] = {
        "format": {"const": FORMAT},
        "name": text,
        "description": text,
        "age": text_or_number,
        "duration": text_or_number,
        "extends": {"anyOf": [parent, {"type": "array", "items": parent}]},
        "sources": {"type": "array", "items": source},
        "notes": {"type": "array", "items": text},
        "readings": _closed(dict.fromkeys(RULES, text)),
        INSTEAD: _closed(dict.fromkeys(RULES, text) | {OTHERS: {"enum": list(FATES)}}),
        "confirms": {"type": "array", "items": {"enum": list(RULES)}},
        "options": {"type": "array", "items": {"anyOf": [parent, inline]}, "maxItems": OPTIONS},
    }
    properties = {
        key: schema | {"description": language.say(f"schema.{key}")}
        for key, schema in about.items()
    }
    rules = {key: _rule_schema(rule, language) for key, rule in RULES.items()}
    for section in SECTIONS:
        inside = {k.partition(".")[2]: s for k, s in rules.items() if RULES[k].section == section}
        properties[section] = _closed(inside) | {"type": ["object", "null"]}
    words = {"type": "string"}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": language.say("schema.title"),
        **_closed(properties | rules),
        "minProperties": 1,
        "$defs": {
            "text": {"anyOf": [words, _closed({"fr": words, "en": words}) | {"minProperties": 1}]}
        },
    }


def _closed(properties: Mapping[str, Schema]) -> Schema:
    return {"type": "object", "properties": dict(properties), "additionalProperties": False}


def _rule_schema(rule: Rule, language: Language) -> Schema:
    help_lines = [language.say(f"rules.{rule.key}.help")]
    if isinstance(rule.kind, Choice):
        help_lines += [
            f"{option} — {language.say(f'rules.{rule.key}.is.{option}')}"
            for option in rule.kind.options
        ]
    default = DEFAULTS.plain(rule.key)
    schema = rule.kind.schema()
    if isinstance(rule.kind, EntryTable):
        schema["propertyNames"]["enum"].append(OTHERS)
        others = {"enum": list(FATES), "description": language.say("schema.others")}
        schema["properties"] = {OTHERS: others}
    if isinstance(rule.kind, PaymentTable):
        payment, _ = schema["additionalProperties"]["anyOf"]
        for key, field in payment["properties"].items():
            payment["properties"][key] = field | {
                "description": language.say(f"schema.payment.{key}")
            }
        schema["properties"] = {OTHERS: {"anyOf": [{"enum": list(FATES)}, payment]}}
    return schema | {
        "title": language.say(f"rules.{rule.key}.label"),
        "description": "\n".join(help_lines),
        "default": NONE if default is None else default,
    }


def schema_faults(values: Mapping[str, Any]) -> Iterator[tuple[str, str | None]]:
    """The rules, and entries of tables, that the schema refuses. Keys must all be text."""
    for error in _validator().iter_errors({"format": FORMAT, **values}):
        key, *inside = error.absolute_path
        # Of a rule with several forms, the faults that are in one of its entries.
        inside = inside or [each.path[0] for each in error.context or () if each.path]
        by_entry = table_of(key) and isinstance(values[key], dict)
        for entry in inside if inside and by_entry else [None]:
            yield key, entry


def declaration_faults(values: Mapping[str, Any]) -> Iterator[tuple[str, str | None]]:
    """The same verdicts without jsonschema, which a browser does not have."""
    for key, value in values.items():
        kind, table = RULES[key].kind, table_of(key)
        if table and isinstance(value, dict) and value:
            for entry, number in value.items():
                if not table.entry.accepts(number) and not (number == NONE and kind is table):
                    yield key, entry
        elif kind.merges and isinstance(value, dict):
            payments = {title: each for title, each in value.items() if each != NONE}
            if not kind.accepts(spelt_out(payments, JOKERS)):
                yield key, None
        elif not kind.accepts(spelt_out(value, JOKERS) if isinstance(kind, CardList) else value):
            yield key, None


@cache
def _validator() -> Any:
    from jsonschema import Draft7Validator

    return Draft7Validator(variant_schema())
