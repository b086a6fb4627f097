"""Checks that a game written in Python keeps the promises that bots and views rely on."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Iterator, Sequence
from typing import Any

from cardcore import _catalog, _core
from cardcore._core import Move, State, View
from cardcore._errors import IllegalMove, OptionError, RulesError, shown
from cardcore._game import Game
from cardcore._public import public
from cardcore._rules import Rules
from cardcore._saving import from_json
from cardcore.bots import Heuristic

# Each check of a position replays its whole deal, so only some positions are checked.
_POSITIONS_PER_DEAL = 8
_SAMPLES = 3
_SENSIBLE_SHARE = 0.9

_OUTSIDE = (
    "The same call gave another result the second time, so some state is kept outside the table. "
    "Keep all that changes on the table, and leave chance to table.shuffle."
)


@public
def check_rules(
    game: type[Rules] | Game, deals: int = 20, seed: int = 0, *, strict: bool = True
) -> None:
    """Play random deals of your own game, and raise `RulesError` at the first slip in its rules.

    A class is checked with each number of players. To check other options, pass a `Game`.
    Unless `strict`, play may give away things about hidden cards that the rules do not state.
    """
    deals = _core.whole_number(deals, "deals", 1, 10**9)
    seed = _core.whole_number(seed, "seed", 0, 2**63)
    info = game._info if isinstance(game, Game) else _catalog.find(game)
    if info._class is None:
        raise OptionError(f"check_rules takes a Rules class or a Game of one, not {shown(game)}.")
    seats = info._class.seats
    for each in [game] if isinstance(game, Game) else [Game(game, players=n) for n in seats]:
        for number in range(seed, seed + deals):
            _check_deal(each, number, strict, is_sensible=(number - seed) % 2 == 1)


def _check_deal(game: Game, seed: int, strict: bool, is_sensible: bool) -> None:
    rng = random.Random(seed)
    state = game.deal(seed)
    trace: list[tuple[Move, Any]] = []
    with _located(state, seed, trace):
        while not state.is_over:
            move = rng.choice(state.legal_moves())
            # Some moves, such as a knock, come only from sensible play. That takes views, which
            # replay moves, so it waits until a first deal has shown that replaying is safe.
            if is_sensible and rng.random() < _SENSIBLE_SHARE:
                move = Heuristic(seed=len(trace)).choose(state.view(state.turn))
            trace.append((move, _facts(state)))
            try:
                state.play(move)
            except IllegalMove:
                raise RulesError(_OUTSIDE) from None
        if state.ending == "move limit":
            raise RulesError(
                f"The deal never ends: random play made {len(trace):,} moves, and the rules did "
                "not call table.end()."
            )
    last = _facts(state)
    state = game.deal(seed)
    with _located(state, seed, trace):
        for move, facts in trace:
            _check_repeats(state, facts, move)
        _check_repeats(state, last, None)
    state = game.deal(seed)
    checked = {0, *rng.sample(range(len(trace)), min(len(trace), _POSITIONS_PER_DEAL))}
    with _located(state, seed, trace):
        for made, (move, _) in enumerate(trace):
            _check_legal_moves(state, rng)
            if made in checked:
                _check_samples(state, rng, strict)
            state.play(move)
        _check_samples(state, rng, strict)


def _facts(state: State) -> tuple[Any, ...]:
    return state.turn, state.phase, state.legal_moves(), state.zones, state.scores, state.payoffs


def _check_repeats(state: State, facts: tuple[Any, ...], move: Move | None) -> None:
    """The deal must go as it went before, though a copy now makes each move first."""
    try:
        is_same = _facts(state) == facts
        if is_same and move is not None:
            state.copy().play(move)
            state.play(move)
    except Exception:
        # The first run made this very move with no fault.
        is_same = False
    if not is_same:
        raise RulesError(_OUTSIDE)


def _check_legal_moves(state: State, rng: random.Random) -> None:
    view, legal = state.view(state.turn), state.legal_moves()
    for other in (view, view.sample(rng.getrandbits(32))):
        if changed := set(legal) ^ set(other.legal_moves()):
            raise RulesError(
                f"The legal moves depend on a hidden card: {min(map(str, changed))} is legal in "
                f"only one of two deals that seat {state.turn} cannot tell apart."
            )
    Heuristic(seed=0).choose(view)


def _check_samples(state: State, rng: random.Random, strict: bool) -> None:
    for view in map(state.view, range(state.game.players)):
        ours = _public_facts(view)
        for _ in range(_SAMPLES):
            seed = rng.getrandbits(32)
            if strict and (number := view._misfit(seed)) is not None:
                raise RulesError(_misfit(state, view, number))
            saved = view.sample(seed).to_json()
            replayed = from_json(saved, rules=state.game.info._class, expect=State).view(view.seat)
            theirs = _public_facts(replayed)
            for name in ours.keys() | theirs.keys():
                if ours.get(name) != theirs.get(name):
                    raise RulesError(
                        f"A sample breaks the history: table.{name} is {ours.get(name)!r}, but "
                        f"would be {theirs.get(name)!r} in a deal that looks the same to seat "
                        f"{view.seat}. It is public, so it must not depend on a hidden card or on "
                        "a move made under table.is_secret."
                    )


def _public_facts(view: View) -> dict[str, Any]:
    return view.to_dict()["data"] | {"phase": view.phase, "trump": view.trump}


def _misfit(state: State, view: View, number: int) -> str:
    what = "start"
    if number:
        seat, move = state.history[number - 1]
        what = f"move {number}, {str(move)!r} by seat {seat},"
    return (
        f"A sample breaks the history: {what} goes differently or is illegal in a deal that fits "
        f"the cards that seat {view.seat} has seen. So it gives away something about hidden cards. "
        "Say what with table.show, table.lacks or face_up=True, and bots will know it too. If they "
        "cannot say it, as with 'holds some card of this rank', check with strict=False."
    )


@contextlib.contextmanager
def _located(state: State, seed: int, trace: Sequence[tuple[Move, Any]]) -> Iterator[None]:
    """Adds to a slip the way to reproduce it."""
    try:
        yield
    except RulesError as error:
        moves = [str(move) for _, move in state.history]
        after = f"the moves {moves}" if len(moves) <= 60 else f"{len(moves):,} moves"
        coming = "".join(f", with {str(move)!r} next" for move, _ in trace[len(moves) :][:1])
        where = f"In {state.game!r}.deal({seed}), after {after}{coming}."
        raise RulesError(f"{error}\n{where}") from error
