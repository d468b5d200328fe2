"""From a goal to candidates: a search, then a measurement on deals that had no part in it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import fsum

from nj_spec.language import LANGUAGES, Text, speak
from nj_spec.problems import InputError, check_range, refusal
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import check_size
from nj_spec.rules.variant import Origin, Variant
from nj_spec.simulation.experiment import MOST_GAMES, Conditions, Experiment, check_effort
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.length import MinutesPerRound
from nj_spec.simulation.simulation import NO_EXTRAS, Extras, Simulation, reported_metrics, simulate
from nj_spec.simulation.workers import Progress
from nj_spec.tuning.contenders import Contender
from nj_spec.tuning.free_rules import Vary, read_choices
from nj_spec.tuning.results import Candidate, Tuning, disturbance, sure_effects
from nj_spec.tuning.search import SHOWN, Search
from nj_spec.tuning.settings import amounts
from nj_spec.tuning.space import Space, idea
from nj_spec.tuning.trials import TrialRunner, pool_for
from nj_spec.tuning.wish_parser import Want, read_wishes
from nj_spec.tuning.wishes import VERDICTS, Wish

USUAL_BUDGET = 4_000_000
_LEAST_BUDGET, _MOST_BUDGET = 5_000, 10_000_000_000
_MEASURES_A_BUDGET = 16
"""A candidate's last measurement takes about one part in this many of the budget, on top of it."""
_FEWEST_GAMES = 20


