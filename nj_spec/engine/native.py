"""`i64` is a machine integer once compiled, and a plain `int` otherwise.

Both agree only while no value leaves 63 bits, so code that uses it never relies on overflow.
Compiled, `x if c else 0` and `for _ in range(x)` fall back on Python integers, which is slow: write
`i64(0)`, and give the loop's variable a name.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_extensions import i64, mypyc_attr
else:
    i64 = int

    def mypyc_attr(**_options):
        return lambda cls: cls


__all__ = ["i64", "mypyc_attr"]
