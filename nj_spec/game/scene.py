"""What the person sees on the table at one moment of a round. It follows from public events."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from nj_spec.engine.events import Laid, Paid, PublicEvent, RunEnded, Took
from nj_spec.game.match import YOU, Deal
from nj_spec.game.turn import chips_of, pots_of


class Scene(NamedTuple):
    chips: tuple[int, ...]
    pots: Mapping[str, int]
    hand_sizes: Mapping[int, int]
    """For each seat in the round."""
    hand: tuple[str, ...] = ()
    run: tuple[Laid, ...] = ()
    """The run under way, or the one that has just ended."""
    run_ended: bool = False

    @classmethod
    def before(cls, deal: Deal) -> "Scene":
        return cls(chips_of(deal.before), pots_of(deal.before), dict.fromkeys(deal.hands, 0))

    def dealt(self, deal: Deal) -> "Scene":
        sizes = {seat: len(hand) for seat, hand in deal.hands.items()}
        return self._replace(hand_sizes=sizes, hand=deal.hands.get(YOU, ()))

    def after(self, events: Iterable[PublicEvent]) -> "Scene":
        chips, pots, sizes = list(self.chips), dict(self.pots), dict(self.hand_sizes)
        hand, run, ended = self.hand, self.run, self.run_ended
        for event in events:
            match event:
                case Laid(seat, card, leads):
                    sizes[seat] -= 1
                    hand = tuple(each for each in hand if each != card)
                    run, ended = (event,) if leads else (*run, event), False
                case RunEnded():
                    ended = True
                case Took(seat, box, amount):
                    chips[seat] += amount
                    pots[box] -= amount
                case Paid(seat, str(box), amount):
                    chips[seat] -= amount
                    pots[box] += amount
                case Paid(seat, int(payee), amount):
                    chips[seat] -= amount
                    chips[payee] += amount
        return Scene(tuple(chips), pots, sizes, hand, run, ended)
