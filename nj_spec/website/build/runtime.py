"""What the browser needs in order to run nj-spec: Pyodide, and the Python sources."""

import ast
import hashlib
import inspect
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path

from nj_spec.problems import refusal
from nj_spec.shipped import shipped

PYODIDE_VERSION = "314.0.8"
LIBRARIES = {
    "yaml": "PyYAML",
    "jinja2": "Jinja2",
    "markupsafe": "MarkupSafe",
    "segno": "segno",
    "bs4": "beautifulsoup4",
    "soupsieve": "soupsieve",
    "typing_extensions": "typing_extensions",
    "rich": "rich",
}
"""By module, each with its distribution."""
# The browser wants Rich only for the width of a text.
_UNUSED = re.compile(
    r"rich/(?!__init__|_extension|cells|_unicode_data)"
    r"|nj_spec/(__main__|_site/|cli/|game/learning/|website/build/)"
)
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


@dataclass(frozen=True)
class Pyodide:
    folder: str
    """An address, absolute or from the site's root, that changes whenever the files do."""
    suffix: str
    """That of its two scripts."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """What the site has to publish."""

    @property
    def addresses(self) -> list[str]:
        return [self.folder + name.replace(".mjs", self.suffix) for name in _PYODIDE_FILES]

    @property
    def declaration(self) -> bytes:
        """For the top of the worker's script, which is two folders down."""
        place = {"folder": "../../" * bool(self.files) + self.folder, "suffix": self.suffix}
        return f"const PYODIDE = {json.dumps(place)};\n".encode()


HOSTED_PYODIDE = Pyodide(f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/", ".mjs")


def local_pyodide(folder: Path) -> Pyodide:
    contents = []
    for name in _PYODIDE_FILES:
        try:
            contents.append((folder / name).read_bytes())
        except OSError:
            raise refusal(
                "not-pyodide", path=str(folder), file=name, version=PYODIDE_VERSION
            ) from None
    # The worker leans on private options, and the licences page describes this version.
    if f'"{PYODIDE_VERSION}"'.encode() not in contents[0]:
        raise refusal("other-pyodide", path=str(folder), version=PYODIDE_VERSION)
    # Browsers refuse a module by its type, and stock nginx knows none for `.mjs`.
    copy = Pyodide(f"assets/pyodide-{hashlib.sha256(b''.join(contents)).hexdigest()[:10]}/", ".js")
    return Pyodide(copy.folder, copy.suffix, dict(zip(copy.addresses, contents, strict=True)))


def python_sources() -> dict[str, bytes]:
    found = sorted(dict(_sources()).items())
    return {name: _lean(data) if name.endswith(".py") else data for name, data in found}


def archive(sources: Mapping[str, bytes]) -> bytes:
    """Deflated JSON, which a browser opens far sooner than its Python would open a zip."""
    texts = {name: data.decode() for name, data in sources.items()}
    return zlib.compress(json.dumps(texts, ensure_ascii=False).encode())


@cache
def _lean(source: bytes) -> bytes:
    """Without comments, docstrings or functions' annotations, which a visitor waits to compile."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value = ast.Constant("-")  # a dataclass would write itself one, slowly
    return ast.unparse(tree).encode()


def _sources() -> Iterator[tuple[str, bytes]]:
    package = Path(__file__).parents[2]
    for path in package.rglob("*"):
        name = f"nj_spec/{path.relative_to(package).as_posix()}"
        if path.suffix in (".py", ".toml", ".html", ".json") and not _UNUSED.match(name):
            yield name, path.read_bytes()
    yield "sitecustomize.py", (shipped("site") / "static" / "sitecustomize.py").read_bytes()
    for path in shipped("variants").glob("*.yaml"):
        yield f"nj_spec/_variants/{path.name}", path.read_bytes()
    for module in LIBRARIES:
        home = Path(inspect.getfile(import_module(module)))
        home = home.parent if home.stem == "__init__" else home
        for path in home.rglob("*.py") if home.is_dir() else [home]:
            if not _UNUSED.match(name := path.relative_to(home.parent).as_posix()):
                yield name, path.read_bytes()
