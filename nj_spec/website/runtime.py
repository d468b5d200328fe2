"""What the browser needs in order to run nj-spec: Pyodide, and the Python sources."""

import io
import zipfile
from collections.abc import Iterator
from importlib import import_module, metadata
from pathlib import Path

from nj_spec.problems import refusal
from nj_spec.shipped import shipped

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_LIBRARIES = {"yaml": "PyYAML", "jinja2": "Jinja2", "markupsafe": "MarkupSafe"}


def pyodide_files(folder: Path) -> dict[str, bytes]:
    files = {}
    for name in _PYODIDE_FILES:
        try:
            files[name] = (folder / name).read_bytes()
        except OSError:
            raise refusal(
                "not-pyodide", path=str(folder), file=name, version=PYODIDE_VERSION
            ) from None
    return files


def python_archive() -> bytes:
    """Sources only, with fixed dates so that every build gives the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(dict(_sources()).items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _sources() -> Iterator[tuple[str, bytes]]:
    package = Path(__file__).parent.parent
    for path in package.rglob("*"):
        inside = path.relative_to(package)
        if path.suffix in (".py", ".toml", ".html") and inside.parts[0] not in ("cli", "_site"):
            yield f"nj_spec/{inside.as_posix()}", path.read_bytes()
    for path in shipped("variants").glob("*.yaml"):
        yield f"nj_spec/_variants/{path.name}", path.read_bytes()
    for module, distribution in _LIBRARIES.items():
        for path in Path(import_module(module).__path__[0]).glob("*.py"):
            yield f"{module}/{path.name}", path.read_bytes()
        for file in metadata.files(distribution) or ():
            if file.name.startswith("LICENSE"):
                yield f"{module}/{file.name}", file.read_binary()
