"""`run` and `replay`."""

from typing import Annotated, Any

from typer import Argument, Context, Option

from nj_spec.cli import options
from nj_spec.cli.console import Destination, load_all, record_target, show_problems, simulating
from nj_spec.documents.listings import replayed
from nj_spec.documents.report import report
from nj_spec.files.records.reading import read_record
from nj_spec.files.records.writing import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.play import replaying
from nj_spec.problems import InputError, Problem
from nj_spec.simulation.recording import first_game
from nj_spec.simulation.simulating import simulate
from nj_spec.simulation.workers import all_cores


def run(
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


def replay(
    context: Context,
    records: Annotated[list[str], Argument(metavar="RECORD...")],
    variant: Annotated[str | None, Option("--variant", metavar="VARIANT")] = None,
    as_json: options.Json = False,
    events: Annotated[bool, Option("--events")] = False,
    output: options.Output = None,
    format_: options.Format = None,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    language = context.obj
    to = Destination(language, output, format_, as_json=as_json or events)
    rules = None if variant is None else load_all([variant], language)[0]
    results: list[dict[str, Any]] = []
    documents = []
    for file in records:
        try:
            game = replaying.replay(read_record(file, rules))
        except InputError as error:
            results.append({"file": file, "error": _fault(error.problems[0], language.code)})
            show_problems(() if to.wants_json else error.problems, language)
        else:
            show_problems(game.record.warnings, language)
            results.append({"file": file, **game.as_json(events=events)})
            documents += [] if to.wants_json else [replayed(game, language, file)]
    if to.wants_json:
        to.send_json(*results)
    elif documents:
        to.send_document(documents[0]._replace(pages=[each.pages[0] for each in documents]))
    return 1 if any("error" in result for result in results) else 0


def _fault(problem: Problem, lang: str) -> dict[str, Any]:
    where = {"round": problem.round, "move": problem.move}
    return {**where, **problem.as_json(lang)}
