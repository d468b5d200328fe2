"""Carries a scored round over to other rules, as far as what was noted allows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from nj_spec.cards import PACK
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.ruleset import Ruleset, ruleset_of
from nj_spec.files.records.record import Outcome, RecordedRound
from nj_spec.game.scored.outcomes import Fault, opera_obstacle, prices
from nj_spec.rules.declarations import RULES
from nj_spec.rules.resolved import Rules

_OPERA_TERMS = ("grand_opera.condition", "grand_opera.restarts")
_DEAL = ("deal.cards", "deal.whole_pack")


def asks_held(ruleset: Ruleset, grand_opera: bool) -> bool:
    """Whether it matters who is left with a board card."""
    return ruleset.penalises_held and not (grand_opera and ruleset.opera_waives_penalties)


def transposed(
    own: Rules, ledger: Ledger, recorded: RecordedRound, names: Sequence[str]
) -> tuple[Outcome, list[Fault]]:
    """The outcome under the ledger's rules, and what they would need to know besides."""
    noted, boxes = recorded.outcome, ledger.ruleset.rules.stakes
    assert noted is not None

    def on_board(seats: Mapping[str, int]) -> dict[str, int]:
        return {card: seat for card, seat in seats.items() if card in boxes}

    playing = {account.seat for account in ledger.playing}
    if strays := playing ^ {noted.winner, *noted.left}:
        return noted, [Fault("other-table", "left", {"names": [names[s] for s in sorted(strays)]})]
    opera = noted.grand_opera and not opera_obstacle(ledger, noted, names)
    was, now = prices(Ledger(ruleset_of(own), 2), noted.grand_opera), prices(ledger, opera)
    unseen = set(PACK) - noted.known_cards()
    if asks_held(ruleset_of(own), noted.grand_opera):
        unseen -= set(own.stakes)
    left, needs = dict(noted.left), list(_unnoted(own, ledger, recorded, noted, opera))
    for seat, hand in noted.left.items():
        if isinstance(hand, int) and seat != noted.winner:
            left[seat] = hand + sum(now[card] - was[card] for card in noted.cards_of(seat))
            if any(was[card] != now[card] for card in unseen):
                needs.append(Fault("needs-cards", ("left", seat), {"name": names[seat]}))
    fates = {fate: on_board(getattr(noted, fate)) for fate in ("took", "forgot", "held")}
    outcome = Outcome(noted.winner, left, fates["took"], fates["forgot"], fates["held"])
    return replace(outcome, runs=noted.runs, grand_opera=opera), needs


def _unnoted(
    own: Rules, ledger: Ledger, recorded: RecordedRound, noted: Outcome, opera: bool
) -> Iterator[Fault]:
    """What the table had no reason to write down. A key that is there, even empty, answers."""
    ruleset, known = ledger.ruleset, noted.known_cards()
    unplaced = [card for card in ruleset.rules.stakes if card not in known]
    if new := [card for card in unplaced if card not in own.stakes]:
        yield Fault("needs-boxes", "took", {"cards": new})
    as_numbers = any(isinstance(hand, int) for hand in noted.left.values())
    newly = asks_held(ruleset, opera) and not asks_held(ruleset_of(own), noted.grand_opera)
    if newly and unplaced and as_numbers and not noted.held and "held" not in recorded.places:
        yield Fault("needs-held", "left", {"cards": unplaced})
    if ruleset.run_bonus and not (own.play_run_bonus or noted.runs or "runs" in recorded.places):
        yield Fault("needs-runs", "winner", {})


def assumptions(own: Rules, other: Rules) -> Iterator[str]:
    """What no scored round can tell, and is taken to be as it was."""
    changed = [key for key in other.differences(own) if not RULES[key].manners]
    played = (key for key in changed if RULES[key].section == "play" and key != "play.run_bonus")
    if any(played) or any(key in changed for key in _DEAL):
        yield "same-play"
    if "claim.when" in changed:
        yield "same-claims"
    if own.claim_forgotten == "no-effect" != other.claim_forgotten:
        yield "none-forgotten"
    if other.grand_opera_condition != "none" and any(key in changed for key in _OPERA_TERMS):
        yield "same-operas"
    if other.game_minutes and "game.minutes" in changed:
        yield "same-time"
