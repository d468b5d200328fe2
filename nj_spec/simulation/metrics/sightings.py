"""What the metrics need to know of a round, beyond how it ended."""

from nj_spec.engine.native import i64
from nj_spec.engine.watching import Watcher


class Sightings(Watcher):
    def __init__(self) -> None:
        super().__init__()
        self.a_pass = False
        self.a_block = False
        self.a_run_ended = False
        self.a_forgotten_claim = False
        self.pots_taken: i64 = 0
        self.chips_taken: i64 = 0

    def clear(self) -> None:
        self.a_pass = self.a_block = self.a_run_ended = self.a_forgotten_claim = False
        self.pots_taken = self.chips_taken = 0

    def passed(self, seat: i64) -> None:
        self.a_pass = True

    def blocked(self, rank: i64) -> None:
        self.a_block = True

    def run_ended(self, seat: i64, cause: str) -> None:
        self.a_run_ended = True

    def forgot(self, seat: i64, box: i64, pot: i64, forfeits: bool) -> None:
        self.a_forgotten_claim = True

    def took(self, seat: i64, box: i64, amount: i64, swept: bool) -> None:
        self.pots_taken += 1
        self.chips_taken += amount
