"""`run`: has bots play a variant, and reports on it."""

from nj_spec.cli.common import options
from nj_spec.cli.common.bot_games import ForReporting
from nj_spec.cli.common.console import ToReport, load_all, record_target
from nj_spec.documents.reports.simulation import report
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.language import Language
from nj_spec.simulation.records import first_game
from nj_spec.simulation.simulation import Extras, simulate


def command(
    language: Language,
    variant: options.VariantName,
    *,
    details: options.Details = False,
    bots: ForReporting,
    to: ToReport,
) -> int:
    conditions, sizes = bots.conditions(), bots.sizes()
    record_path = None if bots.record is None else record_target(bots.record)
    [loaded] = load_all([variant], language)
    with bots.under_way() as progress:
        simulation = simulate(
            loaded,
            conditions,
            sizes=sizes,
            games=bots.games,
            extras=Extras(bots.target_rounds, bots.target_minutes, bots.skill),
            skill_rate=to.wants_json or to.wants_csv,
            jobs=bots.workers,
            progress=progress,
        )
    if record_path:
        save_record(record_path, record_yaml(first_game(simulation)))
    if to.wants_json:
        to.send_json(simulation.as_json())
    elif to.wants_csv:
        to.send_csv("players,metric,value,low,high", simulation.rows())
    else:
        to.send_document(report(simulation, language, details=details))
    return 0
