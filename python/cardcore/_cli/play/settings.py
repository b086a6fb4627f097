"""The settings of `play`: where people sit, their names, the bots and the language."""

import json
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import cardcore as cc
from cardcore import words
from cardcore._cli.flags import default_language
from cardcore._cli.phrases import phrases
from cardcore._cli.save_slot import OwnRules, load_plain_file
from cardcore._cli.seats import no_such_seat
from cardcore._disk import naming_the_file
from cardcore._errors import shown

EXPERT_SIMULATIONS = 30_000
_MAX_NAME_LENGTH = 24


@dataclass(frozen=True)
class Settings:
    """`people` are player numbers, which equal seats unless a match moves its players."""

    people: list[int] = field(default_factory=lambda: [0])
    # One for each of `people`, or none.
    names: list[str] = field(default_factory=list)
    level: int = 3
    seed: int | None = None
    language: str = "en"
    # Whether to show the cards that were seen to enter other hands.
    remember: bool = False

    def check(self, game: cc.Game) -> None:
        """The values may come from a saved file, so their types are checked too."""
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
            is_printable = isinstance(name, str) and name.isprintable()
            if not is_printable or not 0 < len(name) <= _MAX_NAME_LENGTH:
                rule = f"A name is 1 to {_MAX_NAME_LENGTH} printable characters"
                raise cc.OptionError(f"{rule}, not {shown(name)}.")
        if not isinstance(self.remember, bool):
            raise cc.OptionError(f"remember must be true or false, not {shown(self.remember)}.")
        words.language(self.language)
        self.bot()

    def bot(self, seconds: float | None = None) -> cc.bots.Bot:
        """The level's bot, which stops thinking after `seconds`. A seeded one never does, since
        its moves must not depend on the clock, and whoever has the seed can know every card."""
        bot = cc.bots.level(self.level, self.seed)
        if seconds is None or self.seed is not None:
            return bot
        return replace(bot, simulations=bot.simulations or EXPERT_SIMULATIONS, seconds=seconds)

    def names_by_seat(self, game: cc.Game, seating: list[int]) -> list[str]:
        language = words.language(self.language)
        phrase = phrases(self.language)
        given = dict(zip(self.people, self.names, strict=False))

        def name(seat: int, usual: str) -> str:
            # A seat with a name of its own, such as North, needs no other.
            is_bot = seating[seat] not in self.people and usual.endswith(str(seat))
            return given.get(seating[seat], phrase["bot"].format(seat) if is_bot else usual)

        return [name(seat, usual) for seat, usual in enumerate(language.seats(game))]


def snapshot(table: cc.State | cc.Match, settings: Settings) -> dict[str, Any]:
    """What `play` saves: an ordinary saved game, with the settings under "play"."""
    return {**json.loads(table.to_json()), "play": asdict(settings)}


def read_save(path: str, rules: OwnRules) -> tuple[cc.State | cc.Match, Settings]:
    table = load_plain_file(path, rules)
    if isinstance(table, cc.Tracker):
        raise cc.OptionError(f"{path} follows a real table: 'cardcore advise' resumes it.")
    if not isinstance(table, cc.State | cc.Match):
        raise cc.OptionError(f"{path} is a bridge event: 'cardcore score' ranks it.")
    with naming_the_file("read", path):
        saved = json.loads(Path(path).read_bytes()).get("play", {})
    try:
        known = {f.name: saved[f.name] for f in fields(Settings) if f.name in saved}
        settings = replace(Settings(language=default_language()), **known)
        settings.check(table.game)
    except (TypeError, cc.OptionError) as error:
        raise cc.ParseError(f"{path}: its 'play' cannot be read. {error}") from None
    return table, settings
