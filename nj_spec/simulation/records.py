"""One simulated game as a record."""

from nj_spec.files.records.record import Record
from nj_spec.game.recording import recorded_round
from nj_spec.language import example_names
from nj_spec.rules.variant import Variant
from nj_spec.simulation.experiment import Experiment
from nj_spec.simulation.simulation import Simulation


def first_game(simulation: Simulation) -> Record:
    return record_game(simulation.variant, simulation.experiment(simulation.usual_size))


def record_game(variant: Variant, experiment: Experiment, number: int = 0) -> Record:
    games = experiment.autoplay()
    games.start(number)
    dealer, rounds = games.ledger.dealer, []
    while games.running():
        events = games.ledger.listen()
        games.play_round()
        rounds.append(recorded_round(games.round, events))
    by_the_clock = games.finished() and not games.ledger.over
    names = example_names(experiment.size)
    return Record(variant, names, dealer, tuple(rounds), ended=by_the_clock)
