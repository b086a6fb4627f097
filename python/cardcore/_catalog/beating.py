"""Games of bouts, in which an attack must be covered or taken."""

from cardcore._catalog.info import GameInfo
from cardcore._catalog.options import Option, choice, deals, players, switch

DURAK = GameInfo(
    "durak",
    "Durak",
    ("дурак",),
    "durak",
    (
        players(2, 8, default=2),
        Option(
            "deck",
            "Cards in the deck. Seven or eight players get 52; 24 is for up to four.",
            36,
            (36, 52, 24),
            _default_given=lambda options: 52 if options["players"] > 6 else 36,
        ),
        switch("transfer", "The defender may pass the attack on with a card of its rank.", False),
        switch("show_trump", "He may do so by showing the trump of that rank.", False),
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
)

FLOCKED = GameInfo(
    "flocked",
    "Flocked",
    ("слетелись",),
    "volley",
    (
        players(2, 4, default=4),
        choice("flock", "Whether cards of the led rank must be added.", "must", "may"),
    ),
    lambda options: {
        "deck": 36 if options["players"] == 4 else 32,
        "hand": 9,
        "draws": False,
        "uncoverable": "",
    },
    _match_options=(deals(10),),
)

KING = GameInfo(
    "king",
    "King",
    ("король",),
    "volley",
    (players(2, 6, default=4),),
    lambda _: {"deck": 36, "hand": 6, "draws": True, "uncoverable": "QS"},
    _match_options=(deals(10),),
)
