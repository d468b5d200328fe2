"""One simulated game as a record."""

from dataclasses import replace

from nj_spec.files.records.record import Record
from nj_spec.rules.variant import Variant
from nj_spec.simulation.experiment import Experiment
from nj_spec.simulation.simulation import Simulation


def first_game(simulation: Simulation) -> Record:
    return record_game(simulation.variant, simulation.experiment(simulation.usual_size))


def record_game(variant: Variant, experiment: Experiment, number: int = 0) -> Record:
    games = experiment.autoplay(logs=True)
    games.start(number)
    while games.running():
        games.play_round()
    return replace(games.table.record(), variant=variant)
