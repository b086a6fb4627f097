"""Kings: a race for tricks, and for the titles that they earn."""

from dataclasses import dataclass, replace
from typing import Any

from cardcore._catalog import GameId, GameInfo, GameWords, checks
from cardcore._catalog.options import Resolved, number, players, structured
from cardcore._core import State
from cardcore._errors import OptionError, one_of
from cardcore._games.socks import CARRIED, Departures, Socks
from cardcore._games.trick_game import trick_bounds, trick_rules
from cardcore._scoring.scorer import Standing

_TITLES = ("king", "prince", "soldier", "peasant")


def _read_titles(name: str, value: object) -> list[str]:
    titles = checks.listed(name, value, len(_TITLES))
    if not all(isinstance(title, str) for title in titles) or set(titles) != set(_TITLES):
        raise OptionError(f"{name} gives each seat a different one of {one_of(_TITLES)}.")
    return titles


def _settings(options: Resolved) -> dict[str, Any]:
    titles = options["titles"]
    return trick_rules(deck=36, hand=9, trumps="turned") | {
        "trump_leads": 2,
        "tribute": True,
        "goals": [9, 9, 9] if titles else [10, 9, 8],
        "seniority": titles and [titles.index(title) for title in _TITLES],
    }


@dataclass(frozen=True)
class _Rounds(Departures):
    # Each seat's title, for each finished round.
    titles: tuple[list[str], ...] = ()


class Kings(Socks):
    """Each round is a race for titles, in the order of leaving. The last king wins."""

    headings = ("round",)
    columns = ("tricks", "total", "title")
    opening_state = _Rounds()

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        titles = standing.state.titles
        return super().deal_options(standing) | {"titles": titles[-1] if titles else None}

    def after(self, standing: Standing, deal: State) -> Standing:
        following = super().after(standing, deal)
        order = list(following.state.left)
        if following.decided:
            order += [seat for seat in self.seats if seat not in order]
        earned = dict(zip(order, _TITLES, strict=False))
        number = len(standing.state.titles) + 1
        entries = {"round": number, "title": [earned.get(seat) for seat in self.seats]}
        following = replace(following, row=following.row | entries)
        if not following.decided:
            return following
        titles = (*standing.state.titles, [earned[seat] for seat in self.seats])
        if number == self.options["rounds"]:
            return replace(following, state=replace(following.state, titles=titles))
        totals = [0 for _ in self.seats]
        return replace(
            following, totals=totals, dealer=None, decided=False, state=_Rounds((), titles)
        )

    def winners(self, standing: Standing) -> list[int]:
        rounds = standing.state
        if rounds.titles and not rounds.left:
            return [rounds.titles[-1].index("king")]
        return list(rounds.left[:1]) or super().winners(standing)


INFO = GameInfo(
    GameId("kings"),
    "Kings",
    _order=70,
    _mechanics="tricks",
    _options=(
        players(4, 4, default=4),
        CARRIED,
        structured(
            "titles", "A list of each seat's title from the round before.", None, _read_titles
        ),
    ),
    _settings=_settings,
    _match_options=(number("rounds", "The king of the last round wins.", 3, 1, 50),),
    _set_by_match=("carried", "titles"),
    _payoff_bounds=trick_bounds,
    _scorer=Kings,
    _words={
        "en": GameWords(
            moves={
                "give": ("Give {card}", "{who} [gives|give] {card}."),
                "exchange": ("Exchange {card}", "{who} [exchanges|exchange] {card}."),
            },
            phases={"exchange": "exchanging", "tribute": "paying tribute"},
        ),
        "ru": GameWords(
            "Короли",
            moves={
                "give": ("Отдать {card}", "{who} [отдаёт|отдаёте] {card}."),
                "exchange": ("Обменять {card}", "{who} [меняет|меняете] {card}."),
            },
            typed={"give": "отдать", "exchange": "обмен"},
            phases={"exchange": "обмен", "tribute": "дань"},
            terms={
                "title": "звание",
                "king": "король",
                "prince": "принц",
                "soldier": "солдат",
                "peasant": "мужик",
            },
        ),
    },
)
