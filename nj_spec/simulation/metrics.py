"""From a tally's sums to named estimates, and to the rules that never came into play."""

from dataclasses import replace
from math import inf

from nj_spec.engine.table import MOST_CHIPS
from nj_spec.rules.declarations import RULES, Rules
from nj_spec.simulation import estimates
from nj_spec.simulation.autoplay import ROUND_CAP
from nj_spec.simulation.estimates import Estimate
from nj_spec.simulation.experiment import Experiment
from nj_spec.simulation.tally import WHOLE_WIN, Sums

_IN_CHIPS = ("pot_size", "carry_over")


def is_share(metric: str) -> bool:
    return metric.endswith("_rate")


def parts(metric: str) -> int:
    return WHOLE_WIN if metric.endswith("_game_win_rate") else 1


def lengths_in(sums: Sums) -> dict[int, int]:
    lengths = {int(name[7:]): n[0] for name, n in sums.items() if name.startswith("length:")}
    return dict(sorted(lengths.items()))


def estimate(sums: Sums, metric: str, experiment: Experiment) -> Estimate:
    values, games, rules = sums[metric], sums["games"][0], experiment.rules
    cut_short = sums["unfinished_rate"][0] > 0
    if _is_certain(metric, rules) and (is_share(metric) or not cut_short):
        return Estimate.exactly(values[0] / values[1])
    if is_share(metric):
        return estimates.share(values, games, parts(metric))
    mean = estimates.mean(values, games).within(
        int(metric == "rounds_per_game"), ceiling(metric, experiment)
    )
    doubling = "match-pot" in (rules.scoring_held_penalty, rules.claim_forgotten)
    unbounded = doubling and rules.game_ruin == "credit"
    return replace(mean, open_ended=unbounded if metric in _IN_CHIPS else cut_short)


def ceiling(metric: str, experiment: Experiment) -> float:
    """The most that a figure can be."""
    rules = experiment.rules
    if is_share(metric):
        return 1
    if metric in _IN_CHIPS:
        return (
            int(MOST_CHIPS) if rules.game_ruin == "credit" else rules.chips_start * experiment.size
        )
    return min(rules.game_rounds or ROUND_CAP, experiment.conditions.clock(rules) or inf)


def all_estimates(sums: Sums, experiment: Experiment) -> dict[str, Estimate]:
    """A ratio with nothing to divide by, such as the size of pots never taken, is left out."""
    ratios = [name for name, values in sums.items() if len(values) > 1 and values[1]]
    found = {name: estimate(sums, name, experiment) for name in ratios}
    for name, fraction in (("median_rounds", 0.5), ("p90_rounds", 0.9)):
        length = estimates.quantile(lengths_in(sums), fraction).within(1, ceiling(name, experiment))
        cut_short = sums["unfinished_rate"][0] > 0 and length.high == ROUND_CAP
        found[name] = replace(length, open_ended=cut_short)
    return found


def _is_certain(metric: str, rules: Rules) -> bool:
    """Whether the rules fix this figure, so that there is nothing to be unsure of."""
    if metric.startswith("grand_opera"):
        return rules.grand_opera_condition == "none"
    on_credit = rules.game_ruin == "credit"
    return {
        "rounds_per_game": on_credit,
        "early_ruin_rate": on_credit,
        "short_payment_rate": on_credit,
        "unfinished_rate": rules.game_rounds is not None,
        "round_limit_rate": rules.game_rounds is None,
        "time_limit_rate": rules.game_minutes is None,
        "stop_rate": not rules.play_stops,
        "pass_rate": rules.play_holding_back == "forbidden",
        "run_bonus_rate": not rules.play_run_bonus,
        "override_rate": not rules.scoring_overrides,
    }.get(metric, False)


def occasions(rules: Rules) -> dict[str, str]:
    """The rules that act only now and then, each with the metric that counts those times."""
    found = {
        "play.holding_back": rules.play_holding_back == "allowed" and "pass_rate",
        "play.king": "king_rate",
        "play.stops": bool(rules.play_stops) and "stop_rate",
        "play.blocked": "blocked_rate",
        "play.run_bonus": bool(rules.play_run_bonus) and "run_bonus_rate",
        "claim.when": "pot_size",
        "claim.forgotten": rules.claim_forgotten != "no-effect" and "forgotten_call_rate",
        "scoring.overrides": bool(rules.scoring_overrides) and "override_rate",
        "scoring.held_penalty": rules.scoring_held_penalty != "none" and "held_card_rate",
    }
    if rules.grand_opera_condition != "none":
        found |= {key: "grand_opera_rate" for key in RULES if key.startswith("grand_opera.")}
        penalties = rules.scoring_held_penalty != "none"
        found["grand_opera.penalty_chips"] = penalties and "grand_opera_held_rate"
    found["game.ruin"] = "ruin_rate"
    found["game.rounds"] = bool(rules.game_rounds) and "round_limit_rate"
    found["game.minutes"] = bool(rules.game_minutes) and "time_limit_rate"
    return {key: metric for key, metric in found.items() if isinstance(metric, str)}


def never_in_play(sums: Sums, rules: Rules) -> tuple[str, ...]:
    return tuple(key for key, metric in occasions(rules).items() if not sums[metric][0])
