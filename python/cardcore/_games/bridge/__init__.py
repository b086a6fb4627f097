"""Contract bridge, as a game. Its tools are in `cardcore.bridge`."""

from collections.abc import Callable
from typing import Any

from cardcore._catalog import GameId, GameInfo, GameWords, checks
from cardcore._catalog.options import Option, Resolved, choice, players, structured
from cardcore._core import Engine
from cardcore._errors import OptionError, ParseError
from cardcore._scoring.scorer import Scorer

# `cardcore.bridge` is slow to import, so each function here imports it when first called.


def _term_reader(kind: str) -> Callable[[str, object], str]:
    """Reads an option's value with the class of `cardcore.bridge` that has this name."""

    def read(name: str, value: object) -> str:
        from cardcore import bridge

        try:
            return str(getattr(bridge, kind)(value))
        except (OptionError, ParseError) as error:
            raise OptionError(f"{name}: {error}") from None

    return read


def _seat_number(name: str, value: object) -> int:
    return "NESW".index(_term_reader("Seat")(name, value))


def _read_names(name: str, value: object) -> list[str]:
    return [checks.text(name, each) for each in checks.exactly(name, value, 4)]


def _read_hands(hands: Any) -> Any:
    """Hands may also be written as in PBN, or given as a dict or a `bridge.Deal`."""
    from cardcore.bridge import Deal, Hand

    if isinstance(hands, list | tuple):
        return [Hand(hand) if isinstance(hand, str) and "." in hand else hand for hand in hands]
    if isinstance(hands, str | dict | Deal):
        hands = Deal(hands)
        hands._known("A deal")
    return hands


def _read_system(name: str, value: object) -> str | dict[str, str]:
    from cardcore.bridge._systems import as_option

    return as_option(value)


def _scorer(options: Resolved, engine: Engine) -> Scorer:
    from cardcore._games.bridge.rubbers import Rubbers

    return Rubbers(options, engine)


def _settings(options: Resolved) -> dict[str, Any]:
    given = [options[name] is not None for name in ("contract", "declarer")]
    if given != [options["start"] == "play"] * 2:
        raise OptionError("start='play', contract and declarer go together.")
    system = options["system"]
    return {
        "systems": [system] * 2 if isinstance(system, str) else list(system.values()),
        "vulnerable_sides": [options["vulnerable"] in (side, "All") for side in ("NS", "EW")],
        "declarer_seat": "NESW".index(options["declarer"] or "N"),
    }


def _payoff_bounds(rules: Resolved) -> tuple[float, float]:
    from cardcore.bridge import score

    contract = rules["contract"] or "7NTXX"
    vulnerable = rules["vulnerable"] != "None"
    most = max(abs(score(contract, tricks, vulnerable)) for tricks in (0, 13))
    return -most, most


INFO = GameInfo(
    GameId("bridge"),
    "Bridge",
    _order=100,
    _mechanics="bridge",
    _options=(
        players(4, 4, default=4),
        Option(
            "vulnerable",
            "None, NS, EW or All.",
            "None",
            ("None", "NS", "EW", "All"),
            _read=_term_reader("Vulnerability"),
        ),
        structured(
            "contract",
            "The contract, such as 4SX, if there is no auction.",
            None,
            _term_reader("Contract"),
        ),
        structured("declarer", "Its declarer: N, E, S or W.", None, _term_reader("Seat")),
        Option(
            "start",
            "Where the deal starts. Giving a contract starts it at the play.",
            "auction",
            ("auction", "play"),
            _default_given=lambda options: "play" if options["contract"] else "auction",
        ),
        Option(
            "system",
            "How the bots bid: a name, a bridge.System, or a dict of one for NS and one for EW.",
            "sayc",
            ("sayc", "weak_nt"),
            _read=_read_system,
        ),
        choice("played_for", "What the bots try to win.", "imps", "matchpoints", "points"),
    ),
    _settings=_settings,
    _match_options=(
        choice(
            "scoring",
            "One rubber, three with changing partners, or four deals.",
            "rubber",
            "tour",
            "chicago",
        ),
        structured("names", "A list of the four players' names.", None, _read_names),
        Option(
            "dealer",
            "The first dealer; None draws for seats.",
            None,
            (None,),
            range(4),
            _read=_seat_number,
        ),
    ),
    _set_by_match=("vulnerable", "contract", "declarer", "start", "played_for"),
    _deal_options=("vulnerable", "contract", "declarer", "start"),
    _read_seat=_seat_number,
    _read_hands=_read_hands,
    _payoff_bounds=_payoff_bounds,
    _scorer=_scorer,
    _words={
        "en": GameWords(
            seats=("North", "East", "South", "West"),
            conditions={
                "vulnerable None": "neither vulnerable",
                "vulnerable NS": "North-South vulnerable",
                "vulnerable EW": "East-West vulnerable",
                "vulnerable All": "both vulnerable",
            },
            moves={
                "bid call": ("{call}", "{who} [bids|bid] {call}."),
                "double": ("Double", "{who} [doubles|double]."),
                "redouble": ("Redouble", "{who} [redoubles|redouble]."),
            },
            phases={"auction": "the auction"},
            terms={"hand_to_play": "to play", "declarer_tricks": "declarer's tricks"},
        ),
        "ru": GameWords(
            "Бридж",
            seats=("Север", "Восток", "Юг", "Запад"),
            conditions={
                "vulnerable None": "все до зоны",
                "vulnerable NS": "Север и Юг в зоне",
                "vulnerable EW": "Восток и Запад в зоне",
                "vulnerable All": "все в зоне",
            },
            moves={
                "bid call": ("{call}", "{who} [заявляет|заявляете] {call}."),
                "double": ("Контра", "{who} [даёт|даёте] контру."),
                "redouble": ("Реконтра", "{who} [даёт|даёте] реконтру."),
            },
            typed={"X": "контра", "XX": "реконтра"},
            phases={"auction": "торговля"},
            terms={
                "auction": "торговля",
                "contract": "контракт",
                "declarer": "разыгрывает",
                "dummy": "болван",
                "hand_to_play": "ходит",
                "declarer_tricks": "взятки разыгрывающего",
                "rubber": "роббер",
                "vulnerable": "в зоне",
                "below": "под чертой",
                "above": "над чертой",
                "None": "никто",
                "All": "все",
                **{"NS": "СЮ", "EW": "ВЗ", "N": "С", "E": "В", "S": "Ю", "W": "З"},
                **{"X": "контра", "XX": "реконтра"},
                # The reasons for the entries on a rubber's pad.
                "overtricks": "лишние взятки",
                "insult": "за контру",
                "slam": "шлем",
                "honours": "онёры",
                "game": "гейм",
                "part score": "частичная запись",
                "unfinished rubber": "незаконченный роббер",
            },
        ),
    },
)
