"""From a tally's sums to estimates, and to the rules that never came into play."""

from dataclasses import replace
from math import inf

from nj_spec.engine.ledger import MOST_CHIPS
from nj_spec.rules.declarations import RULES
from nj_spec.simulation import estimates
from nj_spec.simulation.autoplay import ROUND_CAP
from nj_spec.simulation.estimates import Estimate
from nj_spec.simulation.experiment import Experiment
from nj_spec.simulation.metric import Metric
from nj_spec.simulation.sums import Sums


def has_estimate(sums: Sums, metric: Metric) -> bool:
    """Not with nothing to divide by, as for the size of pots that were never taken."""
    return bool(metric.percentile or sums.metrics[metric.name][1])


def estimate(sums: Sums, metric: Metric, experiment: Experiment) -> Estimate:
    values, rules, cut_short = sums.metrics[metric.name], experiment.rules, sums.unfinished > 0
    most = ceiling(metric, experiment)
    if metric.percentile:
        length = estimates.quantile(sums.lengths, metric.percentile).within(1, most)
        return replace(length, open_ended=cut_short and length.high == ROUND_CAP)
    if metric.is_fixed(rules) and (metric.is_share or not cut_short):
        return Estimate.exactly(values[0] / values[1])
    if metric.is_share:
        return estimates.share(values, sums.games, metric.parts)
    mean = estimates.mean(values, sums.games).within(metric.least, most)
    return replace(mean, open_ended=rules.pots_run_away if metric.unit == "chips" else cut_short)


def ceiling(metric: Metric, experiment: Experiment) -> float:
    """The most that a figure can be."""
    rules, size = experiment.rules, experiment.size
    if metric.is_share:
        return 1
    if metric.unit == "chips":
        return int(MOST_CHIPS) if rules.game_ruin == "credit" else rules.chips_for(size) * size
    return min(rules.round_limit(size) or ROUND_CAP, experiment.conditions.clock(rules) or inf)


def all_estimates(sums: Sums, experiment: Experiment) -> dict[str, Estimate]:
    metrics = (metric for metric in experiment.metrics() if has_estimate(sums, metric))
    return {metric.name: estimate(sums, metric, experiment) for metric in metrics}


def never_in_play(sums: Sums, experiment: Experiment) -> tuple[str, ...]:
    unseen = {m.occasion for m in experiment.metrics() if not sums.metrics[m.name][0]} - {None}
    return tuple(key for key, rule in RULES.items() if rule.awaits(experiment.rules) in unseen)
