"""`cardcore score`: the ranking and travellers of a bridge evening."""

from __future__ import annotations

import argparse
import dataclasses
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import cardcore as cc
from cardcore._cli.bridge_sources import is_saved_game, telling_warnings
from cardcore._cli.flags import Commands, add_json_flag
from cardcore._cli.output import Screen, print_error, print_json
from cardcore._disk import check_writable, naming_the_file, write_atomically
from cardcore._errors import OptionError, one_of, shown

if TYPE_CHECKING:
    from cardcore.bridge import Event

_ENDINGS = (".txt", ".html", ".htm", ".csv", ".json")


def add_commands(commands: Commands, _arguments: Sequence[str]) -> None:
    parser = commands.add_parser("score", help="rank a bridge evening from its travellers")
    add = parser.add_argument
    add("file", metavar="FILE", help="travellers in CSV or PBN, or a saved event")
    add("--scoring", choices=("matchpoints", "butler", "imps"), help="default: the file's own")
    add("--names", metavar="CSV", help="with the columns Pair and Names")
    add(
        "--output",
        action="append",
        default=[],
        metavar="OTHER",
        help="also write a .txt, .html or .csv, or save the event as .json; may be repeated",
    )
    add("--encoding", help="of FILE, such as cp1250 (default: detect it)")
    add("--skip-bad", action="store_true", help="pass over lines that cannot be true")
    add_json_flag(parser)
    parser.set_defaults(run=_score)


def _score(given: argparse.Namespace) -> None:
    from cardcore.bridge._event_report import as_text

    for path in given.output:
        _check_output(path, filter(None, (given.file, given.names)))
    event = _read(given)
    texts = {path: _text_for(path, event, Path(given.file).stem) for path in given.output}
    for path, text in texts.items():
        with naming_the_file("write", path):
            write_atomically(path, [text.encode(errors="replace")])
    if given.json:
        print_json(_as_data(event))
    else:
        Screen().show(as_text(event).rstrip())


def _check_output(path: str, sources: Iterable[str]) -> None:
    if Path(path).suffix.lower() not in _ENDINGS:
        raise OptionError(f"The name {shown(path)} must end in {one_of(_ENDINGS)}.")
    with naming_the_file("write", path):
        os.stat(os.path.dirname(path) or ".")
        if check_writable(path) and any(
            os.path.exists(source) and os.path.samefile(path, source) for source in sources
        ):
            raise OptionError(f"{path} is being read. Give --output another name.")


def _read(given: argparse.Namespace) -> Event:
    from cardcore import bridge

    if not is_saved_game(given.file):
        with telling_warnings():
            return bridge.read_travellers(
                given.file,
                scoring=given.scoring,
                names=given.names,
                errors="skip" if given.skip_bad else "raise",
                encoding=given.encoding,
            )
    event = cc.load(given.file)
    if not isinstance(event, bridge.Event):
        raise OptionError(f"{given.file} is a saved game, and not a bridge event.")
    if given.names:
        raise OptionError("A saved event has its own names, so it takes no --names.")
    if missing := event.missing:
        board, table = missing[0]
        print_error(
            f"Results not yet entered: {len(missing)}, from board {board} at table {table}."
        )
    event._scoring = given.scoring or event._scoring
    return event


def _text_for(path: str, event: Event, title: str) -> str:
    from cardcore.bridge._event_report import as_csv, as_text
    from cardcore.pictures import _print, _reports
    from cardcore.pictures._captions import Captions

    match Path(path).suffix.lower():
        case ".txt":
            return as_text(event)
        case ".csv":
            return as_csv(event)
        case ".json":
            return event.to_json() + "\n"
    return _print.document(title, _reports.of_event(event, Captions("en", None), title))


def _as_data(event: Event) -> dict[str, object]:
    lines = [
        {"board": number, "contract": line._outcome() or None}
        | {name: getattr(line, name) for name in ("ns", "ew", "score", "ns_points", "ew_points")}
        for number, traveller in event._travellers().items()
        for line in traveller
    ]
    ranking = list(map(dataclasses.asdict, event.ranking()))
    return {"scoring": event._scoring, "ranking": ranking, "travellers": lines}
