"""The text of `--help`. Typer's own is in English only."""

import shutil
import textwrap
from functools import partial
from typing import Any

from nj_spec.language import Language

_MARGIN = 28


def help_text(command: Any, name: str, language: Language) -> str:
    """`name` is empty for the program itself."""
    say, width = language.say, min(100, max(60, shutil.get_terminal_size().columns - 1))
    wrap = partial(textwrap.wrap, width=width, break_on_hyphens=False)
    arguments = [each.metavar for each in command.params if not each.opts[0].startswith("-")]
    call = " ".join(["nj-spec", name or say("cli.usage.command"), *arguments, "[OPTIONS]"])
    lines = [say("cli.usage.title", command=call), "", *wrap(command.help), ""]

    def entry(term: str, about: str) -> None:
        first = f"  {term}  ".ljust(_MARGIN)
        lines.extend(wrap(about, initial_indent=first, subsequent_indent=" " * _MARGIN))

    if not name:
        lines.append(say("cli.usage.commands"))
        for each, subcommand in command.commands.items():
            entry(each, subcommand.help)
        lines.append("")
    lines.append(say("cli.usage.options"))
    for parameter in sorted(command.params, key=_rank):
        flags = ", ".join(each for each in parameter.opts if each.startswith("-"))
        default = (
            say("cli.usage.default", value=str(parameter.default)) if parameter.default else ""
        )
        entry(f"{flags} {parameter.metavar or ''}".strip(), f"{parameter.help} {default}")
    entry("-h, --help", say("cli.usage.help"))
    return "\n".join(lines)


def _rank(parameter: Any) -> tuple[bool, bool]:
    """The arguments come first, then `-o`."""
    return parameter.opts[0].startswith("-"), parameter.opts[0] != "-o"
