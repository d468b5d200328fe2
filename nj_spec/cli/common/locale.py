"""Which language to speak. It is needed before the arguments are parsed, for help and errors."""

import locale
import os
import re
import sys
from collections.abc import Sequence

from nj_spec.language import LANGUAGES, Language, speak


def choose_language(arguments: Sequence[str]) -> Language:
    asked = [
        argument.partition("=")[2] or following
        for argument, following in zip(arguments, [*arguments[1:], ""], strict=False)
        if argument.partition("=")[0] == "--lang"
    ]
    if asked and asked[-1].lower() in LANGUAGES:
        return speak(asked[-1].lower())
    codes = (re.split("[-_.@]", locale.normalize(name).lower())[0] for name in _system_languages())
    return speak(next((code for code in codes if code in LANGUAGES), "en"))


def _system_languages() -> list[str]:
    """The most wanted first."""
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    current = next(filter(None, map(os.environ.get, names)), "")
    if not current and sys.platform == "win32":
        import ctypes

        # The language of the menus. The locale gives only the format of dates and numbers.
        current = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    # As for any Unix program, LANGUAGE comes first unless the locale is plain C.
    if current.partition(".")[0] in ("C", "POSIX"):
        return []
    return (os.environ.get("LANGUAGE") or current).split(":")
