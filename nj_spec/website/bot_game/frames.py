"""Draws a game against bots as frames, which the page shows one after the other."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

from markupsafe import Markup

from nj_spec.cards import INDEX, suit_of
from nj_spec.documents.blocks import plain_text
from nj_spec.documents.live_game.coach import Coach, Remark, keeps_wild, rank_and_suit
from nj_spec.documents.live_game.commentary import Beat, Commentary
from nj_spec.documents.phrases import customs_left_out
from nj_spec.documents.sheet.page import board
from nj_spec.files.records.record import PASS, Record
from nj_spec.game.match import YOU, Match
from nj_spec.game.prospects import ends_soon
from nj_spec.language import Language, speak
from nj_spec.language.safety import inert
from nj_spec.output import card_art, table_art
from nj_spec.output.html import environment
from nj_spec.output.layout import spans
from nj_spec.output.svg import picture
from nj_spec.rules.sizes import usual_size
from nj_spec.rules.variant import Variant
from nj_spec.website.bot_game.stored import LEVELS
from nj_spec.website.keeper import chart
from nj_spec.website.keeper.standing import Standing, scores

_TEMPLATES = (Path(__file__).parent / "templates", Path(chart.__file__).parent / "templates")
_MOST_IN_A_ROW = 7
"""On the narrowest phone, a card is then as wide as a fingertip."""
_LONGEST_RUN_SHOWN = 7


class Frame(TypedDict):
    html: str
    kind: str
    """A beat's, or one that waits for the person: "turn", "result" or "end"."""
    at: tuple[int, int]
    """Its round, and its place there."""
    said: str
    """For a screen reader."""
    voices: int
    yours: bool
    lessons: str
    flights: Sequence[tuple[int | str, int | str]]


def render(template: str, language: Language, /, **context: Any) -> str:
    shared = {
        "language": language,
        "spans": spans,
        "say": lambda key, **blanks: language.say(f"keeper.{key}", **blanks),
        "tell": lambda key, **blanks: language.say(f"match.{key}", **blanks),
        "drawn": lambda card: _card(card, language.code),
    }
    page = environment(*_TEMPLATES).get_template(f"table-{template}.html")
    return page.render(shared | context)


@cache
def _card(card: str, lang: str) -> Markup:
    face = card_art.card(card, speak(lang).index(card))
    return Markup(picture(face, card_art.CARD_WIDTH, card_art.CARD_HEIGHT))


def setup(variant: Variant, language: Language, players: object, level: object) -> str:
    """With the choices of last time, where these rules allow them."""
    sizes = variant.rules.players
    return render(
        "setup",
        language,
        name=inert(language.words(variant.name)),
        left_out=customs_left_out(language, variant),
        brief=[size for size in sizes if ends_soon(Record.start(variant, size))],
        sizes=sizes,
        size=players if players in sizes else usual_size(sizes),
        levels=LEVELS,
        level=level if level in LEVELS else LEVELS[0],
        emblem=Markup(card_art.emblem()),
    )


