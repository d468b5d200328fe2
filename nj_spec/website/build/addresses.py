"""Keeps each of a site's own variants at its address, from one build to the next."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from pathlib import Path

from nj_spec.files.guard import guard
from nj_spec.problems import Problem
from nj_spec.website.build.manifest import Manifest, digest, owner, read_manifest


def assign_addresses(
    folder: Path, extras: Mapping[str, tuple[str, str]], reserved: Collection[str]
) -> tuple[dict[str, str], list[Problem]]:
    """An id for each source, given the id that it wants and its YAML; and the warnings.

    An address may be printed on a sheet, so it passes to another file only if that is the same
    text moved. Under `--force`, all are given afresh.
    """
    earlier = Manifest() if guard().force else read_manifest(folder)
    held = {who: id_ for id_, who in earlier.addresses.items() if id_ not in reserved}
    ids = {source: id_ for source in extras if (id_ := held.pop(owner(folder, source), None))}
    for source, (wanted, text) in extras.items():
        same = _published_as(earlier, wanted, text)
        moved = next((id_ for id_ in same if id_ not in (*reserved, *ids.values())), None)
        if moved and source not in ids:
            ids[source] = moved
    retired, warnings = set(held.values()) - set(ids.values()), []
    for source, (wanted, _) in extras.items():
        if source not in ids:
            taken = {*reserved, *ids.values(), *retired}
            names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
            ids[source] = next(name for name in names if name not in taken)
            if wanted in retired:
                blanks = {"source": source, "wanted": wanted, "given": ids[source]}
                warnings.append(Problem("address-taken", None, blanks, "warning"))
    return {source: ids[source] for source in extras}, warnings


def _published_as(earlier: Manifest, wanted: str, text: str) -> Iterator[str]:
    address, content = (
        re.compile(rf"yaml/({re.escape(wanted)}(?:-\d+)?)\.yaml"),
        digest(text.encode()),
    )
    for name in earlier.files:
        if earlier.files[name] == content and (found := address.fullmatch(name)):
            yield found[1]
