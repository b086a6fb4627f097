"""Contract bridge: hands, scoring, files and duplicate events.

The deal itself is `cardcore.game("bridge")`, and a rubber is `cardcore.match("bridge")`.
"""

from cardcore.bridge._board import Board
from cardcore.bridge._event import Event, Placing, Ranking, Result, Traveller
from cardcore.bridge._files import ParseWarning, dumps, parse, read, stream, write
from cardcore.bridge._hands import Deal, Hand
from cardcore.bridge._movements import Movement, Sitting, howell, individual, mitchell, teams
from cardcore.bridge._rubber import Entry, Rubber
from cardcore.bridge._scoring import cross_imps, imps, matchpoints, score
from cardcore.bridge._terms import Call, Contract, Seat, Strain, Vulnerability

__all__ = [
    "Board",
    "Call",
    "Contract",
    "Deal",
    "Entry",
    "Event",
    "Hand",
    "Movement",
    "ParseWarning",
    "Placing",
    "Ranking",
    "Result",
    "Rubber",
    "Seat",
    "Sitting",
    "Strain",
    "Traveller",
    "Vulnerability",
    "cross_imps",
    "dumps",
    "howell",
    "imps",
    "individual",
    "matchpoints",
    "mitchell",
    "parse",
    "read",
    "score",
    "stream",
    "teams",
    "write",
]

# Tracebacks and pickles then use the public names, which last, and not the private modules'.
for _name in __all__:
    globals()[_name].__module__ = __name__
