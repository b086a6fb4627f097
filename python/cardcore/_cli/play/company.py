"""Who plays: the people, and the bots in the other seats."""

from __future__ import annotations

from dataclasses import dataclass, field

import cardcore as cc
from cardcore import words
from cardcore._cli.phrases import phrases
from cardcore._cli.seats import no_such_seat
from cardcore._errors import shown

_LONGEST_NAME = 24


@dataclass(frozen=True)
class Company:
    """It goes by player, which is the seat except in a match where the players move."""

    people: list[int] = field(default_factory=lambda: [0])
    # One for each of `people`, or none.
    names: list[str] = field(default_factory=list)
    level: int = 3
    seed: int | None = None
    language: str = "en"

    def check(self, game: cc.Game) -> None:
        """The values may come from a saved file, so even their types are in doubt."""
        people, names = self.people, self.names
        if not isinstance(people, list) or not isinstance(names, list):
            raise cc.OptionError("The people's seats and names must be lists.")
        for seat in people:
            if type(seat) is not int or not 0 <= seat < game.players:
                raise no_such_seat(seat, game)
        if len(set(people)) < len(people):
            raise cc.OptionError("Two people cannot share a seat.")
        if names and len(names) != len(people):
            raise cc.OptionError(f"Give a name for each person: {len(people)}, not {len(names)}.")
        for name in names:
            if not (
                isinstance(name, str) and name.isprintable() and 0 < len(name) <= _LONGEST_NAME
            ):
                rule = f"A name is 1 to {_LONGEST_NAME} printable characters"
                raise cc.OptionError(f"{rule}, not {shown(name)}.")
        words.language(self.language)
        self.bot()

    def bot(self) -> cc.bots.Bot:
        return cc.bots.level(self.level, self.seed)

    def names_by_seat(self, game: cc.Game, seating: list[int]) -> list[str]:
        language, phrase = words.language(self.language), phrases(self.language)
        given = dict(zip(self.people, self.names, strict=False))

        def name(seat: int, usual: str) -> str:
            # A seat with a name of its own, such as North, needs no other.
            is_bot = seating[seat] not in self.people and usual.endswith(str(seat))
            return given.get(seating[seat], phrase["bot"].format(seat) if is_bot else usual)

        return [name(seat, usual) for seat, usual in enumerate(language.seats(game))]
