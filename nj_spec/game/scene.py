"""What the person sees on the table at one moment of a round. It follows from public events."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from nj_spec.engine.events import Laid, PublicEvent, RunEnded, Transfer
from nj_spec.game.log import Entry
from nj_spec.game.match import YOU


class Scene(NamedTuple):
    round: Entry
    chips: tuple[int, ...]
    pots: Mapping[str, int]
    hand_sizes: Mapping[int, int]
    """For each seat in the round."""
    hand: tuple[str, ...] = ()
    run: tuple[Laid, ...] = ()
    """The run under way, or the one that has just ended."""
    laid: tuple[Laid, ...] = ()
    run_ended: bool = False
    transfers: int = 0

    @classmethod
    def before(cls, round_: Entry) -> "Scene":
        ledger = round_.before
        return cls(round_, ledger.chips(), ledger.pots(), dict.fromkeys(round_.hands, 0))

    def dealt(self) -> "Scene":
        hands = self.round.hands
        sizes = {seat: len(hand) for seat, hand in hands.items()}
        return self._replace(hand_sizes=sizes, hand=hands.get(YOU, ()))

    def after(self, events: Iterable[PublicEvent]) -> "Scene":
        scene = self
        for event in events:
            scene = scene._after(event)
        return scene

    def _after(self, event: PublicEvent) -> "Scene":
        if isinstance(event, Laid):
            return self._replace(
                hand_sizes={**self.hand_sizes, event.seat: self.hand_sizes[event.seat] - 1},
                hand=tuple(card for card in self.hand if card != event.card),
                run=(event,) if event.leads else (*self.run, event),
                laid=(*self.laid, event),
                run_ended=False,
            )
        if isinstance(event, Transfer):
            now = self.round.chronicle.balances[self.transfers]
            return self._replace(
                chips=tuple(now.get(seat, chips) for seat, chips in enumerate(self.chips)),
                pots={box: now.get(box, pot) for box, pot in self.pots.items()},
                transfers=self.transfers + 1,
            )
        return self._replace(run_ended=True) if isinstance(event, RunEnded) else self
