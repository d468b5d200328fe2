"""`play`: a game against bots, in plain text."""

import secrets
import shutil
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from nj_spec.cards import INDEX, JOKERS, rank_of
from nj_spec.cli.common import options
from nj_spec.cli.common.console import (
    has_colour,
    load_all,
    read_line,
    record_target,
    tell,
)
from nj_spec.documents import narration
from nj_spec.documents.blocks import Line, joined, words
from nj_spec.documents.live_game.coach import Coach, Remark, each_card, keeps_wild
from nj_spec.documents.live_game.commentary import Commentary
from nj_spec.documents.live_game.lessons import Lesson
from nj_spec.documents.phrases import customs_left_out
from nj_spec.files.records.record import PASS
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.saving import save_record
from nj_spec.files.yaml.cards import card_problem, read_card, read_rank, read_several
from nj_spec.files.yaml.spelling import fold
from nj_spec.game.match import YOU, Match
from nj_spec.game.prospects import ends_soon
from nj_spec.language import LANGUAGES, Language
from nj_spec.language.catalogue import entries
from nj_spec.output.text import flowed
from nj_spec.problems import Place, brief
from nj_spec.rules.kinds import JOKER
from nj_spec.rules.sizes import usual_size

_WIDEST = 80
_HINT, _CLAIM = "?", "!"


class _LeftError(Exception):
    """The person has quit, or has nothing more to type."""


def command(
    language: Language,
    variant: options.VariantName,
    players: options.Players = None,
    bot: Annotated[str, Option("--bot", metavar="NAME")] = "strong",
    seed: Annotated[int | None, Option("--seed", metavar="N")] = None,
    record: Annotated[str | None, Option("--record", metavar="FILE")] = None,
    force: options.Force = False,
) -> int:
    [loaded] = load_all([variant], language)
    opponent = options.bot(bot)
    path = None if record is None else record_target(record)
    size = usual_size(loaded.rules.players) if players is None else players
    chosen = secrets.randbelow(10**9) if seed is None else seed
    terminal = _Terminal(Match(loaded, size, opponent, chosen), language, path)
    with suppress(ImportError):
        import_module("readline")  # gives `input` its arrow keys
    try:
        terminal.conduct()
    finally:
        if path:
            terminal.report(path)
    return 0


