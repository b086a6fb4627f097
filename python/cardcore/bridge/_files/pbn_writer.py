"""PBN 2.1's export format."""

import operator
import re
from collections.abc import Iterable, Iterator, Sequence

from cardcore import _core
from cardcore._errors import OptionError, shown
from cardcore.bridge._board import Board
from cardcore.bridge._files.as_read import recall
from cardcore.bridge._files.pbn_reader import CONTINUED, HEADER, UNALERTED
from cardcore.bridge._files.pbn_sections import ALERT, is_a_table
from cardcore.bridge._files.record import MANDATORY, OWN_TAGS, Anchor, canonical_tag, export_order
from cardcore.bridge._hands import PLACES
from cardcore.bridge._terms import Call, Seat, Strain

# In bytes, without the two that end it.
_MAX_LINE_LENGTH = 253
_MAX_NOTES = 32

_CONTROLS = re.compile("\r\n|[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_PLAIN_CELL = re.compile(r'"(?:\\.|[^"\\])*"|(?:(?!["\[\]{};%])[!-~])+')
_WIDTH = re.compile(r"\\(\d{1,2})([LR]?)\s*$")


class Writer:
    def __init__(self) -> None:
        self.header = "".join(f"{line}\r\n" for line in HEADER)

    def add(self, board: Board, count: int) -> str:
        return self.finish() + "".join(f"{line}\r\n" for line in (*_lines(board, count), ""))

    def finish(self) -> str:
        header, self.header = self.header, ""
        return header


def flattened(text: object) -> str:
    return _CONTROLS.sub(" ", str(text)).strip()


def own_tags(board: Board) -> dict[str, str]:
    """The board's fields as tags. Other programs take "" for no dealer, and ? for no contract."""
    if board.leader and board.play and not (board.deal and board.deal.size < 13):
        raise OptionError(f"{board.declarer} declares, so {board.leader} cannot lead.")
    unplayed = "" if board.passed_out else "?"
    first = board.dealer or Seat.NORTH
    hands = (board.deal[first._plus(n)] if board.deal else None for n in range(4))
    return {
        "Dealer": board.dealer or "",
        "Vulnerable": board.vulnerable or "",
        "Deal": f"{first}:" + " ".join(str(hand or "-") for hand in hands),
        "Declarer": board.declarer or unplayed,
        "Contract": "Pass" if board.passed_out else board.contract or board.trumps or "?",
        "Result": unplayed if board.tricks is None else "^" * board.is_adjusted + str(board.tricks),
    }


def other_tags(board: Board) -> dict[str, str]:
    for name in (*board.tags, *board.tables):
        if not isinstance(name, str) or not re.fullmatch(r"\w+", name) or name.title() in OWN_TAGS:
            raise OptionError(f"{shown(name)} cannot be the name of a tag.")
    return dict.fromkeys(board.tables, "") | {name: str(it) for name, it in board.tags.items()}


def anchored_comments(
    board: Board, as_read: list[tuple[str, Anchor]] | None
) -> Iterator[tuple[str, Anchor | None]]:
    """Each comment, with the place that it had in its file."""
    anchors: dict[str, list[Anchor]] = {}
    for text, anchor in reversed(as_read or []):
        anchors.setdefault(text, []).append(anchor)
    for text in map(str, board.comments):
        yield text, anchors[text].pop() if anchors.get(text) else None


def _exported(name: str) -> str:
    """A tag's name is ASCII, and starts with a capital."""
    name = name.encode("ascii", "backslashreplace").decode().replace("\\", "_")
    if len(name) > 200:
        raise OptionError(f"{shown(name)} is too long for the name of a tag in PBN.")
    if re.fullmatch("[a-z0-9]{2}", name):
        return f"LIN_{name}"
    name = canonical_tag(name) if name[:4] != "LIN_" else name
    return name[0].upper() + name[1:] if name[0].isalpha() else f"X{name}"


def _lines(board: Board, count: int) -> Iterator[str]:
    given = other_tags(board)
    names = {_exported(name): name for name in given}
    if len(names) < len(given):
        twin = min(given.keys() - names.values())
        raise OptionError(f"In PBN, the tag {twin} would have the name of another.")
    tables = {new: board.tables[name] for new, name in names.items() if board.tables.get(name)}
    if taken := tables.keys() & MANDATORY:
        raise OptionError(f"In PBN, the tag {min(taken)} cannot have rows.")
    tags = dict.fromkeys(MANDATORY, "?") | {"Board": str(count)}
    tags |= {new: given[name] for new, name in names.items()} | own_tags(board)
    ends = recall(board, "ends") or {}
    seats = board._declarer_and_leader()
    if board.auction:
        tags["Auction"] = str(board.dealer)
    is_ending = board.deal and board.deal.size < 13
    if (board.leader and is_ending) or (
        seats and (board.play or is_ending or ends.get("Play") == "+")
    ):
        tags["Play"] = str(board.leader or (seats and seats[1]))
    comments: dict[Anchor, list[str]] = {}
    # Chat from LIN stays out of the auction and the play, where some readers fail on a comment.
    for text, anchor in anchored_comments(board, recall(board, "comments")):
        name, place = anchor or ("Result", 0)
        name = _exported(name) if name in given else name
        anchor = (name, place) if name in tags or not name else ("Result", 0)
        comments.setdefault(anchor, []).append(_comment(text))
    yield from _split(comments.get(("", 0), []))
    moves = _Moves(board, comments)
    sections = {
        name: list(moves.lines(name, ends.get(name)))
        for name in ("Auction", "Play")
        if name in tags
    }
    # Without a +, the tricks so far would be read as the result.
    if moves.goes_on:
        tags["Result"] = ends.get("Result", tags["Result"])
    for name in sorted(tags, key=lambda name: export_order(name, name in tables)):
        yield from _tag(name, tags[name])
        yield from _split(comments.get((name, 0), []))
        if name in sections:
            yield from sections[name]
        else:
            yield from _rows(name, tags[name], tables.get(name, []))


def lines_of(name: str, value: str, rows: list[list[str]]) -> list[str]:
    return [*_tag(name, value), *_rows(name, value, rows)]


def _split(texts: Iterable[str]) -> Iterator[str]:
    return (line for text in texts for line in text.split("\n"))


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _cut(text: str, room: int) -> list[str]:
    """Pieces of at most so many bytes once escaped, which end at a space where they can."""
    pieces: list[str] = []
    start = 0
    while True:
        end = min(start + room, len(text))
        while (excess := _size(_quoted(text[start:end])) - 2 - room) > 0:
            end -= max(1, excess // 4)
        if end == len(text):
            return [*pieces, text[start:]]
        end = text.rfind(" ", start, end) + 1 or end
        pieces.append(text[start:end])
        start = end


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _tag(name: str, value: str) -> list[str]:
    text = flattened(value)
    # A space keeps a name that starts with # from meaning "as before".
    text = " " * text.startswith("#") + text
    first, *rest = map(
        _quoted, _cut(text, _MAX_LINE_LENGTH - max(len(name) + 5, len(CONTINUED) + 2))
    )
    if is_a_table(name):
        # The backslash before a column's width stands alone.
        first = re.sub(r"(?<!\\)\\(\\\d)", r"\1", first)
    return [f"[{name} {first}]", *(CONTINUED + piece for piece in rest)]


def _comment(text: str) -> str:
    lines = [
        _CONTROLS.sub(" ", line.expandtabs()).rstrip()
        for line in text.replace("}", ")").replace("\r", "").split("\n")
    ]
    wrapped = "\n".join(" \n".join(_cut(line, _MAX_LINE_LENGTH - 3)) for line in lines)
    return f"{{\n{wrapped}\n}}" if len(lines) > 1 else f"{{{wrapped}}}"


def _joined(tokens: Iterable[str]) -> Iterator[str]:
    """One line, or more if the tokens do not fit on one."""
    line = ""
    for token in tokens:
        first, *rest = token.split("\n")
        if _size(first) > _MAX_LINE_LENGTH:
            raise OptionError(f"The cell {shown(first)} is too long for a line of PBN.")
        if line and _size(f"{line} {first}") > _MAX_LINE_LENGTH:
            yield line
            line = ""
        *whole, line = f"{line} {first}" if line else first, *rest
        yield from whole
    if line:
        yield line


def _rows(name: str, heading: str, rows: Sequence[Sequence[object]]) -> Iterator[str]:
    columns = heading.split(";") if is_a_table(name) else []
    widths = dict(enumerate(map(_WIDTH.search, columns)))
    for row in rows:
        cells = []
        for column, text in enumerate(map(flattened, row)):
            cell = text if _PLAIN_CELL.fullmatch(text) else _quoted(text)
            if width := widths.get(column):
                cell = (cell.rjust if width[2] == "R" else cell.ljust)(int(width[1]))
            cells.append(cell)
        yield from _joined(cells)


class _Moves:
    """The auction and the play: four moves to a row, and then their notes."""

    def __init__(self, board: Board, comments: dict[Anchor, list[str]]) -> None:
        self.board, self.comments = board, comments
        self.marks = recall(board, "marks") or {}
        self.notes: dict[str, int] = {}
        self.taken = 0
        self.footer: list[str] = []
        self.goes_on = False

    def lines(self, name: str, closer: str | None) -> Iterator[str]:
        # Some readers have one list of notes for both sections, so numbers run on if they can.
        has_room = len(self.notes) + len(self.board.play_notes) <= _MAX_NOTES
        self.taken = len(self.notes) * has_room
        self.notes = {}
        self.footer = []
        cells, is_closed = self.calls(closer) if name == "Auction" else self.cards(closer)
        self.goes_on |= ["+"] in cells
        for at in range(0, len(cells), 4):
            yield from _joined(token for cell in cells[at : at + 4] for token in cell)
        if is_closed:
            yield "*"
        for text, number in self.notes.items():
            yield from _tag("Note", f"{number}:{text}")
        yield from _split(self.footer)

    def annotated(self, move: str, anchor: Anchor, note: str | None, cell: int) -> list[str]:
        tokens = [move]
        if note and (note in self.notes or len(self.notes) < _MAX_NOTES):
            tokens.append(f"={self.notes.setdefault(note, self.taken + len(self.notes) + 1)}=")
        elif note:
            self.footer.append(_comment(f"Note on {anchor[0]} {cell + 1}: {flattened(note)}"))
        tokens += [f"${glyph}" for glyph in self.marks.get(anchor, [])]
        return tokens + self.comments.get(anchor, [])

    def calls(self, closer: str | None) -> tuple[list[list[str]], bool]:
        """The cells, and whether a * follows them."""
        board = self.board
        numbered = list(enumerate(self.board.auction, 1))
        quiet = [str(n) for n, call in numbered if call.note and not call.alert]
        self.footer += [
            UNALERTED + " ".join(quiet[at : at + 50]) for at in range(0, len(quiet), 50)
        ]
        cells = [
            self.annotated(
                "Pass" if call == "pass" else str(call), ("Auction", n), _note_on(call), n - 1
            )
            for n, call in numbered
        ]
        if board._auction_is_over():
            return cells, False
        is_closed = closer == "*" or bool(board.contract or board.passed_out or board.tricks)
        return cells if is_closed else [*cells, ["+"]], is_closed

    def cards(self, closer: str | None) -> tuple[list[list[str]], bool]:
        board, play = self.board, self.board.play
        strain = board._strain or Strain.NO_TRUMP
        seats = _core.seats_of_play(operator.index(strain), [PLACES[c] for c in play])
        is_whole = len(play) == 4 * (board.deal.size if board.deal else 13)
        goes_on = board.tricks is None and closer != "*" and not is_whole
        cells = [["-"]] * (-(-(len(play) + goes_on) // 4) * 4)
        for place, (card, seat) in enumerate(zip(play, seats, strict=True)):
            note = board.play_notes.get(place)
            cell = place // 4 * 4 + seat
            cells[cell] = self.annotated(str(card)[::-1], ("Play", place + 1), note, cell)
        if goes_on:
            turn = (seats[-1] + 1) % 4 if play else 0
            if play and len(play) % 4 == 0:
                powers = [
                    (c.suit == strain.value, c.suit == play[-4].suit, PLACES[c]) for c in play[-4:]
                ]
                turn = seats[powers.index(max(powers)) - 4]
            cells[len(play) // 4 * 4 + turn] = ["+"]
        return cells, not goes_on and len(play) < 52


def _note_on(call: Call) -> str | None:
    """Readers take the word Alert off the start of a note, so one that has it gets it again."""
    if not call.note:
        return ALERT if call.alert else None
    is_named = call.note.partition(":")[0].strip().lower() == ALERT.lower()
    return f"{ALERT}: {call.note}" if is_named else call.note
