"""The skill ladder of a report."""

from collections.abc import Iterator

from nj_spec.documents.blocks import (
    Bar,
    Block,
    Chart,
    Charts,
    Heading,
    Line,
    Paragraph,
    Table,
    joined,
    line,
    row,
    words,
)
from nj_spec.documents.reports.figures import figure, signed_figure, with_interval
from nj_spec.language import Language
from nj_spec.simulation.ladder import Ladder, Rung


def skill(ladder: Ladder, size: int, language: Language) -> Iterator[Block]:
    yield Heading(language.say("report.skill.title", size=size))
    yield Paragraph(_verdict(ladder.overall, size, language))
    keys = ("bot", "among", "gain", "lead")
    rows = [
        row(
            words(rung.bot, "code"),
            words(rung.among, "code"),
            signed_figure(language, rung.gain, share=True),
            signed_figure(language, rung.chips_per_round, share=False),
        )
        for rung in (*ladder.rungs, ladder.overall)
    ]
    yield Table([line(language, f"report.skill.column.{key}") for key in keys], rows, "figures")
    zero = Bar(language.say("report.chart.fair"), 0)
    bars = [_bar(rung, language) for rung in ladder.rungs]
    yield Charts([Chart("differences", language.say("report.skill.chart"), bars, zero)])
    yield Paragraph(line(language, "report.skill.method", deals=ladder.deals), "small")


def _verdict(overall: Rung, size: int, language: Language) -> Line:
    gain, lead = overall.gain, overall.chips_per_round
    unclear = "chips" if lead.low > 0 and not lead.open_ended else "same"
    key = "more" if gain.low > 0 else "less" if gain.high < 0 else unclear
    wins = with_interval(language, overall.game_win_rate, share=True)
    fact = line(language, "report.skill.overall", wins=wins, fair=language.percent(1 / size, 1))
    return joined([line(language, f"report.skill.{key}"), fact])


def _bar(rung: Rung, language: Language) -> Bar:
    gain, note = rung.gain, figure(language, rung.gain, share=True, signed=True)[0]
    return Bar(rung.bot, gain.value, gain.low, gain.high, note)
