"""Trains `Expert` on a game, by self-play in Rust."""

import contextlib
import itertools
import os
import time
from collections import Counter
from collections.abc import Generator, Iterable

from cardcore import _core, _disk
from cardcore._errors import OptionError, ParseError, shown
from cardcore._game import Game
from cardcore._weights import Weights, read_file
from cardcore._work.chunks import with_progress_bar
from cardcore.rl._seating import checked_game

_MAX_DEALS = 1_000_000_000
_MAX_GAMES = 1000
_DEALS_PER_CALL = 1024
_SECONDS_BETWEEN_SAVES = 20


def train(
    game: Game | Iterable[Game],
    path: str | os.PathLike[str],
    deals: int = 1_000_000,
    *,
    seed: int = 0,
    progress: bool = False,
) -> Weights:
    """Learn a game by self-play, and write the weights to `path`.

    Given one game with several sets of options, it learns them together, and draws one for each
    deal. It runs on one thread. The work so far is kept beside `path`, in a file that ends in
    `.partial`, and the same call goes on from there. The result is the same on any machine.
    """
    listed = itertools.islice(game, _MAX_GAMES + 1) if isinstance(game, Iterable) else [game]
    games = [checked_game(each) for each in listed]
    if len({each.id for each in games}) != 1 or len(games) > _MAX_GAMES:
        raise OptionError(f"train takes one game, with up to {_MAX_GAMES:,} sets of options.")
    if games[0].id == "bridge":
        raise OptionError("In Bridge, Expert solves sampled deals, and has no use for weights.")
    deals = _core.whole_number(deals, "deals", 1, _MAX_DEALS)
    seed = _core.whole_number(seed, "seed", 0, 2**64 - 1)
    # Equal games go together, as they do in the recipe.
    engines = [each._engine for each in Counter(games).elements()]
    trainer = _core.Trainer(engines, recipe_of(games, deals, seed), seed, deals)

    with _disk.naming_the_file("write", path):
        _disk.check_writable(path)
    partial = f"{os.fsdecode(path)}.partial"
    if os.path.exists(partial):
        try:
            trainer.resume(read_file(partial))
        except (OptionError, ParseError) as error:
            raise type(error)(f"Delete {shown(partial)} to start anew. {error}") from None
    steps = _steps(trainer, deals, partial)
    if progress:
        steps = with_progress_bar(steps, "Training", trainer.done, deals)
    for _ in steps:
        pass
    result = trainer.result()
    _write(path, result)
    with contextlib.suppress(FileNotFoundError):
        os.remove(partial)
    return Weights._from_bytes(result)


def recipe_of(games: list[Game], deals: int, seed: int) -> str:
    mix = " + ".join(f"{count} * [{game!r}]" for game, count in Counter(games).items())
    return f"rl.train({mix}, path, deals={deals}, seed={seed}) in cardcore {_core.VERSION}"


def _steps(trainer: _core.Trainer, deals: int, partial: str) -> Generator[range]:
    """Trains, and gives each stretch of deals. The work is saved at times, and on Ctrl-C."""
    saved = None
    try:
        while (done := trainer.done) < deals:
            trainer.run_to(done + _DEALS_PER_CALL)
            if saved is None or time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                _write(partial, trainer.checkpoint())
                saved = time.monotonic()
            yield range(done, trainer.done)
    except KeyboardInterrupt:
        _write(partial, trainer.checkpoint())
        raise


def _write(path: str | os.PathLike[str], data: bytes) -> None:
    with _disk.naming_the_file("write", path):
        _disk.write_atomically(path, [data])
