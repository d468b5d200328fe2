"""Follows `extends` and `+` to a resolved variant, collecting every problem on the way."""

import os
import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from nj_spec.files.variants.bundled import bundled_id, bundled_ids, bundled_named, bundled_path
from nj_spec.files.variants.expression import assignment, split_parts
from nj_spec.files.variants.joined_name import joined_name
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.layers.parser import read_variant_text
from nj_spec.files.variants.layers.reader import read_layer
from nj_spec.files.variants.merge import Merge, base_of
from nj_spec.files.variants.undone_rules import Named, overridden, undone
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.decoding import from_system, read_text, to_system
from nj_spec.files.yaml.keys import known_key
from nj_spec.files.yaml.nodes import Node, Scalar, pairs_of
from nj_spec.files.yaml.paths import composed, typed_path
from nj_spec.files.yaml.spelling import QUOTES, closest
from nj_spec.language import Phrase, Text, speak
from nj_spec.problems import InputError, Place, Problem, brief, refusal
from nj_spec.rules.declarations import RULES
from nj_spec.rules.variant import Variant

UNNAMED = Text(speak("fr").say("words.unnamed"), speak("en").say("words.unnamed"))
_PATH = re.compile(r"(?i)[/\\]|\.ya?ml$")
_REMOTE = re.compile(r"[a-zA-Z][\w+.-]+://|[/\\]{2}")


@dataclass(frozen=True)
class Checked:
    """Everything found in a variant. `variant` is None if any problem is an error."""

    variant: Variant | None
    problems: tuple[Problem, ...]

    def require(self) -> Variant:
        if self.variant is None:
            raise InputError(self.problems)
        return self.variant


@cache
def _bundled_layer(id_: str) -> Layer:
    # The tests hold these files to the schema, which spares everyone else its import.
    text = bundled_path(id_).read_text(encoding="utf-8")
    layer, _ = read_variant_text(text, id_, with_schema=False, named=True)
    return replace(layer, own=False)


@dataclass
class _Spent:
    """A variant and its options share their limits."""

    files: int = 0
    values: int = 0


