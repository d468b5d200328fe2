"""NumPy's numbers as Python's own, which are all that the compiled engine and JSON take."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def plain_numbers(value: Any, depth: int = 3) -> Any:
    """Also inside lists, tuples and dicts. A whole float, as a table's row holds it, is an int."""
    kind = type(value)
    if kind is int or kind is str:
        return value
    if kind.__module__ == "numpy" and hasattr(value, "ndim"):
        if value.ndim:
            return [plain_numbers(each, depth) for each in value]
        if value.dtype.kind != "f":
            return value.item()
        number = float(str(value))  # a float32's 0.1 is 0.1, and not 0.10000000149
        return int(number) if number.is_integer() else number
    if depth and kind in (list, tuple, set):
        return kind(plain_numbers(each, depth - 1) for each in value)
    if depth and kind is dict:
        return {plain_numbers(k, 0): plain_numbers(v, depth - 1) for k, v in value.items()}
    return value


def takes_numpy(function: Callable[P, T]) -> Callable[P, T]:
    """For a public function that takes numbers."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        return function(
            *map(plain_numbers, args), **{k: plain_numbers(v) for k, v in kwargs.items()}
        )

    return call
