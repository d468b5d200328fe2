"""Which screen shows. What was asked for gives way to what the game needs first."""

import re
from typing import Any

from nj_spec.cards import CARDS
from nj_spec.website.keeper.state import State
from nj_spec.website.keeper.stored import At, StoredGame

TABLE: At = {"screen": "table"}
SUM = re.compile(r"([0-9]{1,7}\+){0,26}[0-9]{0,7}")
"""What can be typed for a hand, such as 10+8+3."""


def identity(at: At) -> str:
    return ":".join(str(at.get(key, "")) for key in ("screen", "seat", "card", "entry")) + str(
        at.get("key", "")
    )


def showing(game: StoredGame, state: State | None) -> At:
    """Its `at` comes from storage, so nothing in that is trusted to fit the game."""
    at = game["at"]
    if at["screen"] == "versions" and "other" in game:
        return at
    if state is None:
        return at | {"screen": "names"}
    if state.book.first_dealer is None:
        return {"screen": "first"}
    if state.correcting:
        return _in_round(at, state) or {"screen": "review"}
    if found := _between_rounds(at, state):
        return found
    news: At = {"told": int(at["told"])} if at.get("told") in range(state.entries) else {}
    news |= {"corrected": True} if at.get("corrected") else {}
    if state.obstacle:
        return {"screen": "obstacle"}
    if state.over:
        return {"screen": "over", **news}
    news |= {"noted": True} if at.get("noted") and state.draft.payments else {}
    return (_in_round(at, state) or TABLE) | news


def open_steps(state: State) -> dict[str, list[int]]:
    """The steps that can be taken now, each with the seats that can take it."""
    if state.ledger.ending() == "limit" or (state.book.ended and not state.obstacle):
        return {}
    present = [seat for seat in range(len(state.names)) if seat not in state.awaited + state.gone]
    if state.draft.is_begun and not state.over:
        # The cards are dealt, so the table is what it is.
        return {"rebuy": state.playing, "forfeit": state.playing}
    return {
        "join": list(state.gone),
        "leave": present,
        "rebuy": present,
        "forfeit": state.playing,
    }


def _between_rounds(at: At, state: State) -> At | None:
    screen = at["screen"]
    if screen in ("history", "menu", "rename", "first") or (screen == "stop" and not state.over):
        return at
    if screen == "result" and at.get("entry") in range(state.entries):
        return at | {"entry": int(at["entry"])} if state.is_round(int(at["entry"])) else None
    seats = open_steps(state).get(screen)
    return at if seats is not None and at.get("seat") in (None, *seats) else None


def _in_round(at: At, state: State) -> At | None:
    screen = at["screen"]
    if state.lacks_dealer or (screen == "dealer" and state.ledger.dealer_is_open):
        return at if screen == "dealer" else {"screen": "dealer"}
    if screen == "hand":
        known = state.draft.winner is not None and at.get("seat") in state.losers
        return _hand(at, state) if known else None
    fits = {
        "box": at.get("card") in list(state.rules.stakes),
        "runs": bool(state.rules.counts_runs),
        "payment": at.get("key") in [payment.note for payment in state.rules.noted_payments],
        "winner": True,
        "review": True,
    }
    return at if fits.get(screen) else None


def _hand(at: At, state: State) -> At:
    """With its form, and what has been entered on it so far."""
    seat, forms = int(at["seat"]), state.forms()
    hand = state.draft.left.get(seat)
    form = (
        at.get("form")
        if at.get("form") in forms
        else "cards"
        if isinstance(hand, tuple)
        else forms[0]
    )
    entered: dict[str, Any] = {"seat": seat, "form": form}
    if form == "cards":
        cards = at["cards"] if isinstance(at.get("cards"), list) else state.outcome.cards_of(seat)
        entered["cards"] = [card for card in CARDS if card in cards]
    elif form == "total":
        worth = sum(state.prices[card] for card in hand) if isinstance(hand, tuple) else hand
        digits = str(at.get("digits", "" if worth is None else worth))
        entered["digits"] = digits if SUM.fullmatch(digits) else ""
        # A number that was there already gives way to the next digit, as on a calculator.
        entered["old"] = "digits" not in at or bool(at.get("old"))
    return at | entered
