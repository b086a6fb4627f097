"""How well the bridge bots do. `python benches/bridge_strength.py [bidding] [leads] [play]`."""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import cardcore as cc
import figures
from cardcore import bots, bridge
from figures import mean_and_interval


def holding(hand, calls, **options):
    """The view of the seat that is next to call, which holds this hand."""
    seat = len(calls.split()) % 4
    (deal,) = bridge.deals(seed=1, **{bridge.Seat(seat).name.lower(): hand})
    state = cc.game("bridge", **options).deal(hands=deal, dealer="N")
    state.play_all(calls.split())
    return state.view(seat)


def bid(board, bot, silent="", system="sayc"):
    """The board after the bot's auction, in which the `silent` seats only pass."""
    game = cc.game("bridge", vulnerable=board.vulnerable, system=system)
    state = game.deal(hands=board.deal, dealer=board.dealer)
    while state.phase == "auction":
        state.play("pass" if "NESW"[state.turn] in silent else bot.choose(state.view(state.turn)))
    return bridge.Board.from_state(state)


def boards(seeds):
    return [bridge.Board.numbered(seed + 1, bridge.Deal.random(seed)) for seed in seeds]


def auctions(dealt, system="sayc"):
    """Each board after self-play, with the meanings of its calls."""
    done = (bid(board, bots.Heuristic(), system=system) for board in dealt)
    return [
        (b, bridge.explain(b.auction, b.dealer, vulnerable=b.vulnerable, system=system))
        for b in done
    ]


def kept_promises(bid):
    return [board.deal[call.seat] in call for board, said in bid for call in said]


def strong_stops(bid):
    """Where a side with 26 points was opposed, whether it stopped below game and did not double."""
    stops = []
    for board, said in bid:
        for side in ("NS", "EW"):
            is_opposed = any(it.seat.side != side and str(it.call) != "pass" for it in said)
            if is_opposed and sum(board.deal[seat].hcp for seat in side) >= 26:
                contract, is_ours = board.contract, board.declarer.side == side
                has_game = bridge.score(contract, contract.tricks) >= 400
                stops.append(not has_game if is_ours else not contract.endswith("X"))
    return stops


def games_reached(dealt, least, most):
    """With silent opponents, on each deal whose points for North-South are within the range."""
    chosen = [b for b in dealt if least <= b.deal["N"].hcp + b.deal["S"].hcp <= most]
    contracts = [bid(board, bots.Heuristic(), silent="EW").contract for board in chosen]
    return [bool(c) and bridge.score(c, c.tricks) >= 400 for c in contracts]


def note_share(title, outcomes):
    figures.note("bridge", title, f"{np.mean(outcomes):.2%} of {len(outcomes):,}")


def bidding(_pool):
    dealt = boards(range(20_000))
    bid = auctions(dealt)
    for title, outcomes in [
        ("Calls that hold what they promise", kept_promises(bid)),
        (
            "Auctions in which a force is passed out",
            ["forcing" in said[-4].force for _, said in bid],
        ),
        ("A side with 26 points, opposed, stops below game and does not double", strong_stops(bid)),
        ("Game is reached with 27 points or more, unopposed", games_reached(dealt, 27, 40)),
        ("Game is reached with 20 points or fewer, unopposed", games_reached(dealt, 0, 20)),
    ]:
        note_share(title, outcomes)


def agreed_lead(holding, has_trumps):
    """The manual's table, for a holding such as "KQT86"."""
    order = "AKQJT98765432"

    def heads(cards, gap=1):
        return len(cards) > 1 and order.index(cards[1]) - order.index(cards[0]) <= gap

    is_top = holding[0] in "AKQJT" and heads(holding)
    is_top &= has_trumps or len(holding) < 4 or heads(holding[1:], 2)
    if len(holding) < 3 or is_top or (has_trumps and holding[0] == "A"):
        return holding[0]
    for place in (1,) if has_trumps else (1, 2):
        if holding[place] in "KQJT" and heads(holding[place:]):
            return holding[place]
    if len(holding) == 3:
        return holding[2 if has_trumps or holding[0] in "AKQJT" else 0]
    return holding[3]


def leads(_pool):
    kept = []
    for board in boards(range(520)):
        if (state := bid(board, bots.Heuristic()).state()).is_over or len(kept) == 500:
            continue
        view = state.view(state.turn)
        card = bots.Expert(1, seed=1).choose(view).card
        ranks = sorted((it.rank for it in view.hand if it.suit == card.suit), reverse=True)
        kept.append(str(card.rank) == agreed_lead("".join(map(str, ranks)), bool(view.trump)))
    note_share("Opening leads that are the agreed card of their suit", kept)


def tricks_lost(seed):
    """In the contract that scores most, with no auction to go by, against double-dummy defence."""
    deal = bridge.Deal.random(seed)
    table = bridge.dd_table(deal, threads=1)
    makes = [(f"{n - 6}{strain}", seat, n) for (seat, strain), n in table.items() if n > 6]
    if not makes:
        return None
    contract, declarer, best = max(makes, key=lambda made: bridge.score(made[0], made[2]))
    state = cc.game("bridge", contract=contract, declarer=declarer).deal(hands=deal)
    expert, played = bots.Expert(seconds=1, seed=seed), []
    while not state.is_over:
        if bridge.Seat(state.turn) is declarer:
            played.append(expert.choose(state.view(state.turn)).card)
        else:
            played.append(next(iter(bridge.solve(deal, contract[1:], declarer.left, played))))
        state.play(played[-1])
    return best - state.view(None).to_dict()["declarer_tricks"]


def play(pool):
    lost = [tricks for tricks in pool.map(tricks_lost, range(100)) if tricks is not None]
    shown = f"{figures.with_interval(*mean_and_interval(np.array(lost)))} in {len(lost)} deals"
    figures.note("bridge", "Tricks that `Expert` loses as declarer, at 1 s a card", shown)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (bidding, leads, play)}
    with ProcessPoolExecutor() as executor:
        for chosen in sys.argv[1:] or parts:
            parts[chosen](executor)
