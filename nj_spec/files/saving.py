"""Writes a file whole or not at all."""

import errno
import os
import re
import shutil
from pathlib import Path

from nj_spec.files.dialect import limits
from nj_spec.files.dialect.decoding import read_text, system_reason
from nj_spec.problems import InputError, refusal


def save(path: Path, content: str | bytes, *, make_folder: bool = False) -> None:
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
    check_record_target(path)
    save(path, text, make_folder=make_folder)


def check_record_target(path: Path) -> None:
    """Records and variants share an extension, and a slip must not cost a family its rules."""
    if os.path.isfile(path):
        text = read_text(path, limits.RECORD_BYTES)
        if text.strip() and not re.search(r"(?mi)^rounds *:", text):
            raise refusal("would-overwrite", path=str(path))


def check_writable(path: Path) -> None:
    """Fail now, not after a long simulation."""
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
