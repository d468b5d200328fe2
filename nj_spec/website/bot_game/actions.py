"""What the page of a game against bots asks. No request takes more than one bot's decision."""

import json
from typing import Any

from nj_spec.documents.live_game.coach import Remark
from nj_spec.files.records.writer import record_yaml
from nj_spec.game.match import Match
from nj_spec.rules.variant import Variant
from nj_spec.website.bot_game.frames import Stage, setup
from nj_spec.website.bot_game.stored import match_of, stored
from nj_spec.website.bridge import Reply, Request

_last: dict[tuple[str, str], Stage] = {}
"""The game as the last reply left it, so that a long one is not replayed at every move."""


def _stage(request: Request) -> Stage:
    game = request.asked["game"]
    kept = _last.pop(_key(game, request), None)
    return kept or Stage(match_of(game), request.language)


def _keep(stage: Stage, game: Any, request: Request) -> None:
    _last.clear()
    _last[_key(game, request)] = stage


def _key(game: Any, request: Request) -> tuple[str, str]:
    # JavaScript writes 2.0 as 2.
    plain = json.loads(json.dumps(game), parse_int=float)
    return json.dumps(plain, sort_keys=True), request.language.code


def _variant(request: Request) -> Variant:
    """That of a game to play again, or else as any other request names one."""
    if "game" in request.asked:
        return match_of(request.asked["game"]).variant
    from nj_spec.website.rules.subjects import subject_of

    return subject_of(request.asked, request.language).variant


def set_match_up(request: Request) -> Reply:
    asked = request.asked
    return {"html": setup(_variant(request), request.language, asked["players"], asked["bot"])}


def start_match(request: Request) -> Reply:
    asked = request.asked
    match = Match(_variant(request), asked["players"], asked["bot"], asked["seed"])
    match.deal()
    stage, game = Stage(match, request.language), stored(match)
    _keep(stage, game, request)
    return {"game": game, "summary": stage.summary()}


def play_on(request: Request) -> Reply:
    """Obeys `tap`, or else makes the next move that needs no one, if `go` says to.

    `at` is the first frame that the page lacks, and `more` that it can ask again without a tap.
    """
    asked, stage = request.asked, _stage(request)
    match, (number, start) = stage.match, asked["at"]
    match.spend(asked.get("seconds", 0))
    auto, tap = asked.get("auto"), asked.get("tap")
    remark = _obey(stage, *tap) if tap else None
    if asked.get("go") and match.waits_for_bot:
        match.advance()
    elif asked.get("go") and auto and match.forced:
        match.play(match.forced)
    more = match.waits_for_bot or bool(auto and match.forced)
    if match.over and (number != len(match.deals) or (tap and tap[0] in ("stop", "finish"))):
        start = len(stage.told.beats()) + 1
    elif number != len(match.deals):
        start = 0
    elif tap and tap[0] in ("take-back", "resume"):
        start = len(stage.told.beats())
    reply = {
        "game": stored(match),
        "summary": stage.summary(),
        "frames": [] if remark else list(stage.frames(start, resting=not more)),
        "more": more and not remark,
        "remark": remark and stage.remark(remark, "hint" if tap == ["hint"] else "refusal"),
    }
    _keep(stage, reply["game"], request)
    return reply


def _obey(stage: Stage, verb: str, what: str | None = None) -> Remark | None:
    """A tap that the game has outrun does nothing."""
    match, coach = stage.match, stage.coach
    if verb == "hint":
        return coach.hint()
    if verb == "play" and what:
        if refusal := coach.refusal(what):
            return refusal
        match.play(what)
    elif verb == "claim":
        if idle := coach.idle_claim(what):
            return idle
        match.claim()
    elif verb == "go-on":
        match.go_on()
    elif verb == "take-back" and not match.take_back():
        return Remark(stage.told.say("refusal.take-back"))
    elif verb == "resume" and match.stopped == "agreed":
        match.resume()
    elif verb == "finish" and match.is_out:
        match.skip_to_end()
    elif verb in ("deal", "stop") and match.between_rounds and not match.over:
        match.deal() if verb == "deal" else match.stop()
    return None


def match_notes(request: Request) -> Reply:
    """The round as far as the page has shown it, and the rules that have come up."""
    stage, (number, at) = _stage(request), request.asked["at"]
    _keep(stage, request.asked["game"], request)
    return {"html": stage.notes(at + 1 if number == len(stage.match.deals) else 0)}


def match_record(request: Request) -> Reply:
    stage, language = _stage(request), request.language
    _keep(stage, request.asked["game"], request)
    record = stage.match.record(stage.told.record_names)
    if not record.rounds:
        return {"problems": [{"severity": "note", "text": language.say("match.site.no-round")}]}
    name = language.say("keeper.file", date=request.asked["date"])
    return {"yaml": record_yaml(record), "file": name}
