"""Errors that name the user's bot that caused them, in a tournament."""

import json
import traceback
from collections.abc import Callable
from dataclasses import dataclass

from cardcore._core import View
from cardcore._errors import BotError, IllegalMove, shown
from cardcore._lineup import choose_together, takes_batches
from cardcore._moves import AnyMove
from cardcore.bots import Bot


@dataclass(frozen=True)
class Entrant:
    """A user's bot, which is blamed by name for whatever goes wrong in its turn."""

    name: str
    bot: Bot
    seed: int

    def choose(self, view: View) -> AnyMove:
        return self._checked([view], lambda: [self.bot.choose(view)])[0]

    def _checked(self, views: list[View], choose: Callable[[], list[AnyMove]]) -> list[AnyMove]:
        try:
            moves = choose()
        except Exception as error:
            summary = "".join(traceback.format_exception_only(error)).strip()
            raise self._bot_error(views[0], "raised an exception", summary, error) from error
        for view, move in zip(views, moves, strict=True):
            if (why := view.why_not(move)) is not None:
                fault = f"chose the illegal move {shown(move)}"
                raise self._bot_error(view, fault, why, IllegalMove(why))
        return moves

    def _bot_error(self, view: View, fault: str, detail: str, cause: Exception) -> BotError:
        message = (
            f"Bot {self.name!r} {fault} in seat {view.seat}, in the tournament of seed {self.seed}."
            f" {detail}\nThis error's `state` is the game at that point; `saved` is its text."
        )
        trace = "".join(traceback.format_exception(cause))
        error = BotError(message, self.name, view.seat or 0, _saved_game(view), trace)
        error._rules = view.game._info._class
        return error


class _BatchEntrant(Entrant):
    def choose_many(self, views: list[View]) -> list[AnyMove]:
        return self._checked(views, lambda: choose_together(self.bot, views))


def entrant(name: str, bot: Bot, seed: int) -> Entrant:
    return (_BatchEntrant if takes_batches(bot) else Entrant)(name, bot, seed)


def _saved_game(view: View) -> str:
    """A saved deal that gives the seat this view, and each that it had before.

    A batch shows a bot nothing but views, so the cards that it never saw are sampled.
    """
    saved = json.loads(view.sample(seed=0).to_json())
    # As ordinary moves, the sample's past can be read in `history` and undone.
    saved["moves"] = saved["start"].pop("moves", [])
    return json.dumps(saved, separators=(",", ":"))
