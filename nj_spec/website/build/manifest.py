"""What a site's folder remembers of the builds made in it."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from nj_spec.files.saving import save
from nj_spec.files.yaml.paths import typed_path

MANIFEST = ".nj-spec-site.json"


@dataclass(frozen=True)
class Manifest:
    files: dict[str, str] = field(default_factory=dict)
    """The digest of each file that a build wrote."""
    pending: dict[str, str] = field(default_factory=dict)
    """What an interrupted build was about to write."""
    addresses: dict[str, str] = field(default_factory=dict)
    """Whose each address is, even once that variant has left the site."""
    version: int = 2
    """Version 1 also listed a user's own file, if the build would have written the same."""

    def wrote(self, name: str, path: Path) -> bool:
        found = digest_of(path)
        return found is not None and found in (self.files.get(name), self.pending.get(name))


def owner(folder: Path, source: str) -> str:
    """A digest, because the manifest is published and a path is private."""
    with suppress(ValueError):  # on another drive
        if os.path.isfile(path := typed_path(source)):
            source = Path(os.path.relpath(os.path.realpath(path), folder.resolve())).as_posix()
    return digest(source.encode("utf-8", "replace"))[:16]


def read_manifest(folder: Path) -> Manifest:
    try:
        stored = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        files, pending = (
            {name: d for name, d in stored.get(part, {}).items() if is_inside(folder, name)}
            for part in ("files", "pending")
        )
        addresses = stored.get("addresses", {}).items()
        # An id becomes part of a path.
        safe = {id_: str(who) for id_, who in addresses if id_.replace("-", "").isalnum()}
        return Manifest(files, pending, safe, int(stored.get("version", 1)))
    except (OSError, ValueError, TypeError, AttributeError):
        return Manifest()


def save_manifest(folder: Path, manifest: Manifest) -> None:
    text = json.dumps(asdict(manifest), indent=1, sort_keys=True)
    save(folder / MANIFEST, text + "\n", make_folder=True, agreed=True)


def is_inside(folder: Path, name: str) -> bool:
    return Path(os.path.realpath(folder / name)).is_relative_to(os.path.realpath(folder))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_of(path: Path) -> str | None:
    try:
        return digest(path.read_bytes()) if path.is_file() else None
    except OSError:
        return None
