"""Compiles the engine, the bots and the tally with mypyc, when a C compiler is at hand.

Set NJ_SPEC_PURE=1 to build without, or MYPYC_OPT_LEVEL=0 for a quick build of a slower engine. An
editable install is never compiled, so that a checkout always runs the source as it stands.
"""

import os
import shutil
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

HOT = {
    "engine": "chance chronicle dealing dues ledger masks opening purses round ruleset seats view",
    "bots": "guesses search simple strong",
    "game": "log moves sight table",
    "simulation": "autoplay",
    "simulation/metrics": "base house length play tally",
    "comparison": "paired",
}
COMPILED = [f"nj_spec/{part}/{name}.py" for part, names in HOT.items() for name in names.split()]
# No function of a shared library may be inlined unless it is hidden, and GCC finds the smallest of
# ours too large, for the error paths that mypyc adds. Clang ignores the parameters.
_INLINE = [
    "-g0",
    "-fvisibility=hidden",
    "--param=max-inline-insns-auto=200",
    "--param=inline-unit-growth=100",
]


class FreshBuild(build_py):
    """Modules left by an earlier build would shadow newer sources in the wheel."""

    def run(self) -> None:
        shutil.rmtree(Path(self.build_lib, "nj_spec"), ignore_errors=True)
        super().run()


class OptionalBuild(build_ext):
    """Compiles everything or nothing."""

    def run(self) -> None:
        if self.inplace or self.editable_mode:
            self.extensions = []
            return
        self.force = True
        if sys.platform != "win32":
            for extension in self.extensions:
                extension.extra_compile_args = [*extension.extra_compile_args, *_INLINE]
        try:
            super().run()
        except Exception as error:
            print(f"nj-spec will run interpreted: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def extensions() -> list[Extension]:
    wanted = {"bdist_wheel", "build", "build_ext", "install"} & set(sys.argv)
    if not wanted or os.environ.get("NJ_SPEC_PURE") or sys.implementation.name != "cpython":
        return []
    from mypyc.build import mypycify

    # Only these modules' own types matter here, and their third-party neighbours are not installed.
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    try:
        return mypycify(
            [*options, *COMPILED],
            group_name="nj_spec.engine.compiled",
            opt_level=os.environ.get("MYPYC_OPT_LEVEL", "3"),
        )
    except (Exception, SystemExit) as error:
        print(f"nj-spec will run interpreted: {error}", file=sys.stderr)
        return []


setup(
    packages=[
        *find_packages(include=["nj_spec", "nj_spec.*"]),
        "nj_spec._site",
        "nj_spec._variants",
    ],
    ext_modules=extensions(),
    cmdclass={"build_ext": OptionalBuild, "build_py": FreshBuild},
)
