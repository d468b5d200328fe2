"""Requests to the bridge, as the pages make them."""

import json

import nj_spec
from nj_spec.website.bridge import handle
from nj_spec.website.rules.answers import new_state

PUBLISHED_AT = "https://exemple.fr/jeux/nain/"
BLANK = new_state("dujardin", nj_spec.load("dujardin").rules)


def ask(action, lang="fr", **request):
    return json.loads(handle(json.dumps({"action": action, "lang": lang, **request})))


def draft(lang="fr", **changes):
    return ask("draft", lang, state=BLANK | changes)
