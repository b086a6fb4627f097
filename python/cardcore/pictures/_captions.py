"""What pictures write: the words of `cardcore.words`, a few of their own, and the seats' names."""

from collections.abc import Iterable

from cardcore import words
from cardcore._errors import OptionError, shown

COMPASS = ("North", "East", "South", "West")

_SIGNS = str.maketrans("CDHS", "♣♦♥♠")
_RUSSIAN = {
    "seat {}": "игрок {}",
    **dict(zip(COMPASS, ("Север", "Восток", "Юг", "Запад"), strict=True)),
    **dict(zip("NESW", "СВЮЗ", strict=True)),
    "NS": "СЮ",
    "EW": "ВЗ",
    "NT": "БК",
    "pass": "пас",
    "passed out": "все спасовали",
    "Board": "Сдача",
    "HCP": "оч.",
    "partner": "партнёр",
    "redeals": "пересдачи",
    "shuffles": "перетасовки",
    "last trick": "прошлая взятка",
    # Short enough to lie under a small pile.
    "passed": "отдано",
    # Analyses.
    "move": "ход",
    "value": "оценка",
    "visits": "пробы",
    "share": "доля",
    "{:,} simulations in {:.3f} s": "симуляций: {}, за {:.3f} с",
    "better": "лучше",
    "cost": "цена",
    "reason": "почему",
    "The declarer can take {}.": "Взяток у разыгрывающего: {}.",
    # Sheets.
    "won by {}": "победа: {}",
}


class Captions:
    """Called with an English caption, a view's key or a kind of zone, it translates it."""

    def __init__(self, language: str, names: Iterable[object] | None) -> None:
        if isinstance(names, str | bytes) or not isinstance(names, Iterable | None):
            raise OptionError(f"names must be a list with a name a seat, not {shown(names)}.")
        self.words = words.language(language)
        self.language = self.words.code
        self._own = _RUSSIAN if self.language == "ru" else {}
        self._names = None if names is None else [str(name) for name in names]

    def __call__(self, caption: str) -> str:
        if caption in self._own:
            return self._own[caption]
        term = self.words.term(caption)
        return self.words.zone(caption) if term == caption and self._own else term

    def call(self, call: str) -> str:
        """A bridge call, contract or strain, with its suit as a sign."""
        return self(call.translate(_SIGNS)).replace("NT", self("NT"))

    def names(self, seats: int, usual: Iterable[str] | None = None) -> list[str]:
        """The names that the caller gave, or else the `usual` ones, or else the seats' numbers."""
        if self._names is None:
            return list(usual or (self("seat {}").format(seat) for seat in range(seats)))
        if len(self._names) != seats:
            raise OptionError(f"names must have {seats} names, one a seat, not {len(self._names)}.")
        return self._names
