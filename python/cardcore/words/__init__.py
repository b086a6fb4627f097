"""Words for people, in English and Russian: cards, moves, events, refusals and titles.

>>> from cardcore import words
>>> words.language("ru").card("QS")
'дама пик'
"""

from cardcore._errors import OptionError, one_of, shown
from cardcore.words._english import ENGLISH
from cardcore.words._language import Language
from cardcore.words._russian import RUSSIAN

__all__ = ["Language", "language", "languages"]

Language.__module__ = __name__

_LANGUAGES = {book.code: Language(book) for book in (ENGLISH, RUSSIAN)}


def languages() -> list[str]:
    """The codes that `language` takes."""
    return list(_LANGUAGES)


def language(code: str = "en") -> Language:
    """The words of "en" or "ru". A locale such as "ru-RU" or "en_GB.UTF-8" will do too."""
    if isinstance(code, str):
        bare = code.lower().replace("-", "_").replace(".", "_").partition("_")[0]
        if bare in _LANGUAGES:
            return _LANGUAGES[bare]
    raise OptionError(f"The language must be {one_of(_LANGUAGES)}, not {shown(code)}.")
