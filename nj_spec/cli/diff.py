"""`diff`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from nj_spec.cli.common import options
from nj_spec.cli.common.console import Destination, load_all, simulating
from nj_spec.comparison.comparison import (
    Comparison,
    compare,
    position,
    with_measurements,
    with_witnesses,
)
from nj_spec.comparison.witnesses import Witness
from nj_spec.documents.diff.page import Saved, comparison_document
from nj_spec.files.guard import guard
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.files.variants.writer import yaml_value
from nj_spec.language import Language
from nj_spec.simulation.workers import all_cores

THEY_DIFFER = 3


def command(
    context: Context,
    variants: options.VariantNames,
    output: options.Output = None,
    examples: Annotated[bool, Option("--examples")] = False,
    witness: Annotated[str | None, Option("--witness", metavar="DIR")] = None,
    measure: Annotated[bool, Option("--measure")] = False,
    exit_code: Annotated[bool, Option("--exit-code")] = False,
    players: options.Players = None,
    games: options.Games = None,
    seed: options.Seed = 1,
    bot: options.Bots = None,
    forget: options.Forget = "5%",
    minutes_per_round: options.MinutesPerRound = None,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    format_: options.Format = None,
    paper: options.Paper = "a4",
    large: options.Large = False,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    language = context.obj
    if len(variants) < 2:
        raise options.misuse("one-variant")
    if not measure and (players, games, bot) != (None, None, None):
        raise options.misuse("needs-measure")
    to = Destination(language, output, format_, as_json=as_json, paper=paper, large=large)
    conditions = options.conditions(seed, bot, forget, minutes_per_round)
    comparison = compare(load_all(variants, language))
    if examples or witness is not None:
        comparison = with_witnesses(comparison, seed)
    if measure:
        jobs = all_cores() if jobs is None else jobs
        with simulating(language) as progress:
            comparison = with_measurements(comparison, conditions, players, games, jobs, progress)
    saved = {} if witness is None else _save(comparison, variants, Path(witness), language)
    if to.wants_json:
        result = comparison.as_json()
        for entry in result["differences"]:
            if file := saved.get(entry["rule"]):
                entry |= {"witness": file.path, "replay_under": [file.one, file.other]}
        to.send_json(result)
    else:
        to.send_document(comparison_document(comparison, language, saved))
    return THEY_DIFFER if exit_code and comparison.differences else 0


def _save(
    comparison: Comparison, sources: Sequence[str], folder: Path, language: Language
) -> dict[str, Saved]:
    saved = {}
    for key, witness in comparison.witnesses.items():
        if witness.record:  # all or none
            guard().check(folder / f"{key}.yaml", record=True)
    for key, witness in comparison.witnesses.items():
        if witness.record:
            names = [sources[position(comparison, side)] for side in witness.sides]
            one, other = _replay_under(witness, names)
            comment = language.say("cli.witness-heading", rule=key, one=one, other=other)
            path = folder / f"{key}.yaml"
            save_record(path, record_yaml(witness.record, comment), make_folder=True)
            saved[key] = Saved(str(path), one, other)
    return saved


def _replay_under(witness: Witness, names: list[str]) -> list[str]:
    """The two `--variant` arguments that give the outcomes told."""
    if witness.isolated:
        home, key = witness.home, witness.rule
        value = yaml_value(
            key, witness.sides[1 - home].rules.whole(key), witness.sides[home].rules.whole(key)
        )
        names[1 - home] = f"{names[home]}+{key}={value}"
    return names
