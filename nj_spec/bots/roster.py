"""The built-in bots, by name."""

import re
from collections.abc import Callable

from nj_spec.bots.search import SearchBot
from nj_spec.bots.simple import Bot, LowestBot, RandomBot
from nj_spec.bots.strong import StrongBot
from nj_spec.problems import any_of, bad_option, check_range

BOTS: dict[str, Callable[[], Bot]] = {
    "strong": StrongBot,
    "lowest": LowestBot,
    "random": RandomBot,
    "search": SearchBot,
}
MOST_BUDGET = 10_000_000


def built_in(name: object, *other_forms: str) -> Bot:
    """One of `BOTS`, or `search:N` with a budget of N cards a decision.

    `other_forms` are what the caller also accepts, for the message.
    """
    if isinstance(name, str) and name in BOTS:
        return BOTS[name]()
    if budget := re.fullmatch("search:([0-9]{1,18})", str(name)):
        check_range("search:N", int(budget[1]), 1, MOST_BUDGET)
        return SearchBot(int(budget[1]))
    raise bad_option("bot", name, any_of((*BOTS, "search:N", *other_forms)))
