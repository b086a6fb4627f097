"""Giveaway, and with other options Beggar My Neighbour."""

from dataclasses import replace

from cardcore import _core
from cardcore._catalog import GameId, GameInfo, GameWords, checks
from cardcore._catalog.options import MAX_MOVES, choice, players, structured, switch
from cardcore._core import State
from cardcore._errors import OptionError, shown
from cardcore._scoring.scorer import Standing, Wins

# A game with no choices plays quickly, so it can afford a higher move limit.
MORE_MOVES = replace(MAX_MOVES, default=100_000)

GOAL = choice(
    "goal", "Whether it is good to run out of cards, or to win them all.", "shed", "collect"
)
_BEGGAR_MY_NEIGHBOUR = {
    "deck": 52,
    "decks": 1,
    "goal": "collect",
    "penalties": {"A": 4, "K": 3, "Q": 2, "J": 1},
    "counter": True,
}


def _read_penalties(name: str, value: object) -> dict[str, int]:
    """A number of cards for each rank, highest rank first."""
    read = {}
    for key, entry in checks.table(name, value).items():
        if (rank := checks.rank_named(key)) is None:
            raise OptionError(f"{name} needs ranks as keys, such as 'A', not {shown(key)}.")
        if rank in read:
            raise OptionError(f"{name} gives the rank {rank} twice.")
        read[rank] = _core.whole_number(entry, f"{name}[{shown(key)}]", 0, 52)
    return {str(rank): read[rank] for rank in sorted(read, reverse=True)}


class Giveaway(Wins):
    """The seats take turns to flip first."""

    def after(self, standing: Standing, deal: State) -> Standing:
        following = super().after(standing, deal)
        return replace(following, first=following.deals % len(self.seats))


INFO = GameInfo(
    GameId("giveaway"),
    "Giveaway",
    _order=160,
    _mechanics="giveaway",
    _options=(
        players(2, 2, default=2),
        choice("deck", "Cards in a deck.", 36, 52),
        choice("decks", "A deck each, or one dealt between them.", 2, 1),
        GOAL,
        structured(
            "penalties",
            "A table of what each rank makes the other pay.",
            {"A": 3, "K": 2},
            _read_penalties,
        ),
        switch("counter", "An honour flipped in payment stops it, and the other pays.", False),
        MORE_MOVES,
    ),
    _presets=dict.fromkeys(("beggar_my_neighbour", "beggar_my_neighbor"), _BEGGAR_MY_NEIGHBOUR),
    _scorer=Giveaway,
    _words={
        "en": GameWords(terms={"owed": "cards owed"}),
        "ru": GameWords("Поддавки", terms={"owed": "долг"}),
    },
)
