"""Rubber, tour and Chicago matches."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cardcore._catalog.options import Resolved
from cardcore._core import Card, Engine, State
from cardcore._deck import Deck
from cardcore._errors import ParseError
from cardcore._scoring import chance
from cardcore._scoring.scorer import Scorer, Standing
from cardcore._scoring.sheet import Sheet
from cardcore.bridge._board import Board
from cardcore.bridge._rubber import Rubber
from cardcore.bridge._terms import SEATS, Contract

# The player in each seat, rubber by rubber, so that each partners each.
_TOUR = ([0, 1, 2, 3], [0, 2, 1, 3], [0, 1, 3, 2])


@dataclass(frozen=True)
class RubberSheet(Sheet):
    """A sheet that also has each rubber's pad, and prints as those."""

    rubbers: list[Rubber]
    names: list[str]

    def to_dict(self) -> dict[str, Any]:
        pads = [
            {"seating": list(seating), "entries": [entry._asdict() for entry in pad.entries]}
            for seating, pad in zip(_TOUR, self.rubbers, strict=False)
        ]
        return super().to_dict() | {"names": list(self.names), "rubbers": pads}

    def __str__(self) -> str:
        lines = [self.title]
        for seating, pad in zip(_TOUR, self.rubbers, strict=False):
            north, east, south, west = (self.names[player] for player in seating)
            lines += [f"{north} and {south} (NS) against {east} and {west} (EW)", str(pad)]
        totals = zip(self.names, self.footer["totals"], strict=True)
        lines.append(", ".join(f"{name}: {total}" for name, total in totals))
        if self.winners:
            lines.append(f"won by {' and '.join(self.names[player] for player in self.winners)}")
        return "\n".join(lines)


class _Progress(NamedTuple):
    # The score pad of each rubber begun.
    pads: tuple[Rubber, ...] = ()
    # In Chicago, the deals that were passed out and dealt again, counting from 0.
    redealt: tuple[int, ...] = ()
    # Whether passing out the next deal uses up one of Chicago's four. cardcore 0.1 counted
    # pass-outs, so a saved one counts unless the save lists it as redealt.
    counts_pass_out: bool = False


class Rubbers(Scorer):
    """Each player scores what his side does."""

    headings = ("rubber", "vulnerable", "contract", "declarer", "tricks")
    columns = ("below", "above", "total")
    opening_state = _Progress()

    def __init__(self, options: Resolved, engine: Engine) -> None:
        super().__init__(options, engine)
        self.rubbers = len(_TOUR) if options["scoring"] == "tour" else 1
        self.names: list[str] = options["names"] or []

    def draw_for_deal(self, key: bytes, deck: Deck) -> tuple[list[dict[int, Card]], int]:
        """The highest card sits North and deals, with the next as partner. Suits break ties."""
        (seed,) = chance.random_words(key, "draw 0", 1)
        cards = deck.shuffled(seed)[:4]
        best = sorted(
            range(4), key=lambda drawer: (cards[drawer].rank, cards[drawer]), reverse=True
        )
        seated = [best[0], best[2], best[1], best[3]]
        self.names = [self.names[drawer] for drawer in seated] if self.names else []
        return [{seat: cards[drawer] for seat, drawer in enumerate(seated)}], 0

    def sides(self, of_a_deal: list[list[int]]) -> list[list[int]]:
        return of_a_deal if self.rubbers == 1 else [[player] for player in self.seats]

    def _pads(self, standing: Standing) -> tuple[Rubber, ...]:
        """The pads so far, ending with the one for the next deal."""
        pads: tuple[Rubber, ...] = standing.state.pads
        if pads and not pads[-1].is_over:
            return pads
        is_chicago = self.options["scoring"] == "chicago"
        return (*pads, Rubber(chicago=is_chicago, dealer=standing.dealer or 0))

    @property
    def changes_seats(self) -> bool:
        return bool(self.rubbers > 1)

    def seating(self, standing: Standing) -> list[int]:
        return list(_TOUR[len(self._pads(standing)) - 1])

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        return {"vulnerable": str(self._pads(standing)[-1].vulnerable)}

    def stakes(self, standing: Standing) -> dict[str, Any]:
        parts = self._pads(standing)[-1].part_scores
        return {"part_scores": [parts["NS"], parts["EW"]]} if any(parts.values()) else {}

    def after(self, standing: Standing, deal: State) -> Standing:
        *earlier, before = self._pads(standing)
        board = Board.from_state(deal)
        if deal.ended_by is not None and board.tricks is None:
            # Conceded in the auction, which scores as a grand slam does.
            board = Board(contract=Contract("7NT"), declarer=SEATS[deal.ended_by].left, tricks=13)
        pad = copy.copy(before)
        # A deal that hit its move limit scores nothing.
        contract = None if board.tricks is None else board.contract
        if contract is None and (standing.state.counts_pass_out or not board.passed_out):
            pad._count_deal()
        else:
            pad.add(contract, board.declarer, board.tricks, honours=board.deal)
        if standing.deals + 1 == self.length:
            pad.finish()
        new = pad.entries[len(before.entries) :]
        sides = [SEATS[self.seating(standing).index(player)].side for player in self.seats]
        below, above = (
            [sum(e.points for e in new if (e.side, e.line) == (side, line)) for side in sides]
            for line in ("below", "above")
        )
        headings = {
            "rubber": len(earlier) + 1,
            "vulnerable": str(before.vulnerable),
            "contract": contract and str(contract),
            "declarer": contract and str(board.declarer),
            "tricks": board.tricks,
        }
        gains = map(int.__add__, below, above)
        following = self.added(standing, gains, below=below, above=above, **headings)
        decided = pad.is_over and len(earlier) + 1 == self.rubbers
        redealt = standing.state.redealt
        if pad._deals == before._deals:
            redealt += (standing.deals,)
            following = replace(following, dealer=standing.dealer)
        return replace(following, state=_Progress((*earlier, pad), redealt), decided=decided)

    def saved_entries(self, standing: Standing) -> dict[str, Any]:
        return {"redealt": standing.state.redealt} if standing.state.redealt else {}

    def on_load(self, standing: Standing, saved: Mapping[str, Any]) -> Standing:
        counts = standing.deals not in _redealt_in(saved)
        return replace(standing, state=standing.state._replace(counts_pass_out=counts))

    def on_undo(self, standing: Standing) -> Standing:
        return replace(standing, state=standing.state._replace(counts_pass_out=False))

    def check_loaded(self, standing: Standing, saved: Mapping[str, Any]) -> None:
        if _redealt_in(saved) != list(standing.state.redealt):
            raise ParseError("Its 'redealt' must list deals of Chicago that were passed out.")

    def finish_sheet(self, sheet: Sheet, standing: Standing) -> Sheet:
        pads = [copy.copy(pad) for pad in standing.state.pads or self._pads(standing)]
        names = self.names or [f"player {player}" for player in self.seats]
        return RubberSheet(**vars(sheet), rubbers=pads, names=names)


def _redealt_in(saved: Mapping[str, Any]) -> list[Any]:
    if not isinstance(redealt := saved.get("redealt", []), list):
        raise ParseError("Its 'redealt' must be a list.")
    return redealt
