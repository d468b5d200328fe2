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
            jobs=bots.workers,
            progress=progress,
        )
    if record_path:
        save_record(record_path, record_yaml(first_game(simulation)))
    if to.wants_json:
        to.send_json(simulation.as_json())
    else:
        to.send_document(report(simulation, language))
    return 0
