"""Two sets of rules on the same deals."""

from nj_spec.engine.game import Game
from nj_spec.engine.masks import bit
from nj_spec.engine.native import i64
from nj_spec.simulation.autoplay import Autoplay
from nj_spec.simulation.tally import Ratio, Sums, Tally


class Products:
    """What the covariance of two ratios needs."""

    def __init__(self, one: Ratio, other: Ratio) -> None:
        self.one = one
        self.other = other
        self.totals = 0
        self.total_by_count = 0
        self.count_by_total = 0
        self.counts = 0

    def close_game(self) -> None:
        self.totals += self.one.total * self.other.total
        self.total_by_count += self.one.total * self.other.count
        self.count_by_total += self.one.count * self.other.total
        self.counts += self.one.count * self.other.count

    def sums(self) -> list[int]:
        return [self.totals, self.total_by_count, self.count_by_total, self.counts]


def play_pairs(one: Tally, other: Tally, first: i64, last: i64) -> Sums:
    products = [Products(a, b) for a, b in zip(one.ratios, other.ratios, strict=True)]
    for number in range(first, last):
        one.play_game(number)
        other.play_game(number)
        for each in products:
            each.close_game()
        one.close_game()
        other.close_game()
    sums = {f"a:{name}": values for name, values in one.sums().items()}
    for name, values in other.sums().items():
        sums[f"b:{name}"] = values
    for each in products:
        sums[f"ab:{each.one.name}"] = each.sums()
    return sums


def play_shadowed(pairs: list[tuple[Autoplay, Autoplay]], first: i64, last: i64) -> Sums:
    """Replays each round of each autoplay, from the same position, under its shadow's rules."""
    changed = Ratio("changed")
    for number in range(first, last):
        for autoplay, shadow in pairs:
            autoplay.start(number)
            shadow.start(number)
            while autoplay.running() and shadow.running():
                changed.add(1 if _round_differs(autoplay, shadow) else 0, 1)
        changed.close_game()
    return {"changed": changed.sums()}


def _round_differs(autoplay: Autoplay, shadow: Autoplay) -> bool:
    game, copy = autoplay.game, shadow.game
    _copy_position(game, copy)
    gaps = [a.chips - b.chips for a, b in zip(game.table.seats, copy.table.seats, strict=True)]
    autoplay.play_round()
    if not copy.hand_size():
        copy.over = True
        return True
    shadow.play_round()
    for player in game.table.seats:
        if player.chips - copy.table.seats[player.seat].chips != gaps[player.seat]:
            return True
    return (
        game.round.player.seat != copy.round.player.seat
        or game.round.grand_opera != copy.round.grand_opera
        or autoplay.finished() != shadow.finished()
        or (not autoplay.finished() and game.ruined != copy.ruined)
    )


def _copy_position(game: Game, copy: Game) -> None:
    # Richer or poorer by the difference in starting chips, which is how that rule acts.
    head_start = copy.ruleset.chips_start - game.ruleset.chips_start
    for player in game.table.seats:
        chips = player.chips + head_start
        copy.table.seats[player.seat].chips = chips if chips > 0 or copy.ruleset.on_credit else 0
    for box in copy.table.boxes:
        shared = bit(box.card) & game.ruleset.board_cards
        box.pot = game.table.box_of(box.card).pot if shared else 0
    copy.table.players = [copy.table.seats[player.seat] for player in game.table.players]
    copy.dealer = game.dealer
    copy.rounds = game.rounds
