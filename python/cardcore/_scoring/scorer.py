"""How a match is scored: the base of every scorer, and those that several games share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cardcore._core import Card, Engine, State
from cardcore._deck import Deck
from cardcore._scoring import chance
from cardcore._scoring.sheet import Sheet


@dataclass(frozen=True)
class Standing:
    """How a match stands between two deals."""

    totals: Sequence[int]
    # For the next deal. None leaves it to the game's rules.
    dealer: int | None
    first: int | None = None
    deals: int = 0
    # Whether the scorer's own rules have ended the match. The engine judges a target score.
    decided: bool = False
    # Whatever else the game's scorer remembers. It is immutable, and only that scorer reads it.
    state: Any = None
    # The last deal's entries on the sheet.
    row: dict[str, Any] = field(default_factory=dict)


class Scorer:
    """The plainest match: scores add up, the deal passes left, and the best total wins.

    A scorer keeps no state, so a match is undone by going back to an earlier standing.
    """

    # The sheet's entries with one value for a deal, and those with one for each seat.
    headings: tuple[str, ...] = ()
    columns: tuple[str, ...] = ("score", "total")
    opening_total = 0
    # The `state` of the first standing.
    opening_state: Any = None

    def __init__(self, options: Mapping[str, Any], engine: Engine) -> None:
        self.options = options
        self._engine = engine
        self.seats = range(options["players"])
        self.length: int = options["deals"]

    def draw_for_deal(self, key: bytes, deck: Deck) -> tuple[list[dict[int, Card]], int]:
        """Each round of the draw, and the first dealer."""
        rounds: list[dict[int, Card]] = []
        seats = list(self.seats)
        # Those who tie for the highest rank draw again.
        while len(seats) > 1:
            (seed,) = chance.random_words(key, f"draw {len(rounds)}", 1)
            rounds.append(dict(zip(seats, deck.shuffled(seed), strict=False)))
            top = max(card.rank for card in rounds[-1].values())
            seats = [seat for seat, card in rounds[-1].items() if card.rank == top]
        return rounds, seats[0]

    def sides(self, of_a_deal: list[list[int]]) -> list[list[int]]:
        return of_a_deal

    @property
    def changes_seats(self) -> bool:
        return False

    def seating(self, standing: Standing) -> list[int]:
        """The player in each seat for the next deal."""
        return list(self.seats)

    def finish_sheet(self, sheet: Sheet, standing: Standing) -> Sheet:
        return sheet

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        """The options of the next deal that the match decides."""
        return {}

    def extreme_options(self) -> dict[str, Any]:
        """The `deal_options` that ask most of the game, such as the largest hand."""
        return {}

    def stakes(self, standing: Standing) -> dict[str, Any]:
        """The match context that the next deal's bots are given, besides the totals."""
        target = {"target": self.options["target"]} if "target" in self.options else {}
        return {"last": standing.deals + 1 == self.length} | target

    def after(self, standing: Standing, deal: State) -> Standing:
        return self.added(standing, deal.scores)

    def winners(self, standing: Standing) -> list[int]:
        return self._engine.leaders(standing.totals)

    def winners_without(
        self, standing: Standing, conceders: list[int], sides: list[list[int]]
    ) -> list[int]:
        """Who wins a match that is conceded: the best of the others, as it stands."""
        others = [side for side in sides if side != conceders]
        totals = [sum(standing.totals[player] for player in side) for side in others]
        best = (min if self._engine.lowest_wins else max)(totals, default=0)
        won = (side for side, total in zip(others, totals, strict=True) if total == best)
        return sorted(player for side in won for player in side)

    def payoffs(
        self, standing: Standing, sides: list[list[int]], winners: list[int]
    ) -> list[float]:
        """For a finished match: the winning sides share +1 and the others -1, unless all tie."""
        won = sum(side[0] in winners for side in sides)
        lost = len(sides) - won
        pay = (-1 / lost, 1 / won) if won and lost else (0.0, 0.0)
        return [pay[seat in winners] for seat in self.seats]

    def settlement(self, winners: list[int]) -> dict[str, list[Any]]:
        """The sheet's last lines, once the match is over."""
        return {}

    def saved_entries(self, standing: Standing) -> dict[str, Any]:
        """What a saved match needs besides its options, key and moves."""
        return {}

    def on_load(self, standing: Standing, saved: Mapping[str, Any]) -> Standing:
        """The standing to score the next deal from, when that deal was finished in `saved`."""
        return standing

    def on_undo(self, standing: Standing) -> Standing:
        """The standing to score the next deal from, once a move of that deal is taken back."""
        return standing

    def check_loaded(self, standing: Standing, saved: Mapping[str, Any]) -> None:
        """Raises `ParseError` if the `saved_entries` in `saved` disagree with its moves."""

    def added(self, standing: Standing, gains: Iterable[int], **entries: Any) -> Standing:
        """The standing with these gains added and the deal passed left."""
        scores = list(gains)
        totals = [total + gain for total, gain in zip(standing.totals, scores, strict=True)]
        return Standing(
            totals,
            self.left_of(standing.dealer),
            deals=standing.deals + 1,
            state=standing.state,
            row={"score": scores, "total": totals} | entries,
        )

    def left_of(self, seat: int | None, skipping: Sequence[int] = ()) -> int | None:
        if seat is None:
            return None
        onward = ((seat + step + 1) % len(self.seats) for step in self.seats)
        return next(other for other in onward if other not in skipping)


class Losses(Scorer):
    """The loser deals, and the sheet counts losses."""

    columns = ("lost", "total")

    def stakes(self, standing: Standing) -> dict[str, Any]:
        # Not losing the deal is all that a player can do for the match.
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        following = self.added(standing, deal.scores, lost=deal.scores)
        losers = [seat for seat in self.seats if deal.scores[seat]]
        if not losers:
            return following
        # If a whole side lost, the deal goes clockwise to the first of them who held cards.
        fools = [seat for seat in losers if deal.hands[seat]] or losers
        fools = fools if deal.ended_by is None else [deal.ended_by]
        fool = self.left_of(standing.dealer, [seat for seat in self.seats if seat not in fools])
        return replace(following, dealer=fool)


class Wins(Scorer):
    """The sheet counts wins, and the deal passes left."""

    columns = ("won", "total")

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        return self.added(standing, deal.scores, won=deal.scores)


class Patience(Scorer):
    """Scores add up, and `state` counts the deals won. Winning half of them wins the match."""

    columns = ("won", "score", "total")
    opening_state = 0

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        won = int(deal.payoffs[0] >= 1)
        return replace(self.added(standing, deal.scores, won=[won]), state=standing.state + won)

    def winners(self, standing: Standing) -> list[int]:
        return [0] if 2 * standing.state >= standing.deals else []

    def payoffs(
        self, standing: Standing, sides: list[list[int]], winners: list[int]
    ) -> list[float]:
        # The deals that a concession leaves unplayed are lost.
        return [standing.state / self.length]
