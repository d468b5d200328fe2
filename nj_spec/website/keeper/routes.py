"""Which screen shows. What was asked for gives way to what the game needs first."""

from typing import Any

from nj_spec.cards import CARDS
from nj_spec.game.replay import RoundResult
from nj_spec.website.keeper.state import State
from nj_spec.website.keeper.stored import At

TABLE: At = {"screen": "table"}


def identity(at: At) -> str:
    return ":".join(str(at.get(key, "")) for key in ("screen", "seat", "card", "entry")) + str(
        at.get("key", "")
    )


def showing(at: At, state: State | None) -> At:
    """`at` comes from storage, so nothing in it is trusted to fit the game."""
    if state is None:
        return at | {"screen": "names"}
    if state.book.first_dealer is None:
        return {"screen": "first"}
    if state.correcting:
        return _in_round(at, state) or {"screen": "review"}
    if found := _between_rounds(at, state):
        return found
    told = {"told": at["told"]} if at.get("told") in range(len(state.results)) else {}
    if state.obstacle:
        return {"screen": "obstacle"}
    if state.over:
        return {"screen": "over", **told}
    noted = {"noted": True} if at.get("noted") and state.draft.payments else {}
    return (_in_round(at, state) or TABLE) | told | noted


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
    screen, results = at["screen"], state.results
    if screen in ("history", "menu", "rename", "first"):
        return at
    if screen == "result" and at.get("entry") in range(len(results)):
        return at if isinstance(results[int(at["entry"])], RoundResult) else None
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
        "opera": state.may_be_opera or bool(state.draft.grand_opera),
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
        digits = str(at.get("digits", ""))
        entered["digits"] = digits if digits.isdecimal() else ""
    return at | entered