def tune(
    start: Variant,
    conditions: Conditions,
    want: Want,
    vary: Vary | None = None,
    *,
    sizes: Iterable[int] = (),
    budget: int = USUAL_BUDGET,
    games: int | None = None,
    extras: Extras = NO_EXTRAS,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Tuning:
    check_range("budget", budget, _LEAST_BUDGET, _MOST_BUDGET)
    check_effort(games, jobs)
    extras.check(conditions)
    budget = int(budget)
    chosen = sorted({check_size(start.rules, size) for size in sizes})
    sizes = chosen or start.rules.players
    metrics = {size: reported_metrics(Experiment(start.rules, size, conditions)) for size in sizes}
    wishes = read_wishes(want, metrics, start.rules)
    _check_pace(wishes, conditions)
    choices = read_choices(vary, start.rules)
    space = Space(start, choices, sizes)
    total = budget * 5 // 4

    def advance(done: float) -> None:
        if progress:
            progress(int(done), total)

    with pool_for(conditions, wishes, jobs) as pool:
        rounds_a_table = budget // (_MEASURES_A_BUDGET * max(3, len(sizes)))
        runner = TrialRunner(conditions, wishes, pool, rounds_a_table, advance)
        search = Search(space, runner, budget)
        shortlist = search.run()

    def measure(rules: Rules, games: int | None, step: int) -> Simulation | None:
        """On the very games that `run` would play, which the search never does."""

        def measuring(done: int, of: int) -> None:
            share = (step + done / of) / (len(finalists) + 1)
            advance(runner.spent + (total - runner.spent) * share)

        variant = _changed(start, rules)
        with _unless_pots_overflow():
            games = games or _games_within(runner.stages[-1], rules, sizes, conditions)
            return simulate(
                variant, conditions, sizes=sizes, games=games, jobs=jobs, progress=measuring
            )
        return None

    spare = (budget - runner.spent) // max(1, len(shortlist))
    finalists = [
        (space.rules(each.dealt, each.chips), games or _games(each, runner, spare))
        for each in (*shortlist, *search.runners_up(shortlist))
    ]
    runs = [run for at, each in enumerate(finalists) if (run := measure(*each, at))]
    unchanged = next((run for run in runs if run.variant is start), None)
    before = unchanged or measure(start.rules, games, len(finalists))
    best = _best_first([_judged(run, start.rules, before, wishes) for run in runs])[:SHOWN]
    if not best and not before:
        raise refusal("amount-too-large")
    best = best or [_judged(run, start.rules, run, wishes) for run in [before] if run]
    advance(total)
    # Extras are costly, so only the first gets them, and on as many games as `run` would give them.
    first = Simulation(best[0].variant, conditions, best[0].tables)
    best[0] = replace(best[0], tables=extras.added_to(first, chosen, games, jobs, progress).tables)
    named = [(key, value) for key, value in space.changes if choices[key] is not None]
    left_out = tuple(change for change in named if not space.can_use(change))
    work = (budget, runner.spent, runner.games, len(search.contenders), search.ran_out)
    return Tuning(
        start, conditions, wishes, tuple(best), *work, left_out, before.tables if before else ()
    )


@contextmanager
def _unless_pots_overflow() -> Iterator[None]:
    """Pots that do so once in thousands of games can slip through the search."""
    try:
        yield
    except InputError as error:
        if error.problems[0].code != "amount-too-large":
            raise


def _games_within(rounds: int, rules: Rules, sizes: Iterable[int], conditions: Conditions) -> int:
    return min(Experiment(rules, n, conditions).games_within(rounds, MOST_GAMES) for n in sizes)


def _check_pace(wishes: Sequence[Wish], conditions: Conditions) -> None:
    if conditions.pace.is_steady:
        given = Estimate.exactly(conditions.minutes_per_round)
        if any(w.name == MinutesPerRound.key and w.verdict(given) != "met" for w in wishes):
            raise refusal("pace-is-given", minutes=given.value)


def _games(contender: Contender, runner: TrialRunner, spare: int) -> int:
    """The same at every table, so that one `run` repeats them, and fixed before any is played.

    A close call gets twice as many, or up to four times if the search left `spare` rounds.
    """
    rounds = runner.stages[-1] * len(contender.fits)
    if contender.looks_good and (contender.verdict == "unsure" or contender.stage == runner.top):
        rounds += min(3 * rounds, max(rounds, spare))
    games = int(rounds / fsum(fit.trial.rounds / fit.trial.games for fit in contender.fits))
    return max(_FEWEST_GAMES, round(games, 2 - len(str(games))))


def _judged(
    run: Simulation, start: Rules, before: Simulation | None, wishes: Sequence[Wish]
) -> Candidate:
    rules = run.variant.rules
    changes = {key: rules.whole(key) for key in rules.differences(start)}
    verdicts = {
        wish.name: {
            table.players: wish.verdict(table.metrics.get(wish.name))
            for table in run.tables
            if table.players in wish.sizes
        }
        for wish in wishes
    }
    chips = {key: n for key, n in amounts(rules).items() if n != amounts(start)[key]}
    effects = sure_effects(before, run, wishes) if before else []
    large = tuple(effect for effect in effects if effect.size >= 1)
    return Candidate(run.variant, changes, run.tables, verdicts, chips, large, disturbance(effects))


def _changed(start: Variant, rules: Rules) -> Variant:
    """What a file that extends the start would come to."""
    if not (changed := rules.differences(start.rules)):
        return start
    origins = {
        setting: origin for setting, origin in start.origins.items() if setting[0] not in changed
    }
    origins |= {(key, None): Origin("stated", "") for key in changed}
    name = Text(*(speak(code).say("tune.name", name=start.name) for code in LANGUAGES))
    instead = {key: custom for key, custom in start.instead.items() if key not in changed}
    base = start.base or start
    return Variant(name, rules, None, start.sources, start.notes, origins, base, instead=instead)


def _best_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    """In the search's order, except that one that fails its measurement gives way."""
    useful = [
        candidate
        for candidate in candidates
        if not any(
            all(key in table.never_in_play for table in candidate.tables)
            for key in candidate.settings
        )
    ]
    kept: list[Candidate] = []
    for candidate in sorted(useful, key=_standing):
        if not any(_outshines(other, candidate) for other in kept):
            kept.append(candidate)
    return kept


def _standing(candidate: Candidate) -> tuple[float, ...]:
    """With as many changes, the game that is least disturbed comes first, if its length is sound.

    Misses keep their order.
    """
    verdict = VERDICTS.index(candidate.verdict)
    if candidate.verdict == "missed":
        return (verdict,)
    flagged = any(table.flag for table in candidate.tables)
    return verdict, len(candidate.settings), flagged, candidate.disturbance


def _outshines(better: Candidate, other: Candidate) -> bool:
    """The other only adds to it, or plays the very same games.

    One that misses also gives way to one that meets, and to a longer plan that does no worse.
    """
    ours, theirs = (idea(tuple(each.settings.items())) for each in (better, other))
    pairs = zip(better.tables, other.tables, strict=True)
    if ours <= theirs or all(one.metrics == twin.metrics for one, twin in pairs):
        return True
    if other.verdict != "missed":
        return False
    return better.meets or (theirs < ours and _wishes_met(other) <= _wishes_met(better))


def _wishes_met(candidate: Candidate) -> set[str]:
    verdicts = candidate.verdicts.items()
    return {name for name, by_size in verdicts if set(by_size.values()) == {"met"}}
