"""`cardcore solve`: double-dummy tables and par for a file of bridge boards."""

from __future__ import annotations

import argparse
import sys
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardcore._cli.flags import add_json_flag
from cardcore._cli.output import print_json
from cardcore._errors import OptionError

if TYPE_CHECKING:
    from cardcore._cli.flags import Commands
    from cardcore.bridge import Board, Par, TrickTable


def add_commands(commands: Commands, _arguments: Sequence[str]) -> None:
    parser = commands.add_parser("solve", help="double-dummy tables and par for a PBN or LIN file")
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--play", action="store_true", help="also mark the cards that cost tricks")
    parser.add_argument("--write", action="store_true", help="write the results back into FILE")
    parser.add_argument("--output", metavar="OTHER", help="write boards and results to this file")
    parser.add_argument("--threads", type=int, help="default: all cores")
    add_json_flag(parser)
    parser.set_defaults(run=_solve)


def _solve(given: argparse.Namespace) -> None:
    from cardcore import bridge
    from cardcore.bridge._files import format_of

    with warnings.catch_warnings(record=True) as remarks:
        warnings.simplefilter("always")
        boards = bridge.read(given.file)
    for remark in remarks:
        print(f"cardcore: {remark.message}", file=sys.stderr)
    if remarks and given.write:
        raise OptionError("Writing back would lose what was left out. Use --output instead.")
    deals = list(dict.fromkeys(b.deal for b in boards if b.deal and b.deal.is_complete))
    tables = dict(
        zip(
            deals, bridge.dd_tables(deals, given.threads, progress=sys.stderr.isatty()), strict=True
        )
    )
    reports = []
    for board in boards:
        table = tables.get(board.deal) if board.deal else None
        par = play = None
        if table is not None and board.deal:
            # Par depends on both, so it is left out where the file gives neither them nor a number.
            usual = (
                bridge.Board.numbered(board.number or 1)
                if 0 < (board.number or 0) < 10**9
                else board
            )
            dealer, vulnerable = board.dealer or usual.dealer, board.vulnerable or usual.vulnerable
            if board.deal.size == 13 and dealer and vulnerable:
                par = bridge.par(table, dealer, vulnerable)
            play = bridge.analyse_play(board) if given.play and board.play else None
            _add_tags(board, table, par)
        reports.append((board, table, par, play))
    if given.write:
        bridge.write(boards, given.file, format_of(given.file))
    if given.output:
        bridge.write(boards, given.output)
    if given.json:
        print_json([_as_data(*report) for report in reports])
        return
    for board, table, par, play in reports:
        parts = [board, table or "Not every hand is known.", par and f"Par: {par}", play]
        print(*filter(None, parts), sep="\n", end="\n\n")


def _as_data(board: Board, table: TrickTable | None, par: Par | None, play: Any) -> dict[str, Any]:
    return {
        "board": board.tags.get("Board"),
        "deal": board.deal and str(board.deal),
        "table": table and table.to_dict(),
        "par": par and {"score": par.score, "contracts": list(map(str, par.contracts))},
        "trace": play and play.trace,
    }


def _add_tags(board: Board, table: TrickTable, par: Par | None) -> None:
    board.tags["DoubleDummyTricks"] = "".join(f"{tricks:x}" for tricks in table.values())
    board.tags["OptimumResultTable"] = "Declarer;Denomination\\2R;Result\\2R"
    board.tables["OptimumResultTable"] = [[*map(str, key), str(n)] for key, n in table.items()]
    if par:
        board.tags["OptimumScore"] = f"NS {par.score}"
        named = (
            f"{''.join(c.declarers)} {c.contract}{c.contract.result(c.tricks)}"
            for c in par.contracts
        )
        board.tags["ParContract"] = "; ".join(named) or "Pass"
