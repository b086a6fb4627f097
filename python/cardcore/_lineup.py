"""Checks the bots that a caller gives, puts one in each seat, and lets them play."""

import dataclasses
import itertools
from collections.abc import Iterable, Sequence
from typing import TypeGuard, TypeVar

from cardcore import _core
from cardcore._core import State, View
from cardcore._errors import OptionError, shown
from cardcore._moves import AnyMove
from cardcore.bots import Bot, Policy, Random, _BuiltIn, _Searcher

AnyBot = TypeVar("AnyBot", bound=Bot)


def _is_bot(value: object) -> TypeGuard[Bot]:
    # Arrays and numbers of numpy have a `choose` too.
    return callable(getattr(value, "choose", None)) and type(value).__module__ != "numpy"


def checked_bot(value: object) -> Bot:
    if isinstance(value, type):
        raise OptionError(f"{value.__name__} is a class; a bot is made by {value.__name__}().")
    if not _is_bot(value):
        raise OptionError(f"A bot is an object with a choose(view) method, not {shown(value)}.")
    return value


def lineup_of(bots: object, players: int) -> list[Bot]:
    """A bot for each seat, from a list of them, one for all, or None for random play."""
    return [checked_bot(bot) for bot in seats_of(bots, players)]


def seats_of(bots: object, players: int) -> list[Bot | None]:
    """The same, but None in a list stays: it is a person."""
    if _is_bot(bots) or isinstance(bots, str) or not isinstance(bots, Iterable):
        return [Random() if bots is None else checked_bot(bots)] * players
    lineup = [None if bot is None else checked_bot(bot) for bot in itertools.islice(bots, 100)]
    if len(lineup) != players:
        raise OptionError(f"The game has {players} seats, and there are {len(lineup)} bots.")
    return lineup


def run_deal(state: State, lineup: Sequence[Bot | None]) -> None:
    """Plays until the deal is over, or a seat with no bot must choose."""
    native = [native_of(bot) for bot in lineup]
    while (seat := state.turn) is not None:
        if native[seat] is not None:
            _core.run_bots(state, native)
        elif (bot := lineup[seat]) is not None:
            state.play(bot.choose(state.view(seat)), seat)
        elif len(legal := state.legal_moves()) == 1:
            state.play(legal[0])
        else:
            return


def run(state: State, bots: object) -> None:
    run_deal(state, seats_of(bots, state.game.players))


def is_ours(bot: object) -> TypeGuard[_BuiltIn]:
    """Whether it is a bot of `cardcore.bots`. A subclass that overrides `choose` is not."""
    return isinstance(bot, _BuiltIn) and type(bot).choose is _BuiltIn.choose


def is_built_in(bot: Bot) -> TypeGuard[_BuiltIn]:
    """Whether it plays wholly in Rust, and calls no function in Python."""
    return is_ours(bot) and isinstance(bot._player, _core.Bot)


def native_of(bot: Bot | None) -> _core.Bot | None:
    return bot._native if bot is not None and is_built_in(bot) else None


def takes_batches(bot: Bot) -> bool:
    """Whether it has a `choose_many`, other than one that a subclass's `choose` has outdated."""
    is_overtaken = isinstance(bot, Policy) and type(bot).choose_many is Policy.choose_many
    return is_ours(bot) if is_overtaken else callable(getattr(bot, "choose_many", None))


def choose_together(bot: Bot, views: list[View]) -> list[AnyMove]:
    """The bot's move in each view, by one call if it takes batches."""
    if not takes_batches(bot):
        return [bot.choose(view) for view in views]
    answer = bot.choose_many(list(views))  # type: ignore[attr-defined]
    is_list = isinstance(answer, Iterable) and not isinstance(answer, str)
    moves = list(itertools.islice(answer, len(views) + 1)) if is_list else []
    if len(moves) != len(views):
        raise OptionError(f"choose_many must return {len(views)} moves, not {shown(answer)}.")
    return moves


def with_default_seed(bot: AnyBot, seed: int) -> AnyBot:
    """A copy with this seed, if it is a bot of `cardcore.bots` with none; else the bot itself."""
    if bool(is_ours(bot)) and getattr(bot, "seed", 0) is None:
        return dataclasses.replace(bot, seed=seed)  # type: ignore[type-var]
    return bot


def any_searcher(lineup: Iterable[Bot]) -> bool:
    return any(isinstance(bot, _Searcher) for bot in lineup)
