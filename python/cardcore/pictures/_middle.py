"""What lies between the seats. A view's keys, and never its game's name, say how to lay it out."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

from cardcore.pictures._canvas import CHALK, FAINT, GOLD, Canvas, Shown, fitted
from cardcore.pictures._captions import Captions
from cardcore.pictures._faces import PAPER, suit_colour
from cardcore.pictures._scene import Scene


@dataclass
class Middle:
    canvas: Canvas
    scene: Scene
    captions: Captions
    names: list[str]
    nearest: int
    scale: float = 1
    side_scale: ClassVar[float] = 0.86
    auction_rows: ClassVar[int] = 7
    # How far above the middle an auction starts.
    auction_rise: ClassVar[int] = 104

    def draw_play(self, x: float, y: float, room: float) -> None:
        facts, zones = self.scene.facts, self.scene.zones
        place = zones.get("table") or zones.get("centre")
        if place is None:
            return
        name, scale = place["name"], self.scale
        if "table" in zones and "centre" in zones:
            self._draw_pile("centre", x - 70 * scale, y - 8, scale)
            x, y, room = x + 70 * scale, y - 8, 130 * scale
        self.canvas.slot(name, x, y, scale, marked=False)
        if facts.get("bout"):
            self._draw_bout(facts["bout"], x, y, room)
        elif facts.get("trick"):
            self.draw_trick(facts["trick"], x, y, 0.86 * scale, name)
        elif facts.get("tricks") and not place["count"]:
            self.draw_trick(facts["tricks"][-1]["plays"], x, y, 0.86 * scale, "", dim=True)
        elif facts.get("contest"):
            # The cards being compared lie over those that a tie has left.
            left_over = set(place["cards"]) - {play["card"] for play in facts["contest"]}
            self.canvas.pile([Shown(None, name)] * len(left_over), x, y, 0.6 * scale)
            self.draw_trick(facts["contest"], x, y, 0.86 * scale, name)
        elif facts.get("auction"):
            self._draw_auction(facts["auction"], x, y, min(room / 4, 104))
        elif place["count"]:
            cards = facts.get("heap") or place["cards"][:: -1 if place["ordered"] else 1]
            gap = 34 if "heap" in facts or place["ordered"] else 108
            capture = facts.get("capture")
            aside = [*capture["taken"], capture["card"]] if capture else []
            row = [Shown(card, name) for card in cards if card not in aside]
            row += [Shown(card, name, dim=True) for card in aside]
            self.draw_row(row, x, y, room, gap)
        elif swept := self.scene.swept_from(name):
            # Otherwise the card that won them would never be seen.
            self.draw_row([Shown(card, dim=True) for card in swept], x, y, room, 50)

    def draw_row(self, cards: list[Shown], x: float, y: float, room: float, gap: float) -> None:
        self.canvas.fan(cards, x, y, room, 0.92, gap)

    def draw_turned(self, shown: Shown, x: float, y: float) -> None:
        """The card that shows trumps lies across, under the stock."""
        self.canvas.card(shown, x + 56, y, self.side_scale, 90)

    def draw_stock(self, x: float, y: float) -> None:
        turned = self.scene.zones.get("turned")
        if turned and turned["count"]:
            for shown in self.scene.spread(turned):
                self.draw_turned(shown, x, y)
        self.draw_side_pile("stock", x, y)

    def draw_side_pile(self, name: str, x: float, y: float) -> None:
        if self.scene.zones.get(name, {}).get("count"):
            self._draw_pile(name, x, y, self.side_scale)
        else:
            self.canvas.slot(name, x, y, self.side_scale, marked=False)

    def draw_last_trick(self, x: float, y: float) -> None:
        """Until the next lead, it is still in the middle."""
        facts = self.scene.facts
        if facts.get("tricks") and facts.get("trick"):
            self.draw_trick(facts["tricks"][-1]["plays"], x, y, 0.48, "")
            self.canvas.text(self.captions("last trick"), x, y + 78, 13, FAINT)

    def _draw_pile(self, name: str, x: float, y: float, scale: float) -> None:
        zone = self.scene.zones[name]
        self.canvas.slot(name, x, y, scale)
        self.canvas.counted_pile(self.scene.squared(zone), x, y, scale)
        self.canvas.lines([self.captions(zone["kind"])], x, y + 70 * scale + 16, 13, 136 * scale)

    def _towards(self, seat: int) -> tuple[float, float]:
        """How far a card lies from the middle, on its player's side."""
        players = len(self.names)
        angle = 2 * math.pi * (seat - self.nearest) / players
        return -math.sin(angle) * (112 if players <= 4 else 190), math.cos(angle) * 62

    def draw_trick(
        self, plays: list[Any], x: float, y: float, scale: float, zone: str, dim: bool = False
    ) -> None:
        # From the top down, so that no card hides another's corner.
        for play in sorted(plays, key=lambda play: round(self._towards(play["seat"])[1])):
            across, down = self._towards(play["seat"])
            shown = Shown(play["card"], zone, dim)
            self.canvas.card(shown, x + across * scale, y + down * scale, scale)

    def bout_grid(self, attacks: int, room: float) -> tuple[int, float]:
        """The number of rows, and the cards' scale."""
        rows = 1 if attacks <= 6 else 2 if attacks <= 18 else 3
        return rows, min(1, room / (math.ceil(attacks / rows) * 146), 1.4 / rows)

    def _draw_bout(self, bout: list[Any], x: float, y: float, room: float) -> None:
        rows, scale = self.bout_grid(len(bout), room)
        each = math.ceil(len(bout) / rows)
        # A small face has its rank and suit along the top, so the cover lies lower.
        drop = 26 if self.canvas.is_portrait else 11
        for place, entry in enumerate(bout):
            row, column = divmod(place, each)
            across = x + (column - (each - 1) / 2) * 146 * scale
            down = y + (row - (rows - 1) / 2) * (150 + 2 * drop) * scale
            attack, cover = Shown(entry["card"], "table"), Shown(entry["cover"], "table")
            self.canvas.card(attack, across - 11 * scale, down - drop * scale, scale, -3)
            if cover.card:
                self.canvas.card(cover, across + 13 * scale, down + drop * scale, scale, 5)

    def _draw_auction(self, auction: list[Any], x: float, y: float, pitch: float) -> None:
        """The dealer has the first column. A long auction shows its last rounds."""
        y -= self.auction_rise
        columns = [x + (column - 1.5) * pitch for column in range(4)]
        for column, across in enumerate(columns):
            name = self.names[(auction[0]["seat"] + column) % 4]
            self.canvas.text(fitted(name, 14, pitch - 4), across, y, 14, GOLD, bold=True)
        skipped = max(0, math.ceil(len(auction) / 4) - self.auction_rows) * 4
        for place, entry in enumerate(auction[skipped:]):
            across, down = columns[place % 4], y + 28 + place // 4 * 29
            call = entry["call"]
            text = self.captions.call(call)
            if call == "pass":
                self.canvas.text(text, across, down, 16, CHALK)
            else:
                self.canvas.box(across - 30, down - 12.5, 60, 25, PAPER, 5)
                self.canvas.text(text, across, down, 17, suit_colour(call[-1]), bold=True)
