"""Python runs this as it starts under Pyodide, where compiling modules is most of the wait."""

import gc
import sys
import zipimport
from types import ModuleType


def _file_name(importer: zipimport.zipimporter, module: str) -> str:
    stem = f"{importer.archive}/{importer.prefix}{module.rpartition('.')[2]}"
    return stem + ("/__init__.py" if importer.is_package(module) else ".py")


class _Later(ModuleType):
    """Stands for a module until something in it is wanted."""

    def __getattr__(self, name: str) -> object:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(__import__(self.__name__), name)


# The standard library is a zip of sources, and zipimport compiles each module twice: once only
# to learn its file's name.
zipimport.zipimporter.get_filename = _file_name
# Jinja imports these for features that nj-spec does not use.
sys.modules.update({name: _Later(name) for name in ("pickle", "ipaddress", "tempfile")})
# What imports make is never garbage.
gc.set_threshold(200_000)
