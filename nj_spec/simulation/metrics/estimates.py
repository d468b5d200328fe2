"""From a tally's sums to estimates, and to the rules that never came into play."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, inf

from nj_spec.engine.ledger import MOST_CHIPS
from nj_spec.engine.seats import ROUND_CAP
from nj_spec.rules.declarations import RULES
from nj_spec.simulation import intervals
from nj_spec.simulation.experiment import Experiment
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.metrics.house import PaymentTimes, counted_payments
from nj_spec.simulation.metrics.sums import Sums


def has_estimate(sums: Sums, metric: Metric) -> bool:
    """Not with nothing to divide by, as for the size of pots that were never taken."""
    return bool(metric.percentile or sums.metrics[metric.name][1])


def estimate(sums: Sums, metric: Metric, experiment: Experiment) -> Estimate:
    tallied = (_percentile if metric.percentile else _ratio)(sums, metric, experiment)
    return tallied.scaled(scale(metric, experiment), -1 if metric.unit == "edge" else 0)


def _percentile(sums: Sums, metric: Metric, experiment: Experiment) -> Estimate:
    length = intervals.quantile(sums.lengths, metric.percentile)
    among_unfinished = sums.unfinished > 0 and length.high >= ROUND_CAP
    most = ceiling(metric, experiment)
    if metric.unit == "rounds":
        return replace(length.within(1, most), open_ended=among_unfinished)
    grain = experiment.conditions.pace.grain
    grains = intervals.quantile(sums.durations, metric.percentile).within(1, ceil(most / grain))
    return replace(grains.scaled(Fraction(grain)), open_ended=among_unfinished)


def _ratio(sums: Sums, metric: Metric, experiment: Experiment) -> Estimate:
    values, rules = sums.metrics[metric.name], experiment.rules
    understated = metric.grows and sums.unfinished > 0
    # A fixed length is not reached by games that were cut short, but a fixed zero stays zero.
    if metric.is_fixed(rules, experiment.conditions.pace) and not (understated and values[0]):
        return Estimate.exactly(values[0] / values[1])
    if metric.is_share:
        found = intervals.share(values, sums.games, metric.parts)
    else:
        may_be_rare = metric.unit in ("events", "hourly", "flow")
        method = intervals.events if may_be_rare else intervals.mean
        found = method(values, sums.games).within(metric.least, ceiling(metric, experiment))
    unbounded = metric.follows_pots(rules) and rules.pots_run_away
    return replace(found, open_ended=understated or unbounded)


def scale(metric: Metric, experiment: Experiment) -> Fraction:
    """From the unit of the tally to that of the figure."""
    tick = experiment.conditions.pace.tick
    scales = {"minutes": tick, "hourly": 60 / tick, "edge": Fraction(experiment.size)}
    return scales.get(metric.unit, Fraction(1))


def ceiling(metric: Metric, experiment: Experiment) -> float:
    """The most that a figure can be, as tallied."""
    rules, size, pace = experiment.rules, experiment.size, experiment.conditions.pace
    rounds = min([rules.round_limit(size) or ROUND_CAP, *experiment.limits])
    if metric.is_share:
        return 1
    if metric.unit == "flow":
        return int(MOST_CHIPS)
    if metric.unit == "chips":
        return int(MOST_CHIPS) if rules.on_credit else rules.chips_for(size) * size
    if metric.unit == "hourly":
        return 1 / pace.shortest_round
    if metric.unit == "minutes":
        time_limit = pace.ticks(rules.game_minutes or 0)
        longest = pace.of_round(size, len(rules.pack))
        return min(rounds * longest, time_limit - 1 + longest if time_limit else inf)
    return rounds


def never_in_play(sums: Sums, experiment: Experiment) -> tuple[str, ...]:
    """Rules, then the keys of payments that never moved a chip."""
    rules = experiment.rules
    idle = [metric for metric in experiment.metrics() if not sums.metrics[metric.name][0]]
    unseen = {metric.occasion for metric in idle} - {None}
    payments = counted_payments(rules)
    unpaid = [payments[metric.tab] for metric in idle if isinstance(metric, PaymentTimes)]
    silent = {each.rule for each in unpaid} - {each.rule for each in payments if each not in unpaid}
    keys = (key for key, rule in RULES.items() if rule.awaits(rules) in unseen or key in silent)
    return (*keys, *(payment.key for payment in unpaid))
