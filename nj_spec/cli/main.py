"""The `nj-spec` program: finds the command, and turns whatever goes wrong into words."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from nj_spec.cli.common.locale import choose_language
from nj_spec.language import Language

INTERRUPTED = 130
PIPE_CLOSED = 141


def main() -> NoReturn:
    # A command lives a fraction of a second, and a good tenth of it went on collecting garbage.
    gc.set_threshold(100_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    language = choose_language(arguments)
    try:
        _prepare_streams(language)
        from nj_spec.cli.common.app import invoke  # slow enough to be interrupted

        status = invoke(arguments, language)
        sys.stdout.flush()
    except KeyboardInterrupt:
        _complain("\n" + language.say("cli.interrupted"))
        return INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            _abandon_output()
            return PIPE_CLOSED
        if os.environ.get("NJ_SPEC_DEBUG"):
            raise
        if isinstance(error, OSError):
            _abandon_output()
        key = "cli.system-error" if isinstance(error, OSError) else "cli.bug"
        _complain(language.say(key, error=ascii(f"{type(error).__name__}: {error}")[1:-1][:300]))
        return 1
    return status


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument, and names no file."""
    invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")


def _prepare_streams(language: Language) -> None:
    from nj_spec.output.stand_ins import error_handler

    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started with the stream closed
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8", "replace"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=error_handler(language.code))


def _complain(text: str) -> None:
    with suppress(OSError):
        print(text, file=sys.stderr)


def _abandon_output() -> None:
    """Python would try to flush it again on the way out, and complain."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
