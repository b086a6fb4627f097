"""What a picture of a deal may show: a view's dict, read as cards to draw."""

from typing import Any, TypeAlias

from cardcore._core import State, View
from cardcore.pictures._canvas import Shown

Zone: TypeAlias = dict[str, Any]

HELD = ("hand", "dummy", "face down")

# Enough to lay out two decks a card at a time.
_RECENT_EVENTS = 400


class Scene:
    """A seat's view; or, for a state, the zones that each seat sees of its own."""

    def __init__(self, seen: View | State, remember: bool) -> None:
        view = seen if isinstance(seen, View) else seen.view(None)
        self.game = view.game
        self.facts: dict[str, Any] = dict(view.to_dict())
        self.zones: dict[str, Zone] = {zone["name"]: zone for zone in self.facts["zones"]}
        self._view, self._remember = view, remember
        if isinstance(seen, State):
            for seat in range(seen.game.players):
                zones: list[Any] = seen.view(seat).to_dict()["zones"]
                self.zones |= {z["name"]: z for z in zones if z["owner"] == seat and z["visible"]}

    def swept_from(self, zone: str) -> list[str]:
        """What lay in a zone, in order, if the last move both added to it and cleared it."""
        laid: list[str] = []
        swept: list[str] = []
        is_new = False
        for event in self._view.events(since=max(self._view.clock - _RECENT_EVENTS, 0)):
            cards = [str(card) for card in event.cards]
            if event.kind == "move":
                swept = []
                is_new = False
            elif event.target == zone:
                laid = laid + cards
                is_new = True
            elif event.source == zone:
                swept = swept or laid * is_new
                laid = [card for card in laid if card not in cards]
        return swept

    def owned_by(self, seat: int | None) -> list[Zone]:
        return [zone for zone in self.zones.values() if zone["owner"] == seat]

    def spread(self, zone: Zone) -> list[Shown]:
        """A zone's cards, in its own order. Those remembered in a hidden hand come last."""
        name = zone["name"]
        if zone["visible"]:
            is_peek = zone["owner"] is None and not zone["face_up"]
            return [Shown(card, name, is_peek) for card in zone["cards"]]
        known = zone["known"] if self._remember and not zone["ordered"] else []
        backs = [Shown(None, name)] * (zone["count"] - len(known))
        return backs + [Shown(card, name, dim=True) for card in known]

    def squared(self, zone: Zone) -> list[Shown]:
        """A zone as a pile, top first. Cards in no order have no top, so they are turned down."""
        has_top = zone["visible"] and zone["ordered"]
        return self.spread(zone) if has_top else [Shown(None, zone["name"])] * int(zone["count"])
