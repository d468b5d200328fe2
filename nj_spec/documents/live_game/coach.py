"""What a person who plays against bots is asked, why a move is refused, and what is advised."""

from typing import NamedTuple

from nj_spec.cards import JOKERS, rank_of, suit_of
from nj_spec.documents.blocks import Line, capitalised, joined
from nj_spec.documents.live_game.commentary import Commentary
from nj_spec.documents.narration import a_rank
from nj_spec.engine.events import Blocked, Laid
from nj_spec.files.records.record import PASS
from nj_spec.game.prospects import Motive
from nj_spec.game.turn import Turn
from nj_spec.language import Phrase


class Remark(NamedTuple):
    text: str
    why: Line = ()
    """The sheet's sentence."""
    move: str = ""
    """The one that it is about."""


class Coach:
    def __init__(self, commentary: Commentary) -> None:
        self._told, self._match, self._say = commentary, commentary.match, commentary.say

    def prompt(self, turn: Turn) -> str:
        if turn.wanted:
            wild, holds = stand_ins(turn), set(turn.moves) & set(turn.wanted)
            ways = {"follow": holds, "wild": wild, "pass": PASS in turn.moves}
            key = "-or-".join(way for way, there in ways.items() if there)
            return self._say(f"prompt.{key}", wanted=self._wanted(turn), cards=each_card(wild))
        verb = "lead" if turn.laid else "open"
        if turn.moves == turn.hand:
            return self._say(f"prompt.{verb}")
        return self._say(f"prompt.{verb}-with", cards=each_card(turn.moves))

    def sans(self, turn: Turn) -> str:
        """What passing says."""
        return self._told.sans(self._told.wanted(*rank_and_suit(turn)))

    def refusal(self, move: str) -> Remark | None:
        """None if the person may make this move."""
        turn, sheet, say = self._match.turn, self._told.sheet, self._say
        if turn is None:
            return Remark(say("refusal.wait"), move=move)
        if move in turn.moves:
            return None
        if move == PASS:
            key = "refusal.pass-lead" if turn.leads else "refusal.pass-holding"
            text = say(key, wanted=turn.wanted and self._wanted(turn))
            return Remark(text, sheet.rule("play.holding_back"), move)
        if move not in turn.hand:
            return Remark(say("refusal.not-held", card=move), move=move)
        if turn.leads:
            key, topic = ("lead", "blocked") if turn.laid else ("open", "opening")
            text = say(f"refusal.{key}", card=move, cards=each_card(turn.moves))
            return Remark(text, sheet.of(topic), move)
        last = max(at for at, event in enumerate(turn.history) if isinstance(event, Laid))
        skipped = any(isinstance(event, Blocked) for event in turn.history[last:])
        wrapped = rank_of(turn.wanted[0]) == 0
        why = [
            sheet.rule("play.suits"),
            sheet.of("blocked") if skipped else (),
            sheet.of("king") if wrapped else (),
        ]
        wild = each_card(stand_ins(turn))
        key = "refusal.follow-or-wild" if wild else "refusal.follow"
        text = say(key, card=move, wanted=self._wanted(turn), cards=wild)
        return Remark(capitalised(text), joined(why), move)

    def idle_claim(self, box: str | None = None) -> Remark | None:
        """None if the person has a claim to make, and on this box if they name one."""
        match = self._match
        if match.calling and box in (None, match.claimed):
            return None
        return Remark(self._say(f"refusal.{match.rules.claim_by}"), self._told.sheet.of("claim"))

    def hint(self) -> Remark:
        match, say = self._match, self._say
        if match.calling:
            return self._reminder()
        turn = match.turn
        if turn is None:
            return Remark(say("refusal.wait"))
        if len(turn.moves) == 1:
            return Remark(say("hint.forced", card=turn.moves[0]), move=turn.moves[0])
        gains = match.hint()
        if not gains:
            return Remark(say("hint.none"))
        (best, most), *others = gains.items()
        # Whole chips: a sample of guessed deals is no finer than that.
        rival = next((move for move, gain in others if round(most - gain)), None)
        found = match.motive(best, rival or best)
        if not rival and not found:
            return Remark(say("hint.alike", advice=self._advice(turn, best)), move=best)
        gap = round(most - gains[rival]) if rival else 0
        why = self._reason(found) if found else say("hint.why.average", n=gap)
        text = say("hint.because", advice=capitalised(self._advice(turn, best)), why=why)
        return Remark(text, move=best)

    def _reason(self, motive: Motive) -> str:
        if motive.kind != "payment":
            return self._say(f"hint.why.{motive.kind}", n=motive.amount)
        (debt, box), way = motive.item, "more" if motive.amount > 0 else "less"
        key = f"hint.why.{way}.{debt}"
        key = key if self._told.language.has(f"match.{key}") else f"hint.why.{way}.other"
        return self._say(key, card=box, title=self._match.rules.payment(debt).title)

    def _advice(self, turn: Turn, move: str) -> str:
        wild = stand_ins(turn)
        if move == PASS:
            return self._say(
                "hint.keep" if keeps_wild(turn) else "hint.pass", cards=each_card(wild)
            )
        if move in wild:
            return self._say("hint.stand-in", card=move, wanted=a_rank(rank_of(turn.wanted[0])))
        return self._say("hint.lay", card=move)

    def _reminder(self) -> Remark:
        match = self._match
        pot = self._told.beats()[-1].scene.pots[match.claimed]
        return Remark(self._say(f"hint.{match.rules.claim_by}", card=match.claimed, n=pot))

    def _wanted(self, turn: Turn) -> Phrase:
        rank, suit = rank_and_suit(turn)
        return Phrase("sheet.a-card", {"card": turn.wanted[0]}) if suit else a_rank(rank)


def stand_ins(turn: Turn) -> tuple[str, ...]:
    """The wild cards that could be laid in place of the one wanted."""
    return tuple(move for move in turn.moves if turn.wanted and move not in (*turn.wanted, PASS))


def keeps_wild(turn: Turn) -> bool:
    """Whether the choice is between laying a wild card and keeping it."""
    return bool(stand_ins(turn)) and not set(turn.moves) & set(turn.wanted)


def rank_and_suit(turn: Turn) -> tuple[int, str | None]:
    """Of the cards wanted. With any suit allowed, none."""
    first, *others = turn.wanted
    return rank_of(first), None if others else suit_of(first)


def each_card(cards: tuple[str, ...]) -> list[Phrase]:
    """Two jokers are named once."""
    unlike = dict.fromkeys(JOKERS[0] if card in JOKERS else card for card in cards)
    return [Phrase("sheet.a-card", {"card": card}) for card in unlike]
