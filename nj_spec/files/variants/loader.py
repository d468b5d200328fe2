"""From whatever names a variant to that variant, resolved, or to its problems."""

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from nj_spec.files.variants.bundled import bundled_ids
from nj_spec.files.variants.resolver import Checked as Checked, Resolver
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.nodes import from_data
from nj_spec.files.yaml.parser import parse
from nj_spec.files.yaml.paths import typed_path
from nj_spec.problems import Problem
from nj_spec.rules import checks
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Variant

VariantSource = Variant | str | os.PathLike[str] | Mapping[str, Any]


def check(source: VariantSource, *, read_files: bool = True) -> Checked:
    """Without `read_files`, only bundled variants can be named: for untrusted input."""
    if isinstance(source, Variant):
        # It may have been put together by a program, and never checked.
        errors = _errors(source.rules)
        return Checked(None if errors else source, errors)
    resolver = Resolver(read_files=read_files)
    if isinstance(source, Mapping):
        return resolver.resolve(
            lambda: [resolver.inline(from_data(source, "", limits.VARIANT_VALUES), Path())]
        )
    if isinstance(source, str):
        return resolver.resolve(lambda: resolver.expression(source, Path(), None))
    return resolver.resolve(lambda: [resolver.file(typed_path(source), None)])


@lru_cache(maxsize=64)
def _errors(rules: Rules) -> tuple[Problem, ...]:
    """A program may start a million games under the same rules."""
    return tuple(Problem(each.code, None, each.blanks) for each in checks.errors(rules))


def check_untrusted_text(text: str) -> Checked:
    """A variant file's text, which may extend bundled variants only."""
    resolver = Resolver(read_files=False)
    return resolver.resolve(
        lambda: [resolver.inline(parse(text, "", limits.VARIANT_VALUES), Path())]
    )


def check_file_text(text: str, name: str) -> Checked:
    """A file's text, read as if it had been named, except that it may extend no other file."""
    resolver = Resolver(read_files=False)
    return resolver.resolve(lambda: [resolver.upload(text, Path(name))])


def load(source: VariantSource) -> Variant:
    if isinstance(source, str) and _is_bundled(source):
        return load_bundled(source)
    return check(source).require()


def _is_bundled(text: str) -> bool:
    parts = text.split("+")
    return set(parts) <= set(bundled_ids()) and not any(map(os.path.isfile, {text, *parts}))


@lru_cache(maxsize=256)
def load_bundled(id_: str) -> Variant:
    """Whatever files the working folder holds."""
    return check(id_, read_files=False).require()
