"""`tune`: searches for rules that meet some wishes."""

import re
import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

from nj_spec.cli.common import options
from nj_spec.cli.common.bot_games import BotGames, ForReporting
from nj_spec.cli.common.console import ToReport, load_all, record_target
from nj_spec.documents.reports.tuned_file import tuned_yaml
from nj_spec.documents.reports.tuning import tuning_report
from nj_spec.files.guard import guard
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.saving import claim, save as save_file, save_record
from nj_spec.files.variants.parents import parents_of
from nj_spec.files.yaml.decoding import from_system
from nj_spec.files.yaml.paths import typed_path
from nj_spec.language import Language
from nj_spec.problems import refusal
from nj_spec.simulation.records import first_game
from nj_spec.simulation.simulation import Extras
from nj_spec.tuning import tuner
from nj_spec.tuning.results import Tuning


def command(
    language: Language,
    variant: options.VariantName,
    *,
    want: Annotated[list[str] | None, Option("--want", metavar="METRIC=LOW..HIGH")] = None,
    vary: Annotated[list[str] | None, Option("--vary", metavar="RULE[=VALUE,...]")] = None,
    save: Annotated[str | None, Option("--save", metavar="FILE")] = None,
    budget: Annotated[int, Option("--budget", metavar="ROUNDS")] = tuner.USUAL_BUDGET,
    details: options.Details = False,
    bots: ForReporting,
    to: ToReport,
) -> int:
    conditions, sizes = bots.conditions(), bots.sizes()
    record_path = None if bots.record is None else record_target(bots.record)
    [start] = load_all([variant], language)
    target = None if save is None else _target(save)
    if target and record_path and guard().has_read(record_path):
        # Even with --force, since the saved variant would lose the file that it extends.
        raise refusal("would-extend-itself", path=bots.record)
    parents = target and parents_of(variant, target)
    with bots.under_way() as progress:
        tuning = tuner.tune(
            start,
            conditions,
            [from_system(each) for each in want or ()],
            [from_system(each) for each in vary or ()],
            sizes=sizes,
            budget=budget,
            games=bots.games,
            extras=Extras(bots.target_rounds, bots.target_minutes, bots.skill),
            jobs=bots.workers,
            progress=progress,
        )
    if target and parents:
        save_file(target, tuned_yaml(tuning, parents, _run_command(tuning, target, bots), language))
    if record_path:
        save_record(record_path, record_yaml(first_game(tuning.simulation)))
    if to.wants_json:
        to.send_json(tuning.as_json())
    elif to.wants_csv:
        to.send_csv("variant,players,metric,value,low,high", tuning.rows(language.code))
    else:
        saved = save and from_system(save)
        to.send_document(tuning_report(tuning, language, saved, details=details))
    return 0


def _target(name: str) -> Path:
    """Where the variant will go, checked before any work is done."""
    path = typed_path(name)
    if path.name and path.suffix.lower() not in (".yaml", ".yml"):
        raise options.misuse("variant-is-yaml", path=name, better=str(path.with_suffix(".yaml")))
    if guard().has_read(path):
        raise refusal("would-extend-itself", path=name)
    claim(path)
    return path


def _run_command(tuning: Tuning, path: Path, bots: BotGames) -> str:
    tables = tuning.candidates[0].tables
    given = {
        "--players": ",".join(str(table.players) for table in tables),
        "--games": str(tables[0].games),
        "--seed": bots.seed != BotGames.seed and str(bots.seed),
        "--bot": ",".join(bots.bot or ()),
        "--forget": bots.forget != BotGames.forget and bots.forget,
        "--minutes-per-round": bots.minutes_per_round,
    }
    words = [from_system(path.name)]
    words += (word for name, value in given.items() if value for word in (name, str(value)))
    return " ".join(
        ["nj-spec run", *(w if re.fullmatch(r"[\w.,:%/-]+", w) else shlex.quote(w) for w in words)]
    )
