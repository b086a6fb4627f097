"""The text under PBN's tags: auctions, plays and tables, and the notes on them."""

from __future__ import annotations

import re

from cardcore._errors import CardcoreError, shown
from cardcore.bridge._files.record import Record, Remark, card_place
from cardcore.bridge._terms import Seat, plain_call

ALERT = "Alert"

_TOKEN = re.compile(r"=\d{1,9}=|\$\d+|\^\w|[!?]+|-+|[*+]|[^\s=$^!?*+,-]+|[=$^]")
_CELL = re.compile(r'"(?:\\.|[^"\\])*"|\S+')
_STATISTICS = re.compile(r"(?i)\s*(generated|produced|initial random|time needed|frequency)\b")
_IRREGULAR = {
    "I": "an insufficient bid",
    "S": "a call out of turn",
    "R": "a revoke",
    "L": "a lead out of turn",
}


class Sections:
    def __init__(self, record: Record) -> None:
        self.record = record
        # Notes are numbered afresh in the auction and the play.
        self.section = "Auction"
        self.notes: dict[tuple[str, int], str] = {}
        self.references: list[tuple[str, int, int]] = []
        self.is_closed = False

    @staticmethod
    def is_statistics(text: str) -> bool:
        """Whether a line is one that a dealing program prints after its boards."""
        return bool(_STATISTICS.match(text))

    def add_note(self, value: str, line: int) -> None:
        number, colon, text = value.partition(":")
        if colon and number.strip().isdecimal() and len(number) < 10:
            self.notes.setdefault((self.section, int(number)), text.strip())
        else:
            self.record.remarks.append(
                Remark(f"The note {shown(value)} has no number, and is left out.", line)
            )

    def read(self, name: str, pieces: list[tuple[str, int, bool]]) -> None:
        if name in ("Auction", "Play"):
            self.section, self.is_closed = name, False
        for place, (text, line, after_blank) in enumerate(pieces):
            if name in ("Auction", "Play"):
                fits = self.read_moves(text, line, after_blank)
            else:
                fits = self.read_row(name, text, after_blank)
            if not fits and text.strip() != "}":
                lines = f"{len(pieces) - place} lines of text, from {shown(text.strip())}, are"
                what = lines if len(pieces) > place + 1 else f"The text {shown(text.strip())} is"
                if name in ("Auction", "Play") or not _is_a_move(text):
                    self.record.remarks.append(Remark(f"{what} not PBN, and left out.", line))
                else:
                    self.record.refuse(
                        f"{shown(text.strip())} is under no Auction or Play tag.", line
                    )
                return

    def read_row(self, name: str, text: str, after_blank: bool) -> bool:
        if not name.lower().endswith("table") or name == "Table":
            return False
        cells = _CELL.findall(text) if '"' in text else text.split()
        rows, width = self.record.tables.setdefault(name, []), self.record.tags[name].count(";") + 1
        if self.is_statistics(text):
            return False
        if after_blank and len(cells) != width:
            return False
        if rows and len(rows[-1]) < width:
            cells = rows.pop() + cells
        rows += (
            [cells]
            if len(cells) <= width
            else [cells[at : at + width] for at in range(0, len(cells), width)]
        )
        return True

    def read_moves(self, text: str, line: int, after_blank: bool) -> bool:
        if self.is_statistics(text) or text.strip() == "}":
            return False
        if after_blank and not _is_a_move(text) and text.strip()[0] not in "-*+=!?$^":
            return False
        record, is_auction = self.record, self.section == "Auction"
        for token in _TOKEN.findall(text):
            last = len(record.calls if is_auction else record.cards) - 1
            if token[0] in "=$!?" and last >= 0 and token not in "=$":
                self.annotate(token, last)
            elif token in "*+":
                self.is_closed = True
                if token == "+" and not is_auction:
                    self.is_closed = False
                    record.add_card(None, line)
            elif token[0] == "^":
                irregularity = _IRREGULAR.get(token[1:].upper(), "an irregularity")
                record.refuse(f"{token} marks {irregularity}, which cannot be replayed.", line)
            elif token[0] == "-":
                self.skip(line)
            elif self.is_closed:
                record.refuse(
                    f"{shown(token)} comes after the end of the {self.section.lower()}.", line
                )
            elif not is_auction:
                record.add_card(token, line)
            elif token.upper() == "AP":
                record.all_pass = self.is_closed = True
            else:
                record.add_call(token, line)
        return True

    def skip(self, line: int) -> None:
        record = self.record
        if self.section == "Play":
            record.add_card(None, line)
        elif record.calls:
            self.is_closed = True
        else:
            # The columns begin before the dealer's.
            try:
                record.tags["Auction"] = Seat(record.tags["Auction"]).left
            except CardcoreError as error:
                record.refuse(error, line)

    def annotate(self, token: str, place: int) -> None:
        if token[0] == "=":
            self.references.append((self.section, place, int(token[1:-1])))
        elif token in ("!", "$1") and self.section == "Auction":
            self.record.alert(place)

    def finish(self) -> None:
        for section, place, number in dict.fromkeys(self.references):
            other = "Play" if section == "Auction" else "Auction"
            text = self.notes.get((section, number), self.notes.get((other, number)))
            if section == "Play":
                if text:
                    self.record.card_notes[place] = text
                continue
            word, _, explanation = (ALERT if text is None else text).partition(":")
            if word.lower() == ALERT.lower():
                self.record.alert(place)
                text = explanation.strip()
            earlier = self.record.calls[place].note
            self.record.explain(
                place, f"{earlier}; {text}" if earlier and text else earlier or text
            )


def _is_a_move(text: str) -> bool:
    """Whether a line is nothing but calls, or cards, and the marks on them."""
    words = [token for token in _TOKEN.findall(text) if token[0] not in "=$!?*+^-"]
    return bool(words) and all(
        plain_call(w[:40]) or w.upper() == "AP" or card_place(w[:20]) is not None for w in words
    )
