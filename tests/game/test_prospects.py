"""Each reason for a hint is checked on the engine: on the real deal, or on other guesses."""

from collections import Counter

import pytest

import nj_spec
from nj_spec.engine.events import Laid, Took
from nj_spec.files.records.record import Record
from nj_spec.game.match import YOU, Match
from nj_spec.game.prospects import ends_soon, leads_next, playouts, wins
from nj_spec.game.replay import takings

from matches import FAMILY, moments


def really(match, move):
    """What follows on the real deal, if the person goes on as simply as can be."""
    table, bot = match.table.copy(), nj_spec.bot("lowest")
    start = len(table.chronicle.history)
    table.play(move)
    while not table.between_rounds:
        table.play(bot(table.turn))
    return table.chronicle.history[start:]


@pytest.mark.parametrize("variant", ["dujardin", "vaison+run-bonus", FAMILY], ids=str)
def test_every_reason_is_true(variant):
    match, kinds = Match(nj_spec.load(variant), 4, "lowest", 3), Counter()
    for _ in moments(match):
        turn = None if match.calling else match.turn
        if not turn or len(turn.moves) < 2 or kinds.total() == 6:
            continue
        for move, rival in (turn.moves[:2], turn.moves[1::-1]):
            if not (motive := match.motive(move, rival)):
                continue
            kinds[motive.kind] += 1
            if motive.kind == "pot":
                assert Took(YOU, move, motive.amount, False) in really(match, move)
            elif motive.kind == "run":
                laid = [event.seat for event in really(match, move) if isinstance(event, Laid)]
                assert laid[: motive.amount] == [YOU] * motive.amount
            else:
                count = {"lead": leads_next, "win": wins}.get(
                    motive.kind, lambda events, seat, item=motive.item: takings(events, seat)[item]
                )
                ours, theirs = playouts(turn, (move, rival), seed=99, guesses=150)
                assert sum(count(x, YOU) for x in ours) > sum(count(x, YOU) for x in theirs)
            break
    assert len(kinds) > 1


@pytest.mark.parametrize(
    ("rules", "soon"),
    [("chips.start=30", True), ("chips.start=300", False), ("chips.start=30+game.rounds=1", False)],
)
def test_a_game_ends_soon_for_want_of_chips_and_not_by_its_limit(rules, soon):
    assert ends_soon(Record.start(nj_spec.load(rules), 4)) == soon
