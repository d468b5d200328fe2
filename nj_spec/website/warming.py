"""Does once all that a first request would wait for. A browser then saves Python's memory."""

import gc
import json
import pkgutil
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import nj_spec
from nj_spec.files.variants.bundled import GAMES, bundled_ids
from nj_spec.files.variants.loader import load_bundled
from nj_spec.language import LANGUAGES
from nj_spec.language.catalogue import entries
from nj_spec.output.html import environment
from nj_spec.website.bridge import handle

_KEEPER, _BOT_GAME = (Path(__file__).parent / part / "templates" for part in ("keeper", "bot_game"))


def warm() -> None:
    for module in pkgutil.walk_packages(nj_spec.__path__, "nj_spec."):
        with suppress(ImportError):  # it needs a library that browsers are not sent
            import_module(module.name)
    for id_ in bundled_ids():
        load_bundled(id_)
    for folders in ([], [_KEEPER], [_BOT_GAME, _KEEPER]):
        templates = environment(*folders)
        for name in templates.list_templates(["html"]):
            templates.get_template(name)
    for code in LANGUAGES:
        for topic in (Path(nj_spec.__file__).parent / "language" / code).iterdir():
            entries(code, topic.stem)
        handle(json.dumps({"action": "draft", "lang": code, "id": GAMES[0], "address": "http://a"}))
    gc.collect()
    gc.freeze()
