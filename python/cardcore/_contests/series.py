"""Many whole matches, for `simulate`, `arena` and `tournament`."""

import threading
from collections.abc import Iterator
from typing import NamedTuple

from cardcore._errors import BotError
from cardcore._lineup import (
    any_searcher,
    choose_together,
    is_built_in,
    takes_batches,
    with_default_seed,
)
from cardcore._match import Match
from cardcore._scoring import chance
from cardcore.bots import Bot

# The totals, the payoffs, the number of moves and the ending.
Result = tuple[list[int], list[float], int, str]

# Matches are handed to the threads this many at a time, so that a long series queues little.
_BATCH = 256


class _Table(NamedTuple):
    match: Match
    # By player.
    bots: list[Bot]


def play_series(
    template: Match, lineup: list[Bot], seed: int, numbers: range, threads: int, together: int
) -> Iterator[Result]:
    """Plays the numbered matches of a seeded series, with the template's options.

    `together` matches go side by side, so that bots in Python get their views in batches.
    """
    stopped = threading.Event()
    shared = {id(bot): with_default_seed(bot, seed) for bot in lineup if _takes_batches(bot)}

    def table(number: int) -> _Table:
        own, *streams = chance.random_words(
            chance.new_key(seed), f"match {number}", 1 + len(lineup)
        )
        match = Match._with_key(template.game._info._key, template.options, chance.new_key(own))
        seats = zip(lineup, streams, strict=True)
        return _Table(
            match, [shared.get(id(it), with_default_seed(it, word)) for it, word in seats]
        )

    def play(number: int) -> Result:
        match, bots = table(number)
        try:
            while (seat := match.turn) is not None and not stopped.is_set():
                match.play(bots[match.seating[seat]].choose(match.view(seat)), seat)
        except BotError as error:
            error.saved = match.to_json()
            raise
        return _result(match)

    if together > 1:
        for start in range(0, len(numbers), together):
            yield from _play_side_by_side(list(map(table, numbers[start : start + together])))
        return
    # Only a search releases the GIL, and a user's own bot may not be safe to share.
    if threads == 1 or not any_searcher(lineup) or not all(map(is_built_in, lineup)):
        yield from map(play, numbers)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        for start in range(0, len(numbers), _BATCH):
            yield from pool.map(play, numbers[start : start + _BATCH])
    except BaseException:
        # Each thread stops after its current move. Ctrl-C does not wait for them.
        stopped.set()
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    pool.shutdown()


def _takes_batches(bot: Bot) -> bool:
    return takes_batches(bot) and not is_built_in(bot)


def _play_side_by_side(tables: list[_Table]) -> Iterator[Result]:
    going = tables
    while going:
        asked: dict[int, tuple[Bot, list[Match]]] = {}
        for match, bots in going:
            match.run([bot if is_built_in(bot) else None for bot in bots])
            if (seat := match.turn) is not None:
                bot = bots[match.seating[seat]]
                asked.setdefault(id(bot), (bot, []))[1].append(match)
        for bot, matches in asked.values():
            views = [match.view(match.turn) for match in matches]
            for match, move in zip(matches, choose_together(bot, views), strict=True):
                match.play(move)
        going = [table for table in going if not table.match.is_over]
    return (_result(table.match) for table in tables)


def _result(match: Match) -> Result:
    ending = "move limit" if match._is_cut_short else "played out"
    return match.totals, match.payoffs, len(match.history), ending
