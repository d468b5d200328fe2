"""From a path to text, whatever saved the file."""

import codecs
import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from nj_spec.files.yaml.nodes import whole_characters
from nj_spec.language import Phrase
from nj_spec.problems import InputError, Place, refusal

_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")
_EMPTY = {b"", *(mark for name, mark in vars(codecs).items() if name.startswith("BOM_UTF"))}
# Latin-1 takes any bytes, so that no detector which happens to be installed is ever asked.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


_read: ContextVar[list[Path]] = ContextVar("read")


@contextmanager
def noting_reads() -> Iterator[list[Path]]:
    """A list that grows with each file that `read_text` reads meanwhile."""
    token = _read.set([])
    try:
        yield _read.get()
    finally:
        _read.reset(token)


def read_text(path: Path, most_bytes: int, asked_at: Place | None = None) -> str:
    """`asked_at` is the line that named the file, if one did."""
    if os.path.isfile(path):
        _read.get([]).append(path)
    return peek_text(path, most_bytes, asked_at)


def peek_text(path: Path, most_bytes: int, asked_at: Place | None = None) -> str:
    """The same, for a file that is not an input."""
    file = str(path)
    try:
        # Checked before opening: a pipe or a device could block or never end.
        if not stat.S_ISREG(path.stat().st_mode):
            raise refusal("not-a-file", asked_at, path=file)
        with open(path, "rb", opener=_without_waiting) as stream:
            data = stream.read(most_bytes + 1) or b""
    except InputError:
        raise
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise refusal("missing-file", asked_at, hint=_similar_file(path), path=file) from None
    except OSError as error:
        raise refusal("unreadable-file", asked_at, reason=system_reason(error), path=file) from None
    return text_within(data, file, most_bytes)


def text_within(data: bytes, file: str, most_bytes: int) -> str:
    if len(data) > most_bytes:
        raise refusal("file-too-large", Place(file, 1, 1), most=most_bytes // 1024)
    return decode(data, file)


def decode(data: bytes, file: str) -> str:
    """A byte-order mark decides. Without one, what is not UTF-8 is Windows-1252."""
    from bs4 import UnicodeDammit  # slow to import, and a bundled variant has no need of it

    if data in _EMPTY:  # the library would log that it had failed
        return ""
    if data.startswith(_DOCUMENTS):
        raise refusal("formatted-document", Place(file, 1, 1))
    read = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text = (read.unicode_markup or "").rstrip("\x1a\0").lstrip("\ufeff")
    if "\0" in text or read.original_encoding == "latin-1":
        raise refusal("not-text", Place(file, 1, 1))
    return _LINE_END.sub("\n", text)


def from_system(text: str) -> str:
    """An argument or a file's name as its user wrote it, even under a locale with no accents."""
    try:
        return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeError:
        return whole_characters(text)


def to_system(name: str) -> str:
    """The reverse, for a file's name that was read in a file."""
    try:
        os.fsencode(name)
    except UnicodeError:
        return os.fsdecode(name.encode("utf-8", "replace"))
    return name


def system_reason(error: OSError) -> Phrase | str:
    """The system's usual complaints, in the user's language."""
    known = ("EACCES", "EPERM", "ENOENT", "ENOSPC", "EISDIR", "ENOTDIR", "EROFS", "ENAMETOOLONG")
    name = errno.errorcode.get(error.errno or 0)
    return Phrase(f"problems.system.{name}") if name in known else error.strerror or str(error)


def _without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _similar_file(path: Path) -> Phrase | None:
    from difflib import get_close_matches

    try:
        names = [name for name in os.listdir(path.parent) if re.search(r"(?i)\.ya?ml", name)]
    except (OSError, ValueError):
        return None
    close = get_close_matches(path.name, sorted(names)[:1000], n=1, cutoff=0.75)
    return Phrase("problems.hint.meant", {"word": path.with_name(close[0])}) if close else None
