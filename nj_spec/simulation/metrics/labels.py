"""What each metric is called."""

from collections.abc import Sequence

from nj_spec.language import Language
from nj_spec.rules.resolved import Rules
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.metrics.house import OfPayment, counted_payments


def metric_label(
    language: Language, metric: Metric, titles: Sequence[str] = (), name: str = ""
) -> str:
    """`titles` are those of the payments counted. `name` is for one that goes by another."""
    if language.has(key := f"report.metric.{name or metric.name}"):
        return language.say(key)
    at = int(metric.index)
    title = titles[at] if isinstance(metric, OfPayment) else ""
    return language.say(f"report.metric.{metric.key.format('N')}", n=at + 1, title=title)


def payment_titles(language: Language, rules: Rules) -> list[str]:
    quoted = (payment.title for payment in counted_payments(rules))
    return [language.say("words.quoted", text=title) for title in quoted]
