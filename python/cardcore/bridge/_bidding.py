"""What calls show, and the deals that fit them."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass

from cardcore import _core
from cardcore._core import View
from cardcore._errors import OptionError, shown
from cardcore.bridge._board import Board
from cardcore.bridge._hands import Deal, Hand
from cardcore.bridge._systems import SystemLike, as_option, by_side
from cardcore.bridge._terms import Call, Seat, SeatLike, Vulnerability

_MAX_WORLDS = 1_000_000


@dataclass(frozen=True)
class Meaning:
    """What one call says. Each range is from least to most; `hand in meaning` tests a hand.

    `lengths` is by suit. `force` is "", "invitational", "forcing", "game forcing" or "sign-off".
    """

    seat: Seat
    call: Call
    hcp: tuple[int, int]
    lengths: dict[str, tuple[int, int]]
    balanced: bool
    force: str
    words: str

    def __contains__(self, hand: object) -> bool:
        return (
            isinstance(hand, Hand)
            and self.hcp[0] <= hand.hcp <= self.hcp[1]
            and all(
                least <= hand.length(suit) <= most for suit, (least, most) in self.lengths.items()
            )
            and (hand.is_balanced or not self.balanced)
        )

    @property
    def promise(self) -> str:
        """The hand that it promises, as the text of a `Constraint`."""
        usual = (2, 5) if self.balanced else (0, 13)
        terms = [_range(self.hcp, 37)] * (self.hcp != (0, 37)) + ["balanced"] * self.balanced
        return " ".join(
            terms
            + [_range(span, 13) + suit for suit, span in self.lengths.items() if span != usual]
        )

    def __str__(self) -> str:
        return f"{self.call}: {'; '.join(filter(None, (self.words, self.promise, self.force)))}"


def _range(span: tuple[int, int], top: int) -> str:
    least, most = span
    return f"{least}+" if most == top else str(least) if least == most else f"{least}-{most}"


def explain(
    auction: str | Iterable[object],
    dealer: SeatLike = "N",
    *,
    vulnerable: Vulnerability | str = "None",
    system: SystemLike = "sayc",
) -> list[Meaning]:
    """What each call of an auction shows: `explain("1NT pass 2C")[-1]` is Stayman."""
    if not isinstance(auction, Iterable):
        raise OptionError(f"An auction is text or a list of calls, not {shown(auction)}.")
    first = Seat(dealer)
    calls = Board(dealer=first, auction=auction).auction  # type: ignore[arg-type]
    explained = _core.explain_calls(
        operator.index(first),
        [Vulnerability(vulnerable).includes(seat) for seat in "NE"],
        by_side(as_option(system)),
        [call._index for call in calls],
    )
    meanings = []
    for place, ((hcp, lengths, balanced), force, words) in enumerate(explained):
        by_suit = dict(zip("SHDC", reversed(lengths), strict=True))
        meanings.append(
            Meaning(first._plus(place), calls[place], hcp, by_suit, balanced, force, words)
        )
    return meanings


def worlds(view: View, count: int = 1, *, seed: int | None = None) -> list[Deal]:
    """Deals, as first dealt, that fit a view's play and its bidding: those that `PIMC` solves.

    `View.sample` keeps to what is certain. These also trust each call to hold what it promises,
    and loosen a promise only if that cannot be. Deals that explain the calls, leads and signals are
    the likelier.
    """
    if not isinstance(view, View):
        raise OptionError(f"Expected a view of bridge, not {shown(view)}.")
    count = _core.whole_number(count, "count", 0, _MAX_WORLDS)
    return list(map(Deal._of, _core.bid_worlds(view, count, _core.seed_or_fresh(seed))))
