"""Moves as a caller gives them."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias, Union

from cardcore._core import Card, Move
from cardcore._errors import IllegalMove, OptionError

if TYPE_CHECKING:
    from cardcore.schema import MoveDict

AnyMove: TypeAlias = Union[Move, int, Card, str, "MoveDict"]


def play_each(
    moves: Iterable[AnyMove | tuple[int, AnyMove]], play: Callable[[AnyMove, int | None], None]
) -> list[tuple[int | None, AnyMove]]:
    """Reads a list as `State.play_all` does, and returns its seats and moves.

    Its error says that no move was made, so the caller must undo the earlier ones.
    """
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise OptionError(f"play_all takes a list of moves, not {type(moves).__name__}.")
    made = []
    for number, item in enumerate(moves, 1):
        seat, move = item if isinstance(item, tuple) and len(item) == 2 else (None, item)
        try:
            play(move, seat)
        except IllegalMove as error:
            place = {"key": "from.list", "number": number}
            phrase = {"key": "both", "first": place, "second": error._phrase or str(error)}
            raise error._of(error.reason, phrase) from None
        made.append((seat, move))
    return made
