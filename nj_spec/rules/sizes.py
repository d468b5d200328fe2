"""Table sizes: the one to assume, and those to refuse."""

from operator import index
from typing import SupportsIndex

from nj_spec.language import Phrase
from nj_spec.problems import bad_option, refusal
from nj_spec.rules.kinds import usual_size as usual_size
from nj_spec.rules.resolved import Rules


def check_size(rules: Rules, size: object) -> int:
    """`size` is a caller's argument, so it may be anything."""
    if isinstance(size, bool) or not isinstance(size, int | SupportsIndex):
        raise bad_option("players", repr(size), Phrase("problems.table-size.expected"))
    if index(size) not in rules.players:
        raise refusal("table-size", size=index(size), sizes=rules.players)
    return index(size)
