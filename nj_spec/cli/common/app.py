"""Builds the Typer application, with its help and its usage errors in the user's language."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, get_args

import typer

from nj_spec import __version__
from nj_spec.cli.common.console import show_problems
from nj_spec.cli.common.options import Group, Lang, UsageError
from nj_spec.files.guard import guarding
from nj_spec.files.yaml.spelling import closest
from nj_spec.language import Language, Phrase
from nj_spec.problems import InputError, Problem, brief

COMMANDS = (
    *("render", "diff", "run", "tune", "replay", "play", "new", "nearest", "agree"),
    *("list", "show", "validate", "schema", "site"),
)
"""Each is the function `command` of the module of that name."""
WRONG_USAGE = 2


def invoke(arguments: Sequence[str], language: Language) -> int:
    """Each command returns its exit status."""
    named = _command_named(arguments)
    program = _build(language, [named] if named in COMMANDS else list(COMMANDS))
    if not arguments or {"-h", "--help"} & set(arguments):
        from nj_spec.cli.common.help import help_text

        name = named if named in COMMANDS else ""
        print(help_text(program.commands.get(name, program), name, language))
        return 0
    try:
        words = _expanded(arguments, program) if sys.platform == "win32" else list(arguments)
        with guarding(), program.make_context("nj-spec", words, obj=language) as context:
            return int(program.invoke(context))
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        show_problems([_usage_problem(error, named, language)], language)
        return WRONG_USAGE
    except InputError as error:
        show_problems(map(_with_dashes, error.problems), language)
        misused = isinstance(error, UsageError) or error.problems[0].code == "bad-option"
        return WRONG_USAGE if misused else 1


def _expanded(arguments: Sequence[str], program: Any) -> list[str]:
    """Windows shells leave `*.yaml` to the program. An option's value is never a pattern."""
    from glob import glob

    parameters = [each for command in program.commands.values() for each in command.params]
    valued = {name for each in parameters if each.metavar for name in each.opts if name[0] == "-"}
    words = []
    for before, word in zip(("", *arguments), arguments, strict=False):
        pattern = before not in valued and {"*", "?"} & set(word)
        words += (pattern and sorted(glob(word.replace("[", "[[]")))) or [word]
    return words


def _with_dashes(problem: Problem) -> Problem:
    """The library names its own arguments, and here they are options."""
    if problem.code != "bad-option":
        return problem
    option = "--" + problem.blanks["option"].lstrip("-").replace("_", "-")
    return replace(problem, blanks={**problem.blanks, "option": option})


def _command_named(arguments: Sequence[str]) -> str:
    words = zip(("", *arguments), arguments, strict=False)
    return next((w for before, w in words if not w.startswith("-") and before != "--lang"), "")


def _print_version(asked: bool) -> None:
    if asked:
        from nj_spec.engine import is_compiled

        print(f"nj-spec {__version__} ({'compiled' if is_compiled() else 'interpreted'} engine)")
        raise typer.Exit


def _program(
    version: Annotated[bool, typer.Option("--version", callback=_print_version)] = False,
    lang: Lang = None,
) -> None:
    pass


def _build(language: Language, names: list[str]) -> Any:
    """Building a command takes time, so only the one asked for is built."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": []},
    )
    app.callback(help=language.say("cli.help.program"))(_program)
    for name in names:
        command = _flattened(import_module(f"nj_spec.cli.{name}").command, language)
        app.command(name, help=language.say(f"cli.command.{name}"))(command)
    program: Any = typer.main.get_command(app)
    for each in (program, *program.commands.values()):
        for parameter in each.params:
            own = f"cli.help.{each.name}.{parameter.name}"
            parameter.help = language.say(
                own if language.has(own) else f"cli.help.{parameter.name}"
            )
    return program


def _flattened(command: Callable[..., int], language: Language) -> Callable[..., int]:
    """The command as Typer wants it: with a parameter for each option, and `--lang` last."""
    own = signature(command).parameters
    marks = {name: get_args(each.annotation)[1:] for name, each in own.items()}
    groups = {name: mark for name in own for mark in marks[name] if isinstance(mark, Group)}
    flat: dict[str, Parameter] = {}
    for name, parameter in own.items():
        if group := groups.get(name):
            offered = signature(group.make).parameters
            flat |= {each: offered[each] for each in group.names.split()}
        elif name != "language":
            flat[name] = parameter
    flat["lang"] = signature(_program).parameters["lang"]

    def call(**given: Any) -> int:
        for name, (make, names) in groups.items():
            given[name] = make(language, **{each: given[each] for each in names.split()})
        return command(**{name: language if name == "language" else given[name] for name in own})

    by_keyword = [each.replace(kind=each.KEYWORD_ONLY) for each in flat.values()]
    vars(call)["__signature__"] = Signature(by_keyword)
    call.__annotations__ = {name: each.annotation for name, each in flat.items()}
    return call


def _usage_problem(error: Any, command: str, language: Language) -> Problem:
    see = {"command": f"nj-spec {command} --help" if command in COMMANDS else "nj-spec --help"}
    kind, parameter = type(error).__name__, getattr(error, "param", None)
    if kind == "NoSuchOption":
        meant = next(iter(error.possibilities or ()), None)
        hint = Phrase("problems.hint.meant", {"word": meant}) if meant else None
        return Problem("unknown-option", None, {"word": brief(error.option_name), **see}, hint=hint)
    if parameter is not None:
        option = parameter.opts[-1] if parameter.opts[-1].startswith("-") else parameter.metavar
        code = "missing-argument" if kind == "MissingParameter" else "bad-argument"
        return Problem(code, None, {"option": option, "help": parameter.help, **see})
    if kind == "BadOptionUsage":
        return Problem("option-misused", None, {"option": error.option_name, **see})
    if command and command not in COMMANDS:
        meant = closest(command, COMMANDS, cutoff=0.6)
        hint = Phrase("problems.hint.meant", {"word": f"nj-spec {meant}"}) if meant else None
        return Problem("unknown-command", None, {"word": brief(command), **see}, hint=hint)
    return Problem("extra-arguments" if command else "missing-command", None, see)
