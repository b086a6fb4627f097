"""Your Trumps: as Bulk, but each seat has a trump suit of its own."""

from cardcore._catalog import GameId, GameInfo, GameWords, checks, payoffs
from cardcore._catalog.options import Option, choice, players
from cardcore._scoring.scorer import Losses, Wins

INFO = GameInfo(
    GameId("your_trumps"),
    "Your Trumps",
    _order=130,
    _mechanics="heap",
    _options=(
        players(2, 4, default=2),
        Option(
            "trumps",
            "A different suit's letter for each seat, or 'choice' to name them in play.",
            "SH",
            ("choice",),
            _default_given=lambda options: "SHDC"[: options["players"]],
            _read=checks.suits,
        ),
        choice("until", "Play until the first is out, or on to a loser.", "first", "last"),
    ),
    _settings=lambda options: {
        "takes_top_only": False,
        "own_trumps": None if options["trumps"] == "choice" else list(options["trumps"]),
        "chooses_trumps": options["trumps"] == "choice",
        "first_out_wins": options["until"] == "first",
    },
    _payoff_bounds=lambda rules: (
        payoffs.one_winner if rules["first_out_wins"] else payoffs.one_loser
    )(rules),
    _scorer=lambda options, engine: (Wins if options["until"] == "first" else Losses)(
        options, engine
    ),
    _words={
        "en": GameWords(
            conditions={
                "trumps": "trumps by seat: {suits}",
                "trumps choice": "each names his trumps",
            },
            moves={"trump": ("Name {suit} as trumps", "{who} [names|name] {suit} as trumps.")},
            phases={"trumps": "naming trumps"},
        ),
        "ru": GameWords(
            "Свои козыри",
            conditions={
                "trumps": "козыри по местам: {suits}",
                "trumps choice": "козыри выбирают сами",
            },
            moves={
                "trump": ("Выбрать козыри: {suit}", "{who} [выбирает|выбираете] козыри: {suit}.")
            },
            typed={"trump": "козырь"},
            phases={"trumps": "выбор козырей"},
            terms={"own_trumps": "свои козыри"},
        ),
    },
)
