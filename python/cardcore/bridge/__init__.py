"""Contract bridge: hands, scoring, files, duplicate events, the solver, dealing and bidding.

The deal itself is `cardcore.game("bridge")`, and a rubber is `cardcore.match("bridge")`.
"""

from cardcore.bridge._bidding import Meaning, explain, worlds
from cardcore.bridge._board import Board
from cardcore.bridge._constraints import Constraint
from cardcore.bridge._dealing import deals
from cardcore.bridge._event import Event
from cardcore.bridge._files import ParseWarning, dumps, parse, read, stream, write
from cardcore.bridge._files.travellers import read_travellers
from cardcore.bridge._hands import Deal, Hand
from cardcore.bridge._movements import Movement, Sitting, howell, individual, mitchell, teams
from cardcore.bridge._rubber import Entry, Rubber
from cardcore.bridge._scoring import butler, cross_imps, imps, matchpoints, score
from cardcore.bridge._solver import (
    Mistake,
    Par,
    ParContract,
    PlayAnalysis,
    TrickTable,
    analyse_play,
    dd_table,
    dd_tables,
    par,
    solve,
    tricks,
)
from cardcore.bridge._standings import Placing, Ranking, Result, Traveller
from cardcore.bridge._systems import System
from cardcore.bridge._terms import Call, Contract, Seat, Strain, Vulnerability

__all__ = [
    "Board",
    "Call",
    "Constraint",
    "Contract",
    "Deal",
    "Entry",
    "Event",
    "Hand",
    "Meaning",
    "Mistake",
    "Movement",
    "Par",
    "ParContract",
    "ParseWarning",
    "Placing",
    "PlayAnalysis",
    "Ranking",
    "Result",
    "Rubber",
    "Seat",
    "Sitting",
    "Strain",
    "System",
    "Traveller",
    "TrickTable",
    "Vulnerability",
    "analyse_play",
    "butler",
    "cross_imps",
    "dd_table",
    "dd_tables",
    "deals",
    "dumps",
    "explain",
    "howell",
    "imps",
    "individual",
    "matchpoints",
    "mitchell",
    "par",
    "parse",
    "read",
    "read_travellers",
    "score",
    "solve",
    "stream",
    "teams",
    "tricks",
    "worlds",
    "write",
]

# Tracebacks and pickles then use the public names, which last, and not the private modules'.
for _name in __all__:
    globals()[_name].__module__ = __name__
