"""`cardcore solve`: double-dummy tables and par for bridge boards, and a review of their play."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardcore._cli.bridge_sources import boards_of, is_link, is_saved_game
from cardcore._cli.flags import Commands, add_json_flag
from cardcore._cli.output import Screen, print_json
from cardcore._disk import check_writable, naming_the_file, write_atomically
from cardcore._errors import OptionError

if TYPE_CHECKING:
    from cardcore.bridge import Board, TrickTable
    from cardcore.bridge._post_mortem import Study


def add_commands(commands: Commands, _arguments: Sequence[str]) -> None:
    parser = commands.add_parser("solve", help="double-dummy tables and par for bridge boards")
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="PBN, LIN, a Handviewer link or a saved game")
    add("--play", action="store_true", help="go over each auction, result and play, and sum up")
    add("--write", action="store_true", help="add the results to FILE, changing nothing else")
    add("--output", metavar="OTHER", help="write boards and results as .pbn, .lin or .html")
    add("--encoding", help="of FILE, such as cp1250 (default: detect it)")
    add("--skip-bad", action="store_true", help="pass over boards that cannot be true")
    add("--threads", type=int, help="default: all cores")
    add_json_flag(parser)
    parser.set_defaults(run=_solve)


def _solve(given: argparse.Namespace) -> None:
    from cardcore import bridge
    from cardcore.bridge._files.results import add_results
    from cardcore.bridge._post_mortem import Study, par_of, with_conditions

    errors = "skip" if given.skip_bad else "raise"
    boards = [board for file in given.files for board in boards_of(file, errors, given.encoding)]
    # Before the solving, which may take hours.
    copies = _copies(given)
    deals = list(dict.fromkeys(b.deal for b in boards if b.deal and b.deal.is_complete))
    found = bridge.dd_tables(deals, given.threads, progress=sys.stderr.isatty())
    tables: dict[object, TrickTable] = dict(zip(deals, found, strict=True))

    def add(board: Board) -> None:
        if table := tables.get(board.deal):
            add_results(board, table, par_of(board, table))

    studies = []
    for board in boards:
        table = tables.get(board.deal)
        play = bridge.analyse_play(board) if table and given.play and board.play else None
        known = with_conditions(board) if given.play else board
        studies.append(Study(known, table, par_of(board, table), play))
    written = {path: _with_results(file, given.encoding, add) for path, file in copies.items()}
    if _is_page(given.output):
        written[given.output] = _page(given, studies, tables).encode(errors="replace")
    elif given.output and given.output not in copies:
        for board in boards:
            add(board)
        bridge.write(boards, given.output)
    for path, data in written.items():
        with naming_the_file("write", path):
            write_atomically(path, [data])
    _print(given, studies)


def _is_page(path: str | None) -> bool:
    return Path(path or "").suffix.lower() in (".html", ".htm")


def _copies(given: argparse.Namespace) -> dict[str, str]:
    """Each file that gets a FILE's own bytes with the results, and that FILE. It checks that all
    can be written."""
    from cardcore.bridge._files import format_named
    from cardcore.bridge._files.results import check_takes_results

    copies = {file: file for file in given.files if given.write}
    if output := given.output:
        there = filter(os.path.exists, given.files if os.path.exists(output) else ())
        is_source = any(os.path.samefile(file, output) for file in there)
        ending = os.path.splitext(output)[1][1:]
        named = "html" if _is_page(output) else is_source or format_named(ending)
        if is_source and (len(given.files) > 1 or named == "html"):
            raise OptionError(f"{output} is being read. Give --output another name.")
        if is_source or (len(given.files) == 1 and _format(given.files[0], given) == named):
            copies[output] = given.files[0]
    for file in copies.values():
        check_takes_results(_format(file, given))
    for path in filter(None, (*copies, output)):
        with naming_the_file("write", path):
            check_writable(path)
    return copies


def _format(file: str, given: argparse.Namespace) -> str:
    from cardcore.bridge._files.decoding import chunks_of
    from cardcore.bridge._files.formats import detect_format

    if is_link(file):
        return "links"
    # A pipe cannot be read again.
    if not os.path.isfile(file):
        return "pipe"
    if is_saved_game(file):
        return "saved"
    with naming_the_file("read", file), open(file, "rb") as opened:
        return detect_format(chunks_of(opened, given.encoding))[0]


def _with_results(file: str, encoding: str | None, add: Callable[[Board], None]) -> bytes:
    """It is read afresh, so that what was edited during the solving is not lost."""
    from cardcore.bridge._files.results import with_results

    with naming_the_file("read", file), open(file, "rb") as opened:
        return with_results(opened.read(), encoding, add)


def _page(given: argparse.Namespace, studies: list[Study], tables: dict[object, TrickTable]) -> str:
    from cardcore.pictures import _hand_records, _print, _reports
    from cardcore.pictures._captions import Captions

    title = Path(given.output).stem
    if given.play:
        return _print.document(title, _reports.of_session(studies, title))
    boards = [study.board for study in studies]
    return _print.document(title, _hand_records.draw(boards, Captions("en", None), tables))


def _print(given: argparse.Namespace, studies: list[Study]) -> None:
    from cardcore.bridge._post_mortem import by_player

    if given.json:
        print_json(list(map(_as_data, studies)))
    elif given.play:
        players = by_player(studies)
        Screen().show("\n\n".join(map(str, [*studies, *[players] * bool(players.rows)])))
    else:
        for board, table, par, _ in studies:
            parts = [board, table or "Not every hand is known.", par and f"Par: {par}"]
            print(*filter(None, parts), sep="\n", end="\n\n")


def _as_data(study: Study) -> dict[str, Any]:
    board, table, par, play = study
    return {
        "board": board.tags.get("Board"),
        "deal": board.deal and str(board.deal),
        "table": table and table.to_dict(),
        "par": par and {"score": par.score, "contracts": list(map(str, par.contracts))},
        "trace": play and play.trace,
        "players": board.players,
        "result": board._outcome() or None,
        "score": board.score,
        "imps": study.imps,
    }
