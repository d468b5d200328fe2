"""`diff`: how variants differ, in words, in examples and in figures."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Option

from nj_spec.cli.common import options
from nj_spec.cli.common.bot_games import ForMeasuring
from nj_spec.cli.common.console import ToReport, load_all
from nj_spec.comparison.comparison import (
    Comparison,
    compare,
    position,
    with_measurements,
    with_ranking,
    with_witnesses,
)
from nj_spec.comparison.witnesses import Witness
from nj_spec.documents.blocks import Document, line
from nj_spec.documents.diff.page import Saved, comparison_document
from nj_spec.files.guard import guard
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.files.variants.writer import yaml_value
from nj_spec.files.yaml.paths import typed_path
from nj_spec.language import Language

THEY_DIFFER = 3


def command(
    language: Language,
    variants: options.VariantNames,
    *,
    examples: Annotated[bool, Option("--examples")] = False,
    witness: Annotated[str | None, Option("--witness", metavar="DIR")] = None,
    measure: Annotated[bool, Option("--measure")] = False,
    each: Annotated[bool, Option("--each")] = False,
    details: options.Details = False,
    exit_code: Annotated[bool, Option("--exit-code")] = False,
    players: options.Players = None,
    bots: ForMeasuring,
    to: ToReport,
) -> int:
    if len(variants) < 2:
        raise options.misuse("one-variant")
    if not (measure or each) and (players, bots.games, bots.bot) != (None, None, None):
        raise options.misuse("needs-measure")
    if to.wants_csv and not (measure or each):
        raise options.misuse("csv-needs-measure")
    conditions = bots.conditions()
    comparison = compare(load_all(variants, language))
    if examples or witness is not None:
        with bots.under_way("cli.seeking") as progress:
            comparison = with_witnesses(comparison, bots.seed, progress)
    if measure:
        with bots.under_way() as progress:
            comparison = with_measurements(
                comparison, conditions, players, bots.games, bots.workers, progress
            )
    if each:
        with bots.under_way() as progress:
            comparison = with_ranking(
                comparison, conditions, players, bots.games, bots.workers, progress
            )
    saved = {} if witness is None else _save(comparison, variants, typed_path(witness), language)
    if to.wants_json:
        result = comparison.as_json()
        files = iter(saved.values())
        for entry in result["differences"] if saved else ():
            found = [e for e in entry.get("payments", [entry]) if e["witness_status"] == "found"]
            for told, file in zip(found, files, strict=False):
                told |= {"witness": file.path, "replay_under": [file.one, file.other]}
            entry |= {key: told[key] for told in found[:1] for key in ("witness", "replay_under")}
        to.send_json(result)
    elif to.wants_csv:
        to.send_csv("variant,players,metric,value,low,high", comparison.rows(language.code))
    else:
        document = comparison_document(comparison, language, saved, details=details)
        if comparison.differences or comparison.custom_count:
            document = _pointing_to_agree(document, variants, language)
        to.send_document(document)
    return THEY_DIFFER if exit_code and comparison.differences else 0


def _pointing_to_agree(document: Document, sources: Sequence[str], language: Language) -> Document:
    named = " ".join(each if re.fullmatch(r"[\w./+=-]+", each) else f'"{each}"' for each in sources)
    *others, last = document.pages
    footer = [*last.footer, line(language, "cli.agree.pointer", variants=named)]
    return document._replace(pages=[*others, last._replace(footer=footer)])


def _save(
    comparison: Comparison, sources: Sequence[str], folder: Path, language: Language
) -> dict[str, Saved]:
    saved = {}
    for key in comparison.examples:  # all or none
        guard().check(folder / f"{key}.yaml", record=True)
    for key, witness in comparison.examples.items():
        if witness.record:
            names = [sources[position(comparison, side)] for side in witness.sides]
            one, other = _replay_under(witness, names)
            comment = language.say("cli.witness-heading", rule=witness.rule, one=one, other=other)
            path = folder / f"{key}.yaml"
            save_record(path, record_yaml(witness.record, comment), make_folder=True)
            saved[key] = Saved(str(path), one, other)
    return saved


def _replay_under(witness: Witness, names: list[str]) -> list[str]:
    """The two `--variant` arguments that give the outcomes told."""
    if witness.isolated and (changed := witness.changed):
        home, ours = witness.home, witness.sides[witness.home].rules
        keys = changed.differences(ours)
        settings = (f"{k}={yaml_value(k, changed.whole(k), ours.whole(k))}" for k in keys)
        names[1 - home] = "+".join([names[home], *settings])
    return names
