"""A host's question: so many players and so much time, and so how many chips each."""

from collections.abc import Iterator

from nj_spec.documents.blocks import Document, Line, Page, Paragraph, line
from nj_spec.documents.phrases import customs_left_out
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert
from nj_spec.output.html import to_fragment
from nj_spec.problems import check_range
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import check_size
from nj_spec.website.bridge import Progress, Reply, Request
from nj_spec.website.rules.answers import new_state
from nj_spec.website.rules.findings import MINUTES, NO_LIMITS, Finding, find, key_of, known
from nj_spec.website.rules.subjects import subject_of

_ROUNDS_OF_ESTIMATES = {"first": 500, "second": 5000}
"""A browser plays the first lot in about a second."""
_USUAL_TRIES = 13


def evening(request: Request) -> Reply:
    """Also gives the state of these rules made to last that long, where that can be done.

    The `effort` may be "none", for an answer only if it is at hand, or that of an estimate.
    """
    asked, language = request.asked, request.language
    subject, minutes, effort = subject_of(asked, language), asked["minutes"], asked.get("effort")
    rules = subject.variant.rules
    size = check_size(rules, asked["table"])
    check_range("minutes", minutes, MINUTES[0], MINUTES[-1])
    time = duration(minutes, language)

    found = known().get(key_of(rules, size, minutes))
    if not found and effort == "none":
        return {}
    within = _ROUNDS_OF_ESTIMATES.get(effort or "")
    found = found or find(rules, size, minutes, _overall(request.progress), within)
    said = []
    if found.lifted:
        rules = rules.changed(NO_LIMITS)
        said.append(Paragraph(line(language, "site.evening.limit"), "warning"))

    if left_out := customs_left_out(language, subject.variant):
        said.append(Paragraph(left_out, "small"))

    by_rounds = found.obstacle in ("credit", "fewest")
    blanks = {"chips": found.chips, "rounds": found.target}
    heading = "stop" if by_rounds else "give-about" if found.is_estimate else "give"
    title = language.say(f"site.evening.{heading}", **blanks)
    kicker = language.say("site.evening.kicker", size=size, time=time)
    blocks = [*map(Paragraph, _lines(found, language)), *said]
    page = Page("report", kicker, title, [], blocks, [_method(found, language)])
    html = to_fragment(Document(language.code, title, [page]), 2)
    reply = {"html": html, "estimate": found.is_estimate}
    if found.obstacle == "most":
        return reply
    if by_rounds:
        rules = rules.changed(NO_LIMITS | {"game.rounds": found.target})
    else:
        rules = rules.changed({"chips.start": _with_chips(rules, size, found.chips)})
    name = inert(language.say("site.evening.name", name=subject.name, size=size, time=time))
    made = new_state(subject.state["base"], rules, name, subject.state["notes"], language)
    made |= {"instead": subject.state["instead"]} if subject.state.get("instead") else {}
    use = language.say(f"site.evening.use-{'rounds' if by_rounds else 'chips'}", **blanks)
    return reply | {"state": made | {"table": size}, "use": use}


def _with_chips(rules: Rules, size: int, chips: int | None) -> object:
    amounts = rules.whole("chips.start")
    return chips if isinstance(amounts, int) else {**amounts, size: chips}


def _lines(found: Finding, language: Language) -> Iterator[Line]:
    if not found.rounds:
        key = "estimate" if found.is_estimate else "credit"
        yield line(language, f"site.evening.{key}", games=found.games)
        return
    low, rounds, high = found.rounds
    shortest, time, longest = (duration(minutes, language) for minutes in found.minutes)
    blanks = {"rounds": rounds, "time": time}
    lasting = Phrase(f"site.evening.{'at-least' if rounds == found.stopped else 'about'}", blanks)
    key = f"site.evening.{found.obstacle or 'typical'}"
    yield line(language, key, chips=found.chips, lasting=lasting)
    if not found.obstacle and low < high != found.stopped:
        times = {"shortest": shortest, "longest": longest}
        yield line(language, "site.evening.spread", low=low, high=high, **times)


def _method(found: Finding, language: Language) -> Line:
    key = "method" if found.rounds else "method-plain"
    return line(language, f"site.evening.{key}", games=found.games)


def duration(minutes: float, language: Language) -> str:
    hours, rest = divmod(round(minutes), 60)
    if hours and rest:
        return language.say("site.evening.in-both", hours=hours, minutes=f"{rest:02}")
    return language.say(f"site.evening.in-{'hours' if hours else 'minutes'}", n=hours or rest)


def _overall(progress: Progress | None) -> Progress | None:
    """The search reports each try by itself, and cannot know how many it will take."""
    if progress is None:
        return None
    tries = 0

    def report(played: int, games: int) -> None:
        nonlocal tries
        done = tries + played / games
        progress(round(1000 * done / max(_USUAL_TRIES, done + 1)), 1000)
        tries += played == games

    return report
