"""`replay`: checks game records, and tells them."""

from typing import Annotated, Any

from typer import Argument, Option

from nj_spec.cli.common import options
from nj_spec.cli.common.console import FIGURES, Destination, load_all, show_problems
from nj_spec.documents.reports.replay import replayed
from nj_spec.files.records.reader import read_record
from nj_spec.files.yaml.decoding import from_system
from nj_spec.game.replay import replay_of
from nj_spec.language import Language
from nj_spec.problems import InputError, Problem


def command(
    language: Language,
    records: Annotated[list[str], Argument(metavar="RECORD...")],
    variant: Annotated[str | None, Option("--variant", metavar="VARIANT")] = None,
    as_json: options.Json = False,
    events: Annotated[bool, Option("--events")] = False,
    output: options.Output = None,
    format_: options.Format = None,
    force: options.Force = False,
) -> int:
    to = Destination(language, output, format_, as_json=as_json or events, formats=FIGURES)
    rules = None if variant is None else load_all([variant], language)[0]
    results: list[dict[str, Any]] = []
    games = []
    for file in records:
        try:
            game = replay_of(read_record(file, rules))
        except InputError as error:
            results.append({"file": file, "error": _fault(error.problems[0], language.code)})
            show_problems(() if to.wants_json else error.problems, language)
        else:
            show_problems(game.record.warnings, language)
            results.append({"file": file, **game.as_json(events=events)})
            games.append((file, game))
    if to.wants_json:
        to.send_json(*results)
    elif games and to.wants_csv:
        rows = [{"file": from_system(file), **row} for file, game in games for row in game.rows()]
        to.send_csv("file," * (len(records) > 1) + "round,holder,chips", rows)
    elif documents := [replayed(game, language, file) for file, game in games]:
        to.send_document(documents[0]._replace(pages=[each.pages[0] for each in documents]))
    return 1 if any("error" in result for result in results) else 0


def _fault(problem: Problem, lang: str) -> dict[str, Any]:
    where = {"round": problem.round, "move": problem.move}
    return {**where, **problem.as_json(lang)}
