"""Words for people, in English and Russian: cards, moves, events, refusals, rules and options.

>>> from cardcore import words
>>> words.language("ru").card("QS")
'дама пик'
"""

from cardcore.words._language import Language, language, languages
from cardcore.words._options import OptionWords

__all__ = ["Language", "OptionWords", "language", "languages"]

for _name in __all__:
    globals()[_name].__module__ = __name__
