"""Python runs this as it starts under Pyodide, where compiling modules is most of the wait."""

import gc
import zipimport


def _file_name(importer: zipimport.zipimporter, module: str) -> str:
    stem = f"{importer.archive}/{importer.prefix}{module.rpartition('.')[2]}"
    return stem + ("/__init__.py" if importer.is_package(module) else ".py")


# The standard library is a zip of sources, and zipimport compiles each module twice: once only
# to learn its file's name.
zipimport.zipimporter.get_filename = _file_name
# What imports make is never garbage.
gc.set_threshold(200_000)
