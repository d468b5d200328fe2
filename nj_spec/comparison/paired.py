"""Two sets of rules on the same deals."""

from nj_spec.engine.ledger import Ledger
from nj_spec.engine.native import i64
from nj_spec.simulation.autoplay import Autoplay
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.metrics.tally import Tally


class Products:
    """What the covariance of one metric's two tallies needs."""

    def __init__(self, one: Metric, other: Metric) -> None:
        self.one = one
        self.other = other
        self.totals = 0
        self.total_by_count = 0
        self.count_by_total = 0
        self.counts = 0

    def close_game(self) -> None:
        total, count = int(self.one.total), int(self.one.count)
        other_total, other_count = int(self.other.total), int(self.other.count)
        self.totals += total * other_total
        self.total_by_count += total * other_count
        self.count_by_total += count * other_total
        self.counts += count * other_count

    def sums(self) -> list[int]:
        return [self.totals, self.total_by_count, self.count_by_total, self.counts]


def play_pairs(one: Tally, other: Tally, first: i64, last: i64) -> dict[str, list[int]]:
    """Returns the products, by metric."""
    products = [Products(a, b) for a, b in zip(one.metrics, other.metrics, strict=True)]
    for number in range(first, last):
        one.play_game(number)
        other.play_game(number)
        for each in products:
            each.close_game()
        one.close_game()
        other.close_game()
    return {each.one.name: each.sums() for each in products}


def play_shadowed(pairs: list[tuple[Autoplay, Autoplay]], first: i64, last: i64) -> list[int]:
    """Replays each round, from the same position, under its shadow's rules. Sums the changes."""
    changed = Metric()
    for number in range(first, last):
        for games, shadow in pairs:
            games.start(number)
            shadow.start(number)
            while games.running() and shadow.running():
                changed.total += int(_round_differs(games, shadow))
                changed.count += 1
        changed.close_game()
    return changed.sums()


def play_apart(games: Autoplay, other: Autoplay, first: i64, last: i64) -> list[list[int]]:
    """Sums the chips that the other rules move, by round and by chip; then the changed winners."""
    by_round, by_chip, winners = Metric(), Metric(), Metric()
    for number in range(first, last):
        games.start(number)
        other.start(number)
        while games.running() and other.running():
            _copy_position(games.ledger, other.ledger)
            if other.ledger.hand_size(other.ledger.dealer) <= 0:
                break
            ours, theirs = _gains(games), _gains(other)
            moved = _moved([ours[seat] - theirs[seat] for seat in range(len(ours))])
            by_round.total += moved
            by_round.count += 1
            by_chip.total += moved
            by_chip.count += max(1, _moved(ours))
        other.start(number)
        winners.total += int(_played_out(games) != _played_out(other))
        winners.count += 1
        for each in (by_round, by_chip, winners):
            each.close_game()
    return [by_round.sums(), by_chip.sums(), winners.sums()]


def _gains(games: Autoplay) -> list[int]:
    """Plays a round."""
    ledger = games.ledger
    before = [int(ledger.standing(each.seat)) for each in ledger.accounts]
    games.play_round()
    return [int(ledger.standing(each.seat)) - before[each.seat] for each in ledger.accounts]


def _moved(gains: list[int]) -> int:
    """The board and the kitty make up whatever the players' gains and losses leave over."""
    return max(sum([n for n in gains if n > 0]), -sum([n for n in gains if n < 0]))


def _played_out(games: Autoplay) -> i64:
    """The winners or, in a game that is cut short, the leaders."""
    while games.running():
        games.play_round()
    return games.ledger.leaders()


def _round_differs(games: Autoplay, shadow: Autoplay) -> bool:
    ledger, copy = games.ledger, shadow.ledger
    _copy_position(ledger, copy)
    gaps = _gaps(ledger, copy)
    games.play_round()
    if copy.hand_size(copy.dealer) <= 0:
        return True
    shadow.play_round()
    return (
        _gaps(ledger, copy) != gaps
        or games.round.turn.seat != shadow.round.turn.seat
        or games.round.grand_opera != shadow.round.grand_opera
        or ledger.over != copy.over
        or (not ledger.over and ledger.ruined != copy.ruined)
    )


def _gaps(ledger: Ledger, copy: Ledger) -> list[int]:
    gaps = [int(ledger.standing(each.seat) - copy.standing(each.seat)) for each in ledger.accounts]
    return [*gaps, int(ledger.kitty.chips - copy.kitty.chips)]


def _copy_position(ledger: Ledger, copy: Ledger) -> None:
    copy.take_over(ledger)
    # Richer or poorer by the difference in starting chips, which is how that rule acts.
    chips = [each + copy.chips_start - ledger.chips_start for each in copy.chips()]
    owes = copy.ruleset.on_credit
    copy.set_position({seat: n if n > 0 or owes else 0 for seat, n in enumerate(chips)}, {})
