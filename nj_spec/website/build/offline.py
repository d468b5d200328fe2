"""What makes the site installable and keeps it for use offline."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence

from nj_spec.language import Language
from nj_spec.output import card_art
from nj_spec.output.svg import GREEN
from nj_spec.shipped import shipped
from nj_spec.website.rules.codes import APP, PREFIXES

SERVICE_WORKER = "sw.js"
VERSION_MARK = "@version@"
"""Stands in each page for the version of the whole site, which depends on the pages."""
ICON = "assets/icon.svg"
TOUCH_ICON = "assets/icon-192.png"
_PNG_ICONS = {TOUCH_ICON: 192, "assets/icon-512.png": 512}
# The emblem keeps within the circle that a phone may cut an icon down to.
_SQUARE = f"""#set page(width: 1in, height: 1in, margin: 0.1in, fill: rgb("{GREEN}"))
#image(bytes(sys.inputs.emblem), width: 100%)"""


def icons(*, with_png: bool) -> dict[str, bytes]:
    """An iPhone takes no SVG for its home screen, and it is Typst that draws the others."""
    emblem = card_art.emblem()
    made = {ICON: emblem.encode()}
    for name, pixels in _PNG_ICONS.items() if with_png else ():
        import typst

        fonts = typst.Fonts(include_system_fonts=False)
        compiler = typst.Compiler(_SQUARE.encode(), font_paths=fonts, sys_inputs={"emblem": emblem})
        picture = compiler.compile(format="png", ppi=pixels)
        assert isinstance(picture, bytes)
        made[name] = picture
    return made


def manifest(language: Language, icon_files: Iterable[str]) -> bytes:
    root = "../" * PREFIXES[language.code].count("/") or "./"
    listed = [
        {"src": root + name, "sizes": f"{n}x{n}", "type": "image/png", "purpose": "any maskable"}
        if (n := _PNG_ICONS.get(name))
        else {"src": root + name, "sizes": "any", "type": "image/svg+xml"}
        for name in icon_files
    ]
    described = {
        "name": language.say("site.name"),
        "short_name": language.say("site.short-name"),
        "description": language.say("site.description"),
        "lang": language.code,
        "start_url": APP,
        "scope": root,
        "display": "standalone",
        "theme_color": "#173f34",
        "background_color": "#f6f1e1",
        "icons": listed,
    }
    return json.dumps(described, indent=1).encode()


def with_service_worker(files: Mapping[str, bytes], python: Sequence[str]) -> dict[str, bytes]:
    """The files, their pages stamped with the site's version, and the worker that lists them."""
    script = (shipped("site") / "static" / SERVICE_WORKER).read_text(encoding="utf-8")
    digests = {name: _integrity(data) for name, data in files.items()}
    version = hashlib.sha256(json.dumps([digests, python, script]).encode()).hexdigest()[:16]
    pages = {
        name: data.replace(VERSION_MARK.encode(), version.encode(), 1)
        for name, data in files.items()
        if name.endswith(".html")
    }
    site = {"version": version, "files": digests | dict.fromkeys(pages, ""), "python": python}
    worker = f"const SITE = {json.dumps(site, indent=0)};\n{script}"
    return {**files, **pages, SERVICE_WORKER: worker.encode()}


def _integrity(data: bytes) -> str:
    return "sha256-" + b64encode(hashlib.sha256(data).digest()).decode()
