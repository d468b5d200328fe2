"""Puts a site's files in a folder, touching nothing there but what an earlier build left as is."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from nj_spec.files.guard import guard, is_typed
from nj_spec.files.saving import save
from nj_spec.problems import InputError, Problem
from nj_spec.website.build.manifest import (
    Manifest,
    digest,
    digest_of,
    is_inside,
    owner,
    read_manifest,
    save_manifest,
)


def publish(
    folder: Path, files: Mapping[str, bytes], ids: Mapping[str, str] | None = None
) -> list[Problem]:
    """`ids` are those of `assign_addresses`. Returns the warnings."""
    earlier = read_manifest(folder)
    # The family's own file may stand where the site would put its copy. It stays theirs.
    files = {
        name: data for name, data in files.items() if not _is_theirs(folder, name, data, earlier)
    }
    if problems := [p for name in files if (p := _obstacle(folder, name, files[name], earlier))]:
        raise InputError(problems[:10])
    digests = {name: digest(data) for name, data in files.items()}
    owners = {id_: owner(folder, source) for source, id_ in (ids or {}).items()}
    others = {id_: who for id_, who in earlier.addresses.items() if who not in owners.values()}
    listed = earlier.pending | earlier.files
    done = {n: d for n, d in earlier.pending.items() if digest_of(folder / n) == d}
    # Listed before they are written, so that an interrupted build can be run again.
    save_manifest(folder, replace(earlier, files=earlier.files | done, pending=digests))
    for name, data in files.items():
        save(folder / name, data, make_folder=True, agreed=True)
    left = [
        name for name in sorted(listed.keys() - files.keys()) if not _remove(folder, name, earlier)
    ]
    edited = {name: listed[name] for name in left if not earlier.wrote(name, folder / name)}
    save_manifest(folder, Manifest(digests | edited, {}, others | owners))
    return [Problem("file-left", None, {"path": str(folder / name)}, "warning") for name in left]


def _is_theirs(folder: Path, name: str, data: bytes, earlier: Manifest) -> bool:
    path = folder / name
    if digest_of(path) != digest(data):
        return False
    return guard().has_read(path) or (is_typed(path) and not earlier.wrote(name, path))


def _obstacle(folder: Path, name: str, data: bytes, earlier: Manifest) -> Problem | None:
    path = folder / name
    if not is_inside(folder, name):
        code = "foreign-file"
    elif guard().force or not os.path.lexists(path) or digest_of(path) == digest(data):
        return None
    elif guard().has_read(path):
        code = "would-replace-input"
    elif earlier.wrote(name, path):
        return None
    else:
        code = "edited-file" if name in earlier.files else "foreign-file"
    return Problem(code, None, {"path": str(path)})


def _remove(folder: Path, name: str, earlier: Manifest) -> bool:
    """False if a file that the site no longer needs has to stay, with a warning."""
    path = folder / name
    if not path.is_file() or guard().has_read(path):
        return True
    ours = earlier.wrote(name, path) and (earlier.version > 1 or not is_typed(path))
    if not ours and not guard().force:
        return False
    with suppress(OSError):
        path.unlink()
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
    return True
