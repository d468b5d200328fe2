"""The one engine: the deal, the round and the ledger. No I/O, no prose, no third-party import.

Cards are indices into `cards.CARDS`, and sets of cards are bit masks. These modules are compiled
by mypyc when a wheel is built, and must give the same results when they are not.
"""


def is_compiled() -> bool:
    from nj_spec.engine import masks

    return not masks.__file__.endswith((".py", ".pyc"))