class Stage:
    def __init__(self, match: Match, language: Language) -> None:
        self.match, self.language = match, language
        self.told = Commentary(match, language)
        self.coach = Coach(self.told)
        self.name = inert(language.words(match.variant.name))
        self._board = board(match.rules, language)

    def frames(self, start: int, *, resting: bool) -> Iterator[Frame]:
        """From that beat of this round on. `resting` adds what waits for the person."""
        match, told, beats = self.match, self.told, self.told.beats()
        for at, beat in list(enumerate(beats))[start:]:
            lessons = self._render("lessons", lessons=beat.lessons) if beat.lessons else ""
            frame = self._frame(beat.kind, at, self._play(beat), beat.text)
            yield frame | {
                "voices": len(beat.seats),
                "yours": YOU in beat.seats,
                "lessons": lessons,
                "flights": beat.flights,
            }
        if not resting:
            return
        if not match.between_rounds:
            turn = match.turn
            prompt = self.coach.prompt(turn) if turn else ""
            yield self._frame("turn", len(beats), self._play(beats[-1], prompt), prompt)
            return
        if not match.over or start <= len(beats):
            html = self._render("result", result=told.result())
            yield self._frame("result", len(beats), html, "")
        if match.over:
            yield self._frame("end", len(beats) + 1, self._render("end"), "")

    def remark(self, remark: Remark, kind: str) -> dict[str, str]:
        html = self._render("remark", remark=remark, kind=kind)
        said = f"{remark.text} {plain_text(remark.why)}".strip()
        return {"html": html, "said": said, "move": remark.move, "kind": kind}

    def notes(self, beats: int) -> str:
        shown = self.told.beats()[:beats]
        story, piles = [beat.text for beat in shown], shown and self.told.piles(shown[-1].scene)
        return self._render("notes", story=story, piles=piles, lessons=self.told.lessons(beats))

    def summary(self) -> dict[str, Any]:
        match, told = self.match, self.told
        news = self.language.say("keeper.under-way", n=len(match.deals))
        return {
            "players": told.say("site.summary", n=match.size, level=told.say(f"level.{match.bot}")),
            "rules": self.name,
            "news": told.verdict() if match.over else news,
            "over": match.over,
            "scores": scores(self.language, self.standings() if match.over else self._at_deal()),
        }

    def _at_deal(self) -> list[Standing]:
        """The page may not have shown yet what has happened since."""
        return list(map(Standing, self.told.names, self.match.deals[-1].before.chips()))

    def changes(self) -> list[Standing]:
        deal, chips = self.match.deals[-1], self.match.ledger.chips()
        before, names = deal.before.chips(), self.told.names
        return [
            Standing(names[s], chips[s], change=chips[s] - before[s], account=self.told.account(s))
            for s in deal.hands
        ]

    def standings(self) -> list[Standing]:
        standing, last = self.match.ledger.standing, self.match.deals[-1].hands
        out = self.told.say("site.ruined")
        return [
            Standing(
                self.told.names[s],
                standing(s),
                out * (s not in last),
                out=s not in last,
                won=s in self.match.winners,
            )
            for s in self.match.table.ranking()
        ]

    def chart(self) -> chart.Chart:
        ledgers = (*(deal.before for deal in self.match.deals), self.match.ledger)
        return chart.chart([dict(zip(self.told.names, x.chips(), strict=True)) for x in ledgers])

    def _frame(self, kind: str, at: int, html: str, said: str) -> Frame:
        return {
            "html": html,
            "kind": kind,
            "at": (len(self.match.deals), at),
            "said": said,
            "voices": 0,
            "yours": False,
            "lessons": "",
            "flights": (),
        }

    def _render(self, template: str, **context: Any) -> str:
        shared = {"view": self, "match": self.match, "told": self.told, "names": self.told.names}
        return render(template, self.language, **shared, **context)

    def _play(self, beat: Beat, prompt: str | None = None) -> str:
        """With a prompt, even an empty one, the table waits for the person."""
        match, scene, deal = self.match, beat.scene, self.match.deals[-1]
        turn = match.turn if prompt is not None else None
        wanted = beat.wanted
        if turn:
            wanted = self.told.corner(*rank_and_suit(turn)) if turn.wanted else ""
        dealt = sorted(deal.hands.get(YOU, ()), key=self._place_in_hand)
        rows = -(-len(dealt) // _MOST_IN_A_ROW)
        drawing = self._board._replace(
            description="",
            boxes=[
                box._replace(stake=self.language.number(n) if (n := scene.pots[box.card]) else "")
                for box in self._board.boxes
            ],
        )
        return self._render(
            "play",
            beat=beat,
            scene=scene,
            prompt=prompt,
            moves=turn.moves if turn else (),
            may_pass=bool(turn and PASS in turn.moves),
            keeps_wild=bool(turn and keeps_wild(turn)),
            dealer=deal.dealer,
            dealt=dealt,
            rows=rows,
            columns=-(-len(dealt) // rows) if rows else 0,
            wanted=wanted,
            run=scene.run[-_LONGEST_RUN_SHOWN:],
            board=Markup(table_art.board(drawing)),
            places=table_art.places(drawing),
            remembers=match.rules.claim_by if match.ledger.ruleset.forgetting_forfeits else "",
        )

    def _place_in_hand(self, card: str) -> tuple[str, int]:
        """Cards that follow each other lie side by side."""
        return suit_of(card) * (self.match.rules.play_suits == "followed"), INDEX[card]
