"""What is paid once a round is won."""

from nj_spec.engine.masks import count
from nj_spec.engine.native import i64
from nj_spec.engine.ruleset import Ruleset
from nj_spec.engine.table import SAW_HELD, SAW_OVERRIDE, Player, Table


def settle(table: Table, winner: Player, grand_opera: bool) -> None:
    ruleset = table.ruleset
    penalties = ruleset.penalises_held and not (grand_opera and ruleset.opera_waives_penalties)
    if grand_opera:
        for box in table.boxes:
            box.pot_before_penalty = box.pot
    for loser in table.players:
        if loser is winner:
            continue
        table.pay_player(loser, winner, hand_payment(ruleset, loser.hand, grand_opera), "hand")
        if loser.hand & ruleset.overridden:
            table.seen |= SAW_OVERRIDE
        if loser.hand & ruleset.board_cards:
            table.seen |= SAW_HELD
            if penalties:
                _pay_held_penalties(table, loser)
    if grand_opera and ruleset.opera_sweeps:
        _sweep(table, winner)


def hand_payment(ruleset: Ruleset, hand: i64, grand_opera: bool) -> i64:
    if not grand_opera:
        return ruleset.price_of(hand)
    price = count(hand) if ruleset.opera_per_card else ruleset.price_of(hand)
    return price * ruleset.opera_multiplier


def _pay_held_penalties(table: Table, loser: Player) -> None:
    for box in table.boxes:
        if loser.hand & box.mask:
            due = box.pot if table.ruleset.held_matches_pot else box.stake
            table.pay_box(loser, box, due, "held")


def _sweep(table: Table, winner: Player) -> None:
    for box in table.boxes:
        amount = box.pot if table.ruleset.opera_sweeps_penalties else box.pot_before_penalty
        if amount:
            table.take(winner, box, amount, True)
