"""Puts a site's files in a folder, touching nothing there that an earlier build did not make."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from nj_spec.files.saving import save
from nj_spec.problems import refusal

MANIFEST = ".nj-spec-site.json"


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    made = _earlier_files(folder)
    for name, content in files.items():
        path = folder / name
        foreign = name not in made and os.path.lexists(path)
        if (foreign and _digest_of(path) != _digest(content)) or not _is_inside(folder, name):
            raise refusal("foreign-file", path=str(path))
    digests = {name: _digest(content) for name, content in files.items()}
    # Listed before they are written, so that an interrupted build can be run again.
    _save_manifest(folder, made | digests)
    for name, content in files.items():
        save(folder / name, content, make_folder=True)
    for name in made.keys() - files.keys():
        if _digest_of(folder / name) == made[name]:
            with suppress(OSError):
                (folder / name).unlink()
    _save_manifest(folder, digests)


def _earlier_files(folder: Path) -> dict[str, str]:
    try:
        listed = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))["files"]
        return {name: digest for name, digest in listed.items() if _is_inside(folder, name)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _is_inside(folder: Path, name: str) -> bool:
    return Path(os.path.realpath(folder / name)).is_relative_to(os.path.realpath(folder))


def _save_manifest(folder: Path, digests: Mapping[str, str]) -> None:
    text = json.dumps({"files": digests}, indent=1, sort_keys=True)
    save(folder / MANIFEST, text + "\n", make_folder=True)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _digest_of(path: Path) -> str | None:
    try:
        return _digest(path.read_bytes()) if path.is_file() else None
    except OSError:
        return None
