"""What the engine refuses. The layers above put it into words."""


class IllegalMoveError(ValueError):
    """A move that the rules do not allow at this point."""


class AmountError(OverflowError):
    """An amount passed 10**15, as endless doubling on credit can."""


class ConservationError(RuntimeError):
    """Chips or cards appeared or vanished: a bug in the engine."""
