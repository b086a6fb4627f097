"""DDS, through endplay, in cardcore's terms. The tests and the benchmarks both use it."""

from endplay import _dds, dds, types

import cardcore as cc
from cardcore import bridge

_dds.SetMaxThreads(1)


def table(deal):
    theirs = dds.calc_dd_table(types.Deal(str(deal)))
    keys = [(seat, strain) for seat in "NESW" for strain in "CDHSN"]
    return bridge.TrickTable(
        {(a, b): theirs[types.Denom.find(b), types.Player.find(a)] for a, b in keys}
    ), theirs


def position(deal, strain, leader, played=()):
    theirs = types.Deal(str(deal), types.Player.find(str(leader)), types.Denom.find(str(strain)))
    for card in played:
        theirs.play(str(card)[::-1])
    return theirs


def solve(*where):
    solved = dds.solve_board(position(*where))
    return {cc.Card(card.rank.abbr + card.suit.name[0]): tricks for card, tricks in solved}


def best(*where):
    """The tricks of the side on lead, with no more work than that needs."""
    return next(iter(dds.solve_board(position(*where), dds.solve.SolveMode.OptimalOne)))[1]


def par_score(theirs, dealer, vulnerable):
    names = {"None": "none", "NS": "ns", "EW": "ew", "All": "both"}
    return dds.par(theirs, types.Vul[names[vulnerable]], types.Player.find(str(dealer))).score
