"""`run`: has bots play a variant, and reports on it."""

from typing import Annotated

from typer import Context, Option

from nj_spec.cli.common import options
from nj_spec.cli.common.console import Destination, load_all, record_target, simulating
from nj_spec.documents.reports.simulation import report
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.simulation.records import first_game
from nj_spec.simulation.simulation import simulate
from nj_spec.simulation.workers import all_cores


def command(
    context: Context,
    variant: options.VariantName,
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
    [loaded] = load_all([variant], language)
    with simulating(language) as progress:
        simulation = simulate(
            loaded,
            conditions,
            sizes=sizes,
            games=games,
            target_rounds=target_rounds,
            target_minutes=target_minutes,
            skill=skill,
            jobs=all_cores() if jobs is None else jobs,
            progress=progress,
        )
    if record_path:
        save_record(record_path, record_yaml(first_game(simulation)))
    if to.wants_json:
        to.send_json(simulation.as_json())
    else:
        to.send_document(report(simulation, language))
    return 0
