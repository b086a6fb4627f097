"""What the command line must do differently on Windows."""

import locale
import os
import re
import shlex
import sys
from collections.abc import Iterable


def locale_name() -> str:
    """The user's locale, such as "ru_RU.UTF-8"; empty if none is set."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not named:
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return named


def as_typed(arguments: Iterable[str]) -> str:
    """Arguments as a person would type them at this system's shell."""
    if sys.platform != "win32":
        return shlex.join(arguments)
    # Both cmd and PowerShell take double quotes, and no file's name can hold one.
    return " ".join(it if re.fullmatch(r"[\w.:\\/-]+", it) else f'"{it}"' for it in arguments)
