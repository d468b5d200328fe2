"""What a command may not replace or delete: the files that it read, and what someone typed."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from nj_spec.files.variants.layers.parser import is_variant_or_record
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.decoding import noting_reads, peek_text
from nj_spec.problems import InputError, refusal

_SEAL = re.compile(r"(?m)^# nj-spec (\w{12})\n")


@dataclass
class Guard:
    force: bool = False
    """The user has asked for files to be replaced, whatever they hold."""
    read: list[Path] = field(default_factory=list)
    claimed: set[str] = field(default_factory=set)
    """The files that the command has said it will write."""

    def has_read(self, path: Path) -> bool:
        with suppress(OSError):
            return any(os.path.samefile(path, each) for each in self.read)
        return False

    def check(self, path: Path, *, record: bool = False) -> None:
        """Raises if the file must stay. A record may replace only one that nj-spec wrote."""
        if self.force or not os.path.isfile(path):
            return
        if self.has_read(path) or (not record and is_typed(path)):
            raise refusal("would-replace-input", path=str(path))
        if record and not _is_spare_record(path):
            raise refusal("would-overwrite", path=str(path))


_guard: ContextVar[Guard | None] = ContextVar("guard", default=None)


@contextmanager
def guarding() -> Iterator[None]:
    """For the length of one command."""
    with noting_reads() as read:
        token = _guard.set(Guard(read=read))
        try:
            yield
        finally:
            _guard.reset(token)


def in_command() -> bool:
    return _guard.get() is not None


def guard() -> Guard:
    """The running command's. Outside a command, one that has read nothing."""
    return _guard.get() or Guard()


def is_typed(path: Path) -> bool:
    """A variant or a record, by its name (even a broken one) or by what it holds."""
    names = (path, Path(os.path.realpath(path)))
    if any(name.suffix.lower() in (".yaml", ".yml") for name in names):
        return True
    try:
        return is_variant_or_record(peek_text(path, limits.RECORD_BYTES))
    except InputError:
        return False


def sealed(text: str) -> str:
    """With a last line that any edit makes untrue, so that our own record can be told apart."""
    return f"{text}# nj-spec {_checksum(text)}\n"


def _is_spare_record(path: Path) -> bool:
    try:
        text = peek_text(path, limits.RECORD_BYTES)
    except InputError:
        return False
    seal = _SEAL.search(text)
    return not text.strip() or bool(seal and seal[1] == _checksum(_SEAL.sub("", text, count=1)))


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]