class _Terminal:
    def __init__(self, match: Match, language: Language, path: Path | None) -> None:
        self._match, self._language, self._path = match, language, path
        self._told = Commentary(match, language)
        self._coach = Coach(self._told)
        self._beats = 0
        """How many of this round's have been printed."""
        self._auto = self._calls_ahead = self._starred = False
        self._reading = False
        """Rules have just been printed, and the clock waits while they are read."""
        self._record = match.record(self._told.record_names)
        """Taken between rounds, since Ctrl-C may leave a move half made."""

    def conduct(self) -> None:
        match = self._match
        self._say("welcome", name=match.variant.name, n=match.size)
        self._say("help")
        if left_out := customs_left_out(self._language, match.variant):
            self._print(left_out)
        if ends_soon(match.table.start):
            self._print(words(self._told.say("ends-soon", sizes=[match.size])))
        try:
            self._play_round()
            while not match.over and self._goes_on():
                self._play_round()
        except _LeftError:
            self._say("left-off", n=len(self._record.rounds))
            return
        self._keep()
        self._print(words(self._told.ending()), gap=True)
        if leftover := self._told.leftover():
            self._print(words(leftover))
        self._chips(match.table.ranking())
        self._print(words(self._told.verdict(), "strong"))

    def _keep(self) -> None:
        """After every round, since a terminal may be closed at any time."""
        self._record, path = self._match.record(self._told.record_names), self._path
        # A pipe would get one record after another.
        if path and self._record.rounds and (path.is_file() or not path.exists()):
            save_record(path, record_yaml(self._record))

    def report(self, path: Path) -> None:
        record = self._record
        if record.rounds:
            save_record(path, record_yaml(record))
        key = "cli.written" if record.rounds else "match.terminal.nothing-saved"
        tell(self._language, key, path=path)

    def _play_round(self) -> None:
        match, told, number = self._match, self._told, len(self._match.deals) + 1
        match.deal()
        self._beats = 0
        if not match.over:
            title = " · ".join(filter(None, (told.heading(), told.clock())))
            self._print(words(title, "title"), gap=True)
        while len(match.deals) == number:
            if match.between_rounds:
                self._keep()
            self._narrate()
            if match.between_rounds:
                self._settle()
                return
            if match.waits_for_bot:
                match.advance()
            elif match.calling and self._calls_ahead:
                match.claim()
            elif self._auto and match.forced:
                self._lay(match.forced)
            else:
                self._ask()

    def _narrate(self) -> None:
        beats = self._told.beats()
        for beat in beats[self._beats :]:
            self._print(words(beat.text, "strong" if beat.kind == "won" else ""))
            self._teach(beat.lessons)
        self._beats = len(beats)

    def _teach(self, lessons: Iterable[Lesson]) -> None:
        for lesson in lessons:
            self._reading = True
            key = f"terminal.how.{self._match.rules.claim_by}"
            how = words(self._told.say(key)) if lesson.topic == "call" else ()
            self._quote(joined([self._label(lesson.title), lesson.text, how]))

    def _settle(self) -> None:
        result = self._told.result()
        for seat, cards in result.left.items():
            self._say("left", name=self._told.names[seat], cards=cards)
        for reason in (reason for reason in result.reasons if reason.settles):
            self._print(joined([self._label(reason.title), *map(words, reason.sentences)]))
            self._quote(reason.why)
        self._teach(result.lessons)
        deal, chips = self._match.deals[-1], self._match.ledger.chips()
        for seat in deal.hands:
            if items := self._told.account(seat):
                change = self._language.number(chips[seat] - deal.before.chips()[seat], signed=True)
                self._say("account", name=self._told.names[seat], change=change, items=items)
        if not self._match.over:
            self._chips(range(self._match.size))
        if self._match.rules.has_kitty:
            kitty = self._match.ledger.kitty.chips
            key = "story.kitty" if kitty else "story.kitty-empty"
            self._print(words(self._language.say(key, n=kitty)))

    def _goes_on(self) -> bool:
        match = self._match
        if match.is_out:
            self._print(words(self._told.say("out")))
        asked = "next-out" if match.is_out else "next"
        while True:
            self._say(asked)
            typed = self._read()
            if not typed:
                return True
            if _command(typed) == "rules":
                self._show_rules()
            elif _command(typed) == "end" and asked == "next":
                self._print(words(self._told.if_stopped()))
                asked = "confirm"
            elif _command(typed) == "end":
                match.skip_to_end() if match.is_out else match.stop()
                return False

    def _ask(self) -> None:
        """Until the game has moved."""
        turn = self._match.turn
        if turn:
            self._say("hand", cards=turn.hand)
            self._print(words(self._coach.prompt(turn), "strong"))
        else:
            self._say("go-on")
        if turn and keeps_wild(turn):
            self._say("keep")
        elif turn and PASS in turn.moves:
            self._say(
                "pass-silently" if self._told.passes_silently else "pass",
                words=self._coach.sans(turn),
            )
        while not self._obey(self._read()):
            pass

    def _obey(self, typed: str) -> bool:
        """Whether the game has moved."""
        match, coach, turn = self._match, self._coach, self._match.turn
        command = _command(typed)
        if command == "hint":
            self._remark(coach.hint())
        elif command == "table":
            self._show_table()
        elif command == "rules":
            self._show_rules()
        elif command in ("help", "end"):
            self._say("help")
        elif command == "auto":
            self._auto = not self._auto
            self._say("auto-on" if self._auto else "auto-off")
            return self._auto and match.forced is not None
        elif command == "claim":
            if idle := coach.idle_claim():
                self._remark(idle)
                return False
            match.claim()
            return True
        elif command == "pass":
            return self._lay(PASS)
        elif typed:
            card = self._card(typed.rstrip(_CLAIM + " \u00a0\u202f"))
            return card is not None and self._lay(card, called=typed.endswith(_CLAIM))
        elif turn is None:
            match.go_on()
            return True
        elif keeps_wild(turn):
            # Enter must not spend a wild card.
            self._say("keep")
        elif len(cards := [move for move in turn.moves if move != PASS]) == 1:
            return self._lay(cards[0])
        else:
            self._which(cards)
        return False

    def _lay(self, move: str, *, called: bool = False) -> bool:
        if refusal := self._coach.refusal(move):
            self._remark(refusal)
            return False
        self._match.play(move)
        if move != PASS:
            self._calls_ahead = called
        return True

    def _card(self, typed: str) -> str | None:
        """A rank will do, if it leaves no doubt."""
        rank, turn = read_rank(typed), self._match.turn
        hand = self._match.deals[-1].left(YOU)
        if read_several(typed) == (JOKER,):
            return next((card for card in hand if card in JOKERS), JOKERS[0])
        # "as" is any ace in French, and only "AS" the ace of spades.
        if (rank is None or typed in INDEX) and (card := read_card(typed)):
            return card
        if rank is None:
            problem, code = card_problem(typed, Place("")), self._language.code
            if problem.code == "ambiguous-card":
                self._print(words(f"{problem.cause(code)} {problem.fix(code)}"))
            else:
                self._say("unknown", word=brief(typed))
                self._say("help")
            return None
        held = [card for card in hand if rank_of(card) == rank]
        legal = [card for card in held if turn and card in turn.moves]
        if not held:
            self._say("no-rank", rank=self._language.rank(rank))
        elif len(legal) > 1:
            self._which(legal)
        else:
            return (legal or held)[0]
        return None

    def _which(self, cards: list[str]) -> None:
        self._say("which", cards=each_card(tuple(cards)))

    def _show_table(self) -> None:
        language, scene = self._language, self._told.beats()[-1].scene
        for seat, cards in scene.hand_sizes.items():
            self._say("seat", name=self._told.names[seat], chips=scene.chips[seat], cards=cards)
        pots = [(language.card(card), pot) for card, pot in scene.pots.items()]
        self._say("board", pots=narration.amounts(language, pots))
        for name, pile in self._told.piles(scene).items():
            self._say("laid-by" if name else "laid", name=name, cards=pile)
        self._say("hand", cards=scene.hand)

    def _show_rules(self) -> None:
        from nj_spec.api import render

        match = self._match
        print(render(match.variant, lang=self._language.code, format="txt", players=match.size))
        self._reading = True

    def _chips(self, seats: Iterable[int]) -> None:
        pairs = [(self._told.names[seat], self._match.ledger.standing(seat)) for seat in seats]
        self._say("chips", chips=narration.amounts(self._language, pairs))

    def _read(self) -> str:
        asked = time.monotonic()
        typed = read_line("> ", echo=True)
        self._match.spend(0 if self._reading else time.monotonic() - asked)
        self._reading = False
        if typed is None or _command(typed) == "quit":
            raise _LeftError
        return typed

    def _remark(self, remark: Remark) -> None:
        self._print(words(remark.text))
        if remark.why:
            self._quote(remark.why)

    def _label(self, title: str) -> Line:
        return words(self._language.say("words.labelled", label=title, text="").strip(), "strong")

    def _quote(self, text: Line) -> None:
        """From the sheet."""
        self._print(text, lead="    ")
        if not self._starred and any(span.house for span in text):
            self._starred = True
            self._print(words(self._language.say("keeper.house"), "quiet"), lead="    ")

    def _say(self, key: str, /, **blanks: Any) -> None:
        self._print(words(self._told.say(f"terminal.{key}", **blanks)))

    def _print(self, text: Line, *, lead: str = "", gap: bool = False) -> None:
        out = sys.stdout
        width = min(shutil.get_terminal_size().columns - 1, _WIDEST) if out.isatty() else _WIDEST
        code, colour = self._language.code, has_colour(out)
        wrapped = flowed(text, code, width, lead=lead, colour=colour, encoding=out.encoding)
        print("\n" * gap + wrapped)


def _command(typed: str) -> str | None:
    if typed in (_HINT, _CLAIM):
        return "hint" if typed == _HINT else "claim"
    for code in LANGUAGES:
        for key, spellings in entries(code, "match").items():
            if key.startswith("command.") and fold(typed) in map(fold, spellings.split("|")):
                return key.removeprefix("command.")
    return None
