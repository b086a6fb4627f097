"""The fixed yardstick for Durak bots. Figures are compared across releases, so it never changes."""


class PlainPlayer:
    """Leads the lowest plain card, throws in every plain card allowed, covers as cheaply as
    possible, and takes only when it has no cover."""

    def choose(self, view):
        legal, trump = view.legal_moves(), view.trump
        word = next((move for move in legal if move.kind in ("take", "pass")), None)
        cards = [move for move in legal if move.kind in ("attack", "cover")]
        if word is not None and word.kind == "pass":
            cards = [move for move in cards if move.card.suit != trump]
        return min(cards, key=lambda move: (move.card.suit == trump, move.card.rank), default=word)
