"""Bridge at the terminal: hands in bridge order, the auction explained, and the rubber's pad."""

import re
from typing import Any

import cardcore as cc
from cardcore import bridge
from cardcore._cli.drawing import aligned
from cardcore._cli.phrases import COMMANDS
from cardcore._cli.play.bridge_phrases import AUCTION_COMMANDS, CONVENTIONS, PHRASES
from cardcore._cli.play.session import Session
from cardcore.bridge._terms import SIDES
from cardcore.schema import ViewDict


class BridgeSession(Session):
    def _said(self, key: str) -> str:
        return PHRASES[self.words.code].get(key, key)

    def _bid(self, text: str) -> str:
        """A call, or a contract with its result, in the language's signs."""
        call, rest = re.findall(r"(\dNT|\d.|.+)(.*)", text)[0]
        return f"{self.words.text(self.deal.game.move(call))}{rest}"

    def _handle_line(self, line: str, seat: int) -> bool:
        if line.lower() in AUCTION_COMMANDS:
            self._show_auction()
            return False
        word, _, rest = line.partition(" ")
        if COMMANDS.get(word.lower()) == "claim":
            return self._claim(rest.strip(), seat)
        has_changed = super()._handle_line(line, seat)
        if COMMANDS.get(line.lower()) == "help":
            self.screen.show(self.phrase["claim help"])
            self.screen.show(self._said("help"))
        return has_changed

    def _claim(self, tricks: str, seat: int) -> bool:
        if tricks not in ("", *map(str, range(14))):
            self.screen.show(self.phrase["claim help"])
            return False
        try:
            self.deal.claim(seat, int(tricks) if tricks else None)
        except cc.IllegalMove as refusal:
            self.screen.show(self.words.reason(refusal, detailed=True))
        return self.deal.is_over

    def _show_table(self, seen: ViewDict, game: cc.Game) -> None:
        """The list of moves follows the zones, so it gets the same order."""
        for cards in (seen["hand"], *(z["cards"] for z in seen["zones"] if z["kind"] != "table")):
            cards[:] = map(str, bridge.Hand(cards)) if len(cards) <= 13 else cards
        super()._show_table(seen, game)

    def _show_auction(self) -> None:
        """A meaning follows from the calls alone, so it tells nothing of a hidden hand."""
        calls = self.deal.view(None).to_dict()["auction"]
        if not calls:
            return self.screen.show(self._said("no calls"))
        options = self.deal.game.options
        meanings = bridge.explain(
            [call["call"] for call in calls],
            calls[0]["seat"],
            vulnerable=options["vulnerable"],
            system=options["system"],
        )
        rows = (
            [f"  {self.names[call['seat']]}", self._bid(meaning.call), self._meant(meaning)]
            for call, meaning in zip(calls, meanings, strict=True)
        )
        self._show([self._said("auction"), *aligned(rows)])

    def _meant(self, meaning: bridge.Meaning) -> str:
        told = meaning.words
        if self.words.code == "ru":
            # A system's own words are English, so only what the figures cannot say is translated.
            told = next((word for sign, word in CONVENTIONS.items() if sign in told), "")
        promises = []
        for term in meaning.promise.split():
            if term[-1] in "SHDC":
                promises.append(term[:-1] + cc.Suit(term[-1]).symbol)
            else:
                promises.append(self._said(term if term == "balanced" else "points").format(term))
        return "; ".join(filter(None, (told, ", ".join(promises), self._said(meaning.force))))

    def _show_result(self) -> None:
        if not isinstance(self.table, cc.Match):
            return super()._show_result()
        if self.table._conceders:
            # The deal in which a match is conceded has no row on the sheet.
            return self.screen.show("")
        # The deal's own score is the duplicate one, which a rubber does not use.
        row = self.table.sheet.rows[-1]
        told = self._said("no contract")
        if row["contract"]:
            contract = bridge.Contract(row["contract"])
            made = self._bid(contract + contract.result(row["tricks"]))
            declarer = self.names["NESW".index(row["declarer"])]
            told = self._said("result").format(made, declarer, row["tricks"])
        self._show(["", told, ""])

    def _show_sheet(self) -> None:
        if not isinstance(self.table, cc.Match):
            return super()._show_sheet()
        sheet: Any = self.table.sheet
        # The sheet goes by player, and in a tour the players change seats.
        names = [self.names[self.seating.index(player)] for player in range(4)]
        for pad, written in zip(sheet.rubbers, sheet.to_dict()["rubbers"], strict=True):
            self.screen.show(self._pad(pad, written["seating"], names))
        if self.table.options["scoring"] == "tour":
            totals = zip(names, self.table.totals, strict=True)
            self.screen.show(", ".join(f"{name}: {total}" for name, total in totals))
        if sheet.winners:
            winners = ", ".join(names[player] for player in sheet.winners)
            self.screen.show(self.phrase["match won by"].format(winners))

    def _pad(self, pad: bridge.Rubber, seating: list[int], names: list[str]) -> str:
        """With people on both sides, or on neither, the columns have the players' names."""
        ours = {seating.index(player) % 2 for player in self.settings.people}
        if len(ours) == 1:
            we = ours.pop()
            headings = {SIDES[we]: self._said("We"), SIDES[1 - we]: self._said("They")}
        else:
            pairs = (", ".join(names[player] for player in seating[at::2]) for at in (0, 1))
            headings = dict(zip(SIDES, pairs, strict=True))
        return pad._drawn(
            headings, lambda it: self._bid(it) if it[0].isdecimal() else self._said(it)
        )