class Resolver:
    """Each way in returns the layer that it was asked for, or None if that cannot be read."""

    def __init__(self, *, read_files: bool = True) -> None:
        self._read_files = read_files
        self._layers: list[Layer] = []
        self._visited: dict[str, Layer | None] = {}
        self._chain: dict[str, str] = {}
        self._family: dict[Layer | None, list[Named]] = {}
        self._problems: list[Problem] = []
        self._doubtful: set[str] = set()
        self._spent = _Spent()
        self._fallback = Place("")

    def resolve(self, visit: Callable[[], list[Layer | None]]) -> Checked:
        try:
            variant = self._assemble([layer for layer in visit() if layer])
        except InputError as error:
            return Checked(None, (*self._problems[: limits.PROBLEMS], *error.problems))
        files = list(dict.fromkeys(p.place and p.place.file for p in self._problems))
        self._problems.sort(
            key=lambda p: (files.index(p.place and p.place.file), _position(p.place))
        )
        return Checked(None if self._failed else variant, tuple(self._problems))

    @property
    def _failed(self) -> bool:
        return any(problem.severity == "error" for problem in self._problems)

    def _assemble(self, parts: list[Layer]) -> Variant:
        merge, joined = Merge(self._layers), len(parts) != 1
        about = Layer("", name=joined_name(parts)) if joined else parts[0]
        fallback = about.parents[-1].place if about.parents else self._fallback
        self._problems += list(merge.problems(self._doubtful, fallback, failed=self._failed))
        if self._failed:
            self._doubtful.update(RULES)
        else:
            self._problems += overridden(self._layers, self._family)
        variant = merge.variant(about, base_of(self._layers, joined=joined))
        options = [self._option(node, about, variant) for node in about.options]
        return replace(variant, options=tuple(filter(None, options)))

    def _option(self, node: Node, owner: Layer, without: Variant) -> Variant | None:
        branch = copy(self)  # it shares the problems and the limits
        branch._layers, branch._visited = list(self._layers), dict(self._visited)
        branch._family = dict(self._family)
        branch._doubtful, branch._chain = set(self._doubtful), {"": Path(node.place.file).name}
        branch._read_files &= owner.own  # a bundled file needs neither files nor jsonschema
        if isinstance(node, Scalar):
            layer = branch._reference(node.text, owner.folder, node.place)
        elif (layer := branch.inline(node, owner.folder, Text.of(""))) and layer.options:
            self._problems.append(Problem("options-in-option", layer.options[0].place))
        if layer is None:
            return None
        if layer in self._layers:
            branch._layers.append(layer)
        elif not self._failed:
            self._problems += overridden(branch._layers, branch._family, len(self._layers))
        merge = Merge(branch._layers)
        self._problems += merge.option_problems(len(self._layers), branch._doubtful, node.place)
        return merge.variant(layer, without)

    def expression(self, text: str, folder: Path, within: Place | None) -> list[Layer | None]:
        """`within` is the line of a record that holds the expression, if one does."""
        self._fallback = within or Place("", None, 1, len(text), text)
        if len(text) > limits.VARIANT_BYTES:
            raise refusal("file-too-large", None, most=limits.VARIANT_BYTES // 1024)
        if path := self._found(text, folder):
            return [self.file(path, within)]
        parts = split_parts(text)
        layers = [self._part(part, folder, within, alone=len(parts) == 1) for part in parts]
        named = zip(layers, (within or part.place for part in parts), strict=True)
        self._family[None] = list(named)
        self._problems += undone(self._layers, self._family[None])
        return layers

    def layers_under(self, parents: list[Layer]) -> list[Layer]:
        """All that a file gets by extending these, which are files or bundled variants."""
        for parent in parents:
            if parent.on_disk:
                self.file(Path(parent.file), None)
            else:
                self._reference(parent.file, Path(), None)
        return self._layers

    def _part(self, part: Scalar, folder: Path, within: Place | None, alone: bool) -> Layer | None:
        place = within or (None if alone else part.place)
        if path := self._found(part.text, folder):
            return self.file(path, place)
        if "=" not in part.text:
            return self._reference(part.text, folder, place)
        part = replace(part, text=from_system(part.text))
        try:
            layer = read_layer(assignment(part, within), part.text, with_schema=self._read_files)
        except InputError as error:
            return self._fail(error)
        layer.folder = folder
        return self._apply(f"part {len(self._visited)}", layer, place)

    def inline(self, root: Node, folder: Path, unnamed: Text = UNNAMED) -> Layer | None:
        if pairs_of(root) == []:
            raise refusal("empty-file", root.place)
        from_file = self._read_files and root.place.line is not None
        layer = read_layer(root, root.place.file, with_schema=from_file)
        layer.name, layer.folder = layer.name or unnamed, folder
        self._fallback = root.place
        return self._apply(f"inline {len(self._visited)}", layer, None)

    def file(self, path: Path, asked_at: Place | None) -> Layer | None:
        try:
            identity = os.path.realpath(path)
        except ValueError:
            return self._fail(refusal("missing-file", asked_at, path=str(path)))
        if identity in self._chain:
            chain = " → ".join([*self._chain.values(), path.name])
            return self._fail(refusal("extends-cycle", asked_at, chain=chain))
        if identity in self._visited:
            return self._visited[identity]
        self._visited[identity] = None
        self._spent.files += 1
        self._check_limits(asked_at)
        named = not self._chain and not (asked_at and asked_at.file)
        try:
            text = read_text(path, limits.VARIANT_BYTES, asked_at)
            layer = self._file_layer(text, path, named=named)
        except InputError as error:
            return self._fail(error, asked_at)
        return self._apply(identity, layer, asked_at)

    def upload(self, text: str, path: Path) -> Layer:
        return self._apply("upload", self._file_layer(text, path, named=True), None)

    def _file_layer(self, text: str, path: Path, *, named: bool) -> Layer:
        layer, values = read_variant_text(
            text, str(path), with_schema=self._read_files, named=named
        )
        self._spent.values += values + len(text) // 100
        layer.on_disk, layer.folder = True, path.parent
        layer.name = layer.name or Text.of(re.sub(r"(?i)\.ya?ml$", "", composed(path.stem)))
        return layer

    def _reference(self, text: str, folder: Path, place: Place | None) -> Layer | None:
        word = to_system(text.strip().strip(QUOTES).strip())
        if _PATH.search(word):
            if not self._read_files or (_REMOTE.match(word) and place):
                return self._fail(refusal("not-a-file", place, path=brief(word)))
            path = self._found(word, folder) or typed_path(word.replace("\\", "/"), folder)
            return self.file(path, place)
        id_ = bundled_id(word)
        # A name that is also a file's, less its ending, could be either.
        beside = not id_ and self._found(f"{word}.yaml", folder)
        if id_ := id_ or (None if beside else bundled_named(from_system(word))):
            if id_ not in self._visited:
                self._apply(id_, _bundled_layer(id_), place)
            return self._visited[id_]
        meant = f"{word}.yaml" if beside else closest(word, bundled_ids(), cutoff=0.6)
        hint = Phrase("problems.hint.meant", {"word": meant}) if meant else None
        if (key := known_key(word.partition(":")[0])) in RULES and not self._chain:
            hint = Phrase("problems.hint.assign", {"key": key})
        code = "unknown-variant" if word else "empty-part"
        return self._fail(refusal(code, place, hint=hint, word=brief(word)))

    def _apply(self, identity: str, layer: Layer, asked_at: Place | None) -> Layer:
        self._spent.files += identity not in self._visited
        self._visited[identity] = layer
        self._check_limits(asked_at)
        self._problems += layer.problems
        self._doubtful |= layer.doubtful
        self._chain[identity] = Path(layer.file).name
        named = [(self._reference(p.text, layer.folder, p.place), p.place) for p in layer.parents]
        self._problems += undone(self._layers, named)
        self._family[layer] = [*named]
        del self._chain[identity]
        layer.settle_titles(self._layers)
        self._layers.append(layer)
        return layer

    def _check_limits(self, place: Place | None) -> None:
        if len(self._chain) > limits.EXTENDS_DEPTH:
            raise refusal("extends-too-deep", place, most=limits.EXTENDS_DEPTH)
        if self._spent.files > limits.FILES:
            raise refusal("too-many-files", place, most=limits.FILES)
        if self._spent.values > limits.ALL_VALUES:
            raise refusal("too-many-values", place, most=limits.ALL_VALUES)
        if sum(p.severity == "error" for p in self._problems) > limits.PROBLEMS + 1:
            raise refusal("too-many-problems")

    def _fail(self, error: InputError, asked_at: Place | None = None) -> Layer | None:
        for problem in error.problems:
            elsewhere = asked_at and asked_at.line and problem.place != asked_at
            note = Phrase("problems.note.asked-at", {"place": str(asked_at)})
            self._problems.append(replace(problem, notes=(note,)) if elsewhere else problem)
        self._doubtful.update(RULES)
        self._check_limits(asked_at)
        return None

    def _found(self, text: str, folder: Path) -> Path | None:
        path = typed_path(text, folder) if self._read_files else None
        return path if path and os.path.isfile(path) else None


def _position(place: Place | None) -> tuple[int, int]:
    return (place.line or 0, place.column or 0) if place else (0, 0)
