"""Durak: cover each attack or take it; the last one holding cards is the fool."""

from dataclasses import replace

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import Option, Resolved, choice, deals, number, players, switch
from cardcore._core import State
from cardcore._scoring.scorer import Losses, Standing

# By the option next_lead: how many seats to the left of the fool the first attacker sits.
_ATTACKER = {"teach": -1, "from_under": 1, "fool": 0}


def _usual_deck(options: Resolved) -> int:
    dealt = options["players"] * options["hand"]
    return 52 if options["players"] > 6 or dealt > 36 + 2 * options["jokers"] else 36


class Durak(Losses):
    """Where the fool sits also decides who attacks first."""

    def after(self, standing: Standing, deal: State) -> Standing:
        following = super().after(standing, deal)
        if following.dealer is None or not any(deal.scores):
            return following
        first = (following.dealer + _ATTACKER[self.options["next_lead"]]) % len(self.seats)
        return replace(following, first=first)


INFO = GameInfo(
    GameId("durak"),
    "Durak",
    _order=10,
    _mechanics="durak",
    _weights=lambda options: "two_players" if options["players"] == 2 else "more_players",
    _options=(
        players(2, 8, default=2),
        number("hand", "Cards dealt to each, and drawn up to.", 6, 1, 27),
        switch("jokers", "Two jokers are added. Each covers any card of its colour.", False),
        Option(
            "deck",
            "Cards in the deck, jokers aside. It is 52 above six players, or if 36 are too few.",
            36,
            (36, 52, 24),
            _default_given=_usual_deck,
        ),
        switch("transfer", "The defender may pass the attack on with a card of its rank.", False),
        switch("show_trump", "He may do so by showing the trump of that rank.", False),
        switch("first_transfer", "The first bout may be transferred too.", True),
        switch("spades_only", "Spades are covered only by spades.", False),
        switch("teams", "Alternate seats are partners; for four or six players.", False),
        choice("throw_ranks", "Which ranks may be thrown in.", "auto", "table", "lead"),
        choice("throwers", "Who may throw in.", "all", "neighbours", "attacker", "none"),
        switch("race", "Any attacker who has not passed may throw in at once.", False),
        switch("throw_after_take", "Cards may be added after the defender takes.", True),
        Option("cap", "The most attack cards in a bout.", 6, (None,), range(1, 2**31)),
        choice("first_cap", "The cap until the first discard.", None, 5),
        choice("opener", "Who attacks first.", "lowest_trump", "eldest"),
        switch("ace_trump", "An ace may be the turned card.", False),
        switch("draws", "A deal may be drawn; if not, the last defender is the fool.", True),
        switch("redeal", "Deal again if a hand has five of a suit.", False),
    ),
    _match_options=(
        deals(10),
        choice("next_lead", "Who attacks first after a fool.", "teach", "from_under", "fool"),
    ),
    _scorer=Durak,
    _words={
        "en": GameWords(
            conditions={"spades_only True": "only spades cover spades"},
            results={"lost": "{who} [is|are] the fool.", "lost many": "{who} are the fools."},
            moves={
                "throw in": ("Throw in {card}", "{who} [throws|throw] in {card}."),
                "done": ("Pass", "{who} [passes|pass]."),
                "transfer": ("Transfer with {card}", "{who} [transfers|transfer] with {card}."),
                "show": (
                    "Show {card} to transfer",
                    "{who} [transfers|transfer] by showing {card}.",
                ),
            },
            phases={"throw": "throwing in"},
            terms={"room": "room for attacks"},
        ),
        "ru": GameWords(
            "Дурак",
            conditions={"spades_only True": "пики пиками"},
            results={
                "lost": "{who} [остаётся|остаётесь] в дураках.",
                "lost many": "{who} [остаются|остаётесь] в дураках.",
            },
            moves={
                "throw in": ("Подкинуть {card}", "{who} [подкидывает|подкидываете] {card}."),
                "done": ("Бито", "{who} [говорит|говорите]: «Бито»."),
                "transfer": (
                    "Перевести картой {card}",
                    "{who} [переводит|переводите] картой {card}.",
                ),
                "show": (
                    "Перевести, показав {card}",
                    "{who} [переводит|переводите], показав {card}.",
                ),
            },
            typed={"transfer": "перевод", "show": "показать", "done": "бито"},
            phases={"throw": "подкидывание"},
            terms={"room": "можно добавить"},
        ),
    },
)
