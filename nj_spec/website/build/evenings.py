"""Works the host's question out beforehand, for every table and time.

`python -m nj_spec.website.build.evenings` prints `findings.json`, for the bundled variants.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import product

from nj_spec.engine import is_compiled
from nj_spec.files.variants.bundled import bundled_ids
from nj_spec.files.variants.loader import load_bundled
from nj_spec.problems import InputError
from nj_spec.rules.resolved import Rules
from nj_spec.website.rules.findings import MINUTES, Finding, find, key_of, known, written


def worked_out(published: Iterable[Rules], already: Mapping[str, Finding]) -> dict[str, Finding]:
    findings: dict[str, Finding] = {}
    for rules in published:
        for size, minutes in product(rules.players, MINUTES):
            key = key_of(rules, size, minutes)
            with suppress(InputError):  # amounts that run away: a visitor who asks is told so
                findings[key] = already.get(key) or findings.get(key) or find(rules, size, minutes)
    return findings


def for_site(published: Iterable[Rules]) -> dict[str, bytes]:
    """An interpreted engine needs minutes for each new variant, so it leaves them to browsers."""
    findings = worked_out(published, known()) if is_compiled() else known()
    return {"nj_spec/website/rules/findings.json": written(findings).encode()}


if __name__ == "__main__":
    print(written(worked_out((load_bundled(id_).rules for id_ in bundled_ids()), {})), end="")
