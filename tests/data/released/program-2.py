"""A program written against release 2. `program-2.json` is what release 2 printed for it."""

import inspect
import json

import nj_spec

SHORT = {"deal.cards": {3: 4}, "chips.start": 100}
LOWEST = {"players": 3, "bots": "lowest", "games": 20, "seed": 3}


def arguments(function):
    """Each name, with its place if it may be given by position."""
    parameters = inspect.signature(function).parameters.values()
    return {
        each.name: at if each.kind == each.POSITIONAL_OR_KEYWORD else None
        for at, each in enumerate(parameters)
    }


def interface():
    public = {name: getattr(nj_spec, name) for name in nj_spec.__all__}
    methods = inspect.getmembers(nj_spec.Game, inspect.isfunction)
    return {
        "names": dict.fromkeys(public),
        "functions": {name: arguments(f) for name, f in public.items() if inspect.isfunction(f)},
        "Game": {name: arguments(f) for name, f in methods if not name.startswith("_")},
    }


def tuning():
    """The search may improve, so only its keys and the one possible answer are kept."""
    found = nj_spec.tune(
        SHORT, {"rounds_per_game": (1, 1.1)}, {"game.rounds": [1, 3]}, budget=5000, **LOWEST
    ).as_json()
    [best] = found["candidates"]
    [table] = best.pop("tables")
    minutes = table["metrics"]["minutes_per_game"]["value"]
    return {"keys": dict.fromkeys(found), "best": best, "minutes": round(minutes, 6)}


def results():
    return json.loads(json.dumps({"interface": interface(), "tuning": tuning()}))


if __name__ == "__main__":
    print(json.dumps(results(), sort_keys=True))
