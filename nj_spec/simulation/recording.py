"""One simulated game as a record."""

from nj_spec.engine.events import Event
from nj_spec.files.records.record import Record
from nj_spec.language import example_names
from nj_spec.play.recording import recorded_round
from nj_spec.rules.variant import Variant
from nj_spec.simulation.experiment import Experiment


def record_game(variant: Variant, experiment: Experiment, number: int = 0) -> Record:
    autoplay = experiment.autoplay()
    autoplay.start(number)
    rounds = []
    while autoplay.running():
        events: list[Event] = []
        autoplay.game.table.events = events
        autoplay.play_round()
        rounds.append(recorded_round(autoplay.game, events))
    by_the_clock = autoplay.finished() and not autoplay.game.over
    names = example_names(experiment.size)
    return Record(variant, names, experiment.size - 1, tuple(rounds), ended=by_the_clock)
