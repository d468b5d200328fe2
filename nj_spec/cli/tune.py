"""`tune`."""

import re
import shlex
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from nj_spec.cli.common import options
from nj_spec.cli.common.console import Destination, load_all, record_target, simulating
from nj_spec.documents.reports.tuned_file import tuned_yaml
from nj_spec.documents.reports.tuning import tuning_report
from nj_spec.files.guard import guard
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.saving import claim, save as save_file, save_record
from nj_spec.files.variants.parents import parents_of
from nj_spec.files.yaml.decoding import from_system
from nj_spec.problems import refusal
from nj_spec.simulation.records import first_game
from nj_spec.simulation.simulation import Extras
from nj_spec.simulation.workers import all_cores
from nj_spec.tuning import tuner
from nj_spec.tuning.results import Tuning


def command(
    context: Context,
    variant: options.VariantName,
    want: Annotated[list[str] | None, Option("--want", metavar="METRIC=LOW..HIGH")] = None,
    vary: Annotated[list[str] | None, Option("--vary", metavar="RULE[=VALUE,...]")] = None,
    save: Annotated[str | None, Option("--save", metavar="FILE")] = None,
    budget: Annotated[int, Option("--budget", metavar="ROUNDS")] = tuner.USUAL_BUDGET,
    output: options.Output = None,
    players: Annotated[str | None, Option("--players", metavar="N")] = None,
    games: options.Games = None,
    seed: options.Seed = 1,
    bot: options.Bots = None,
    forget: options.Forget = "5%",
    minutes_per_round: options.MinutesPerRound = None,
    target_rounds: options.TargetRounds = None,
    target_minutes: options.TargetMinutes = None,
    skill: options.Skill = False,
    record: options.Record = None,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    format_: options.Format = None,
    paper: options.Paper = "a4",
    large: options.Large = False,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    language = context.obj
    to = Destination(language, output, format_, as_json=as_json, paper=paper, large=large)
    options.check_one_target(target_rounds, target_minutes)
    conditions = options.conditions(seed, bot, forget, minutes_per_round)
    sizes = [] if players is None else options.sizes(players)
    record_path = None if record is None else record_target(record)
    [start] = load_all([variant], language)
    target = None if save is None else _target(save)
    if target and record_path and guard().has_read(record_path):
        # Even with --force, since the saved variant would lose the file that it extends.
        raise refusal("would-extend-itself", path=record)
    parents = target and parents_of(variant, target)
    with simulating(language) as progress:
        tuning = tuner.tune(
            start,
            conditions,
            [from_system(each) for each in want or ()],
            [from_system(each) for each in vary or ()],
            sizes=sizes,
            budget=budget,
            games=games,
            extras=Extras(target_rounds, target_minutes, skill),
            jobs=all_cores() if jobs is None else jobs,
            progress=progress,
        )
    if target and parents:
        given = {"--seed": seed != 1 and str(seed), "--bot": ",".join(bot or ())}
        given |= {
            "--forget": forget != "5%" and forget,
            "--minutes-per-round": minutes_per_round or "",
        }
        command = _run_command(tuning, target, {name: v for name, v in given.items() if v})
        save_file(target, tuned_yaml(tuning, parents, command, language))
    if record_path:
        save_record(record_path, record_yaml(first_game(tuning.simulation)))
    if to.wants_json:
        to.send_json(tuning.as_json())
    else:
        to.send_document(tuning_report(tuning, language, save and from_system(save)))
    return 0


def _target(name: str) -> Path:
    """Where the variant will go, checked before any work is done."""
    path = Path(name)
    if path.name and path.suffix.lower() not in (".yaml", ".yml"):
        raise options.misuse("variant-is-yaml", path=name, better=str(path.with_suffix(".yaml")))
    if guard().has_read(path):
        raise refusal("would-extend-itself", path=name)
    claim(path)
    return path


def _run_command(tuning: Tuning, path: Path, given: dict[str, str]) -> str:
    tables = tuning.candidates[0].tables
    played = {
        "--players": ",".join(str(t.players) for t in tables),
        "--games": str(tables[0].games),
    }
    words = [from_system(path.name), *(word for pair in (played | given).items() for word in pair)]
    return " ".join(
        ["nj-spec run", *(w if re.fullmatch(r"[\w.,:%/-]+", w) else shlex.quote(w) for w in words)]
    )
