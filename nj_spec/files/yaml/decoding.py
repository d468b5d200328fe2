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
from nj_spec.problems import InputError, Place, Problem, refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")
# Windows and the classic Mac. The likeliest is the one that reads most like French.
_OLD_ENCODINGS = ("cp1252", "mac_roman")
_FRENCH = re.compile(
    r"""(?x)
      (?<![A-Z]{2}) [éèàùçâêîôûëïüœ] (?![A-Z])
    | (?<![a-z]) [ÉÈÀÙÇÂÊÎÔÛËÏŒ]
    | (?<!\w) [«“] | [»”…€°] (?![A-Za-z]) | (?<=\s) [–—] (?=\s)
    | \xa0 (?=[:;!?»]) | (?<=[A-Za-z]) ’ (?=\w)
    """
)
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
    blanks = {"path": str(path)}
    try:
        # Checked before opening: a pipe or a device could block or never end.
        if not stat.S_ISREG(path.stat().st_mode):
            raise refusal("not-a-file", asked_at, **blanks)
        with open(path, "rb", opener=_without_waiting) as file:
            data = b""
            while len(data) <= most_bytes and (more := file.read(max(len(data), 8192))):
                data += more
    except InputError:
        raise
    except (FileNotFoundError, NotADirectoryError, ValueError):
        hint = _similar_file(path)
        raise InputError([Problem("missing-file", asked_at, blanks, hint=hint)]) from None
    except OSError as error:
        raise refusal("unreadable-file", asked_at, reason=system_reason(error), **blanks) from None
    return text_within(data, str(path), most_bytes)


def text_within(data: bytes, file: str, most_bytes: int) -> str:
    if len(data) > most_bytes:
        raise refusal("file-too-large", Place(file, 1, 1), most=most_bytes // 1024)
    return decode(data, file)


def decode(data: bytes, file: str) -> str:
    start = Place(file, 1, 1)
    if data.startswith(_DOCUMENTS):
        raise refusal("formatted-document", start)
    try:
        text = _decode(data)
    except UnicodeDecodeError:
        raise refusal("not-text", start) from None
    text = text.rstrip("\x1a\0").lstrip("\ufeff")
    if "\0" in text:
        raise refusal("not-text", start)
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


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    for encoding, high_bytes in (("utf-16-le", data[1:80:2]), ("utf-16-be", data[0:80:2])):
        if high_bytes.count(0) > len(high_bytes) // 2:
            return data.decode(encoding)
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _decode_old(data)


def _decode_old(data: bytes) -> str:
    # Line by line, because a file edited on two machines can mix UTF-8 with an older encoding.
    lines = data.splitlines(keepends=True)
    old = {line for line in lines if line.decode("utf-8", "ignore").encode() != line}
    sample = b"".join(sorted(old))[:65536]
    encoding = max(
        _OLD_ENCODINGS, key=lambda name: len(_FRENCH.findall(sample.decode(name, "replace")))
    )
    return "".join(line.decode(encoding if line in old else "utf-8") for line in lines)


def _similar_file(path: Path) -> Phrase | None:
    from difflib import get_close_matches

    try:
        names = [name for name in os.listdir(path.parent) if re.search(r"(?i)\.ya?ml", name)]
    except (OSError, ValueError):
        return None
    close = get_close_matches(path.name, sorted(names)[:1000], n=1, cutoff=0.75)
    return Phrase("problems.hint.meant", {"word": path.with_name(close[0])}) if close else None
