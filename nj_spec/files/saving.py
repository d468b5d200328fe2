"""Writes a file whole or not at all, and never over one that the guard spares."""

import errno
import os
import re
import shutil
from pathlib import Path

from nj_spec.files.guard import guard, in_command, sealed
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.decoding import peek_text, system_reason
from nj_spec.language import Phrase
from nj_spec.problems import InputError, refusal


def save(
    path: Path, content: str | bytes, *, make_folder: bool = False, agreed: bool = False
) -> None:
    """`agreed` is for a caller that has itself made sure that the file may be replaced."""
    if not agreed:
        guard().check(path)
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            # A device or a pipe is written to, never replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(path, error) from None


def save_record(path: Path, text: str, *, make_folder: bool = False) -> None:
    if in_command():
        guard().check(path, record=True)
    elif os.path.isfile(path):
        # A program replaces any record. But variants share the extension, and a slip must not
        # cost a family its rules.
        before = peek_text(path, limits.RECORD_BYTES)
        if before.strip() and not re.search(r"(?mi)^rounds *:", before):
            hint = Phrase("problems.hint.other-name")
            raise refusal("would-overwrite", hint=hint, path=str(path))
    save(path, sealed(text), make_folder=make_folder, agreed=True)


def claim(path: Path, *, record: bool = False) -> None:
    """Says that the command will write this file, so as to fail before any work is done."""
    check_writable(path)
    guard().check(path, record=record)
    if os.path.realpath(path) in guard().claimed:
        hint = Phrase("problems.hint.two-outputs")
        raise refusal("would-replace-input", hint=hint, path=str(path))
    guard().claimed.add(os.path.realpath(path))


def check_writable(path: Path) -> None:
    folder = Path(os.path.realpath(path)).parent
    if os.path.isdir(path):
        raise _unwritable(path, OSError(errno.EISDIR, ""))
    if not os.path.isdir(folder):
        raise _unwritable(path, OSError(errno.ENOENT, ""))
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise _unwritable(path, OSError(errno.EACCES, ""))


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".nj-spec-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _unwritable(path: Path, error: OSError) -> InputError:
    return refusal("cannot-write", path=str(path), reason=system_reason(error))
