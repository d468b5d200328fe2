"""The chips that a report advises, and the line that puts them in a variant."""

from collections.abc import Iterator

from nj_spec.documents.blocks import Block, Line, Paragraph, line, words
from nj_spec.documents.reports.figures import figure
from nj_spec.language import Language, Phrase
from nj_spec.simulation.advice import ChipsAdvice
from nj_spec.simulation.simulation import Simulation


def advised(simulation: Simulation, caveat: Line, language: Language) -> Iterator[Block]:
    """`caveat` says which figures were measured without these chips."""
    tables = simulation.tables
    yield from (Paragraph(_advice(t.advice, t.players, language)) for t in tables if t.advice)
    if setting := simulation.advice_line:
        partial = simulation.advised_chips.keys() != set(simulation.variant.rules.players)
        yield Paragraph(line(language, "report.paste-some" if partial else "report.paste"))
        yield Paragraph(words(setting, "code"))
        yield Paragraph(caveat)


def _advice(advice: ChipsAdvice, size: int, language: Language) -> Line:
    blanks = {
        "size": size,
        "chips": advice.chips,
        "target": Phrase(f"report.target.{advice.unit}", {"n": advice.target}),
        "limit": f"game.{advice.unit}: {advice.target}",
        "median": _median(advice, language),
    }
    return line(language, f"report.advice.{advice.obstacle or 'found'}", **blanks)


def _median(advice: ChipsAdvice, language: Language) -> str | None:
    if advice.median is None:
        return None
    value, interval = figure(language, advice.median, share=False)
    blanks = {"value": value, "n": advice.median.value, "interval": interval}
    return language.say(f"report.median.{advice.unit}", **blanks)
