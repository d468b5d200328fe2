"""A host's question: so many players and so much time, and so how many chips each."""

from collections.abc import Iterator

from nj_spec.documents.blocks import Document, Line, Page, Paragraph, line
from nj_spec.documents.phrases import customs_left_out
from nj_spec.language import Language, Phrase
from nj_spec.language.safety import inert
from nj_spec.output.html import to_fragment
from nj_spec.problems import check_range
from nj_spec.rules.checks import CONFLICTS
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import Limit
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import check_size
from nj_spec.simulation.advice import ChipsAdvice, find_chips
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.intervals import quantile
from nj_spec.simulation.length import roughly
from nj_spec.website.bridge import Progress, Reply, Request
from nj_spec.website.rules.answers import new_state
from nj_spec.website.rules.subjects import subject_of

MINUTES = (15, 30, 45, 60, 90, 120, 180)
_CONDITIONS = Conditions()
"""Those of the command line, so that both give the same answer."""
_NO_LIMITS = {
    key: None for key in CONFLICTS["endless-credit"] if isinstance(RULES[key].kind, Limit)
}
_USUAL_TRIES = 13


def evening(request: Request) -> Reply:
    """Also gives the state of these rules made to last that long, where that can be done."""
    asked, language = request.asked, request.language
    subject, minutes = subject_of(asked, language), asked["minutes"]
    rules = subject.variant.rules
    size = check_size(rules, asked["table"])
    check_range("minutes", minutes, MINUTES[0], MINUTES[-1])
    time = duration(minutes, language)

    experiment, progress = Experiment(rules, size, _CONDITIONS), _overall(request.progress)
    advice = find_chips(experiment, minutes, 1, progress, "minutes")
    said = []
    if advice.obstacle == "limit":
        rules = rules.changed(_NO_LIMITS)
        advice = find_chips(experiment.under(rules), minutes, 1, progress, "minutes")
        said.append(Paragraph(line(language, "site.evening.limit"), "warning"))

    if left_out := customs_left_out(language, subject.variant):
        said.append(Paragraph(left_out, "small"))

    by_rounds = advice.obstacle in ("credit", "fewest")
    target = experiment.rounds_in(minutes)
    blanks = {"chips": advice.chips, "rounds": target}
    title = language.say(f"site.evening.{'stop' if by_rounds else 'give'}", **blanks)
    kicker = language.say("site.evening.kicker", size=size, time=time)
    blocks = [*map(Paragraph, _findings(advice, language)), *said]
    page = Page("report", kicker, title, [], blocks, [_method(advice, language)])
    reply = {"html": to_fragment(Document(language.code, title, [page]), 2)}
    if advice.obstacle == "most":
        return reply
    if by_rounds:
        rules = rules.changed(_NO_LIMITS | {"game.rounds": target})
    else:
        rules = rules.changed({"chips.start": _with_chips(rules, size, advice.chips)})
    name = inert(language.say("site.evening.name", name=subject.name, size=size, time=time))
    made = new_state(subject.state["base"], rules, name, subject.state["notes"], language)
    made |= {"instead": subject.state["instead"]} if subject.state.get("instead") else {}
    use = language.say(f"site.evening.use-{'rounds' if by_rounds else 'chips'}", **blanks)
    return reply | {"state": made | {"table": size}, "use": use}


def _with_chips(rules: Rules, size: int, chips: int | None) -> object:
    amounts = rules.whole("chips.start")
    return chips if isinstance(amounts, int) else {**amounts, size: chips}


def _findings(advice: ChipsAdvice, language: Language) -> Iterator[Line]:
    if advice.median_rounds is None:
        yield line(language, "site.evening.credit")
        return
    shares = (0.1, 0.5, 0.9)
    low, rounds, high = (int(quantile(advice.lengths, share).value) for share in shares)
    shortest, time, longest = (
        duration(roughly(quantile(advice.durations, share).value), language) for share in shares
    )
    # Games are stopped long after the target, so the last length seen may stand for longer ones.
    stopped = max(advice.lengths) if max(advice.durations) > 2 * advice.target else None
    blanks = {"rounds": rounds, "time": time}
    lasting = Phrase(f"site.evening.{'at-least' if rounds == stopped else 'about'}", blanks)
    key = f"site.evening.{advice.obstacle or 'typical'}"
    yield line(language, key, chips=advice.chips, lasting=lasting)
    if not advice.obstacle and low < high != stopped:
        times = {"shortest": shortest, "longest": longest}
        yield line(language, "site.evening.spread", low=low, high=high, **times)


def _method(advice: ChipsAdvice, language: Language) -> Line:
    games = sum(advice.lengths.values())
    key = "method" if games else "method-plain"
    return line(language, f"site.evening.{key}", games=games)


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
