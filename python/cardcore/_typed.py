"""Each game's options, for type checkers and editors. `make pin` writes it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

if TYPE_CHECKING:
    from cardcore._catalog.info import GameId
    from cardcore._game import Game
    from cardcore._match import Match
    from cardcore._rules import Rules

Phase: TypeAlias = Literal[
    "answer",
    "auction",
    "bid",
    "choose",
    "climb",
    "cover",
    "defend",
    "discard",
    "draw",
    "exchange",
    "fan",
    "flip",
    "flock",
    "gather",
    "give",
    "lead",
    "over",
    "pass",
    "pay",
    "pile",
    "place",
    "play",
    "ring",
    "shop",
    "take",
    "throw",
    "tie",
    "tribute",
    "trumps",
]
MoveKind: TypeAlias = Literal[
    "attack",
    "bid",
    "card",
    "centre",
    "column",
    "cover",
    "deal",
    "discard",
    "double",
    "draw",
    "exchange",
    "flip",
    "foundation",
    "give",
    "highest",
    "home",
    "king",
    "low",
    "pair",
    "pass",
    "pay",
    "pig",
    "redouble",
    "resign",
    "shop",
    "show",
    "shuffle",
    "take",
    "transfer",
    "trump",
    "with",
]

if TYPE_CHECKING:

    @overload
    def game(
        name: Literal["durak", "дурак"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        hand: int = ...,
        jokers: bool = ...,
        deck: int = ...,
        transfer: bool = ...,
        show_trump: bool = ...,
        first_transfer: bool = ...,
        spades_only: bool = ...,
        teams: bool = ...,
        throw_ranks: Literal["auto", "table", "lead"] = ...,
        throwers: Literal["all", "neighbours", "attacker", "none"] = ...,
        race: bool = ...,
        throw_after_take: bool = ...,
        cap: int | None = ...,
        first_cap: int | None = ...,
        opener: Literal["lowest_trump", "eldest"] = ...,
        ace_trump: bool = ...,
        draws: bool = ...,
        redeal: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["flocked", "слетелись"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        flock: Literal["must", "may"] = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["king", "король"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["hearts", "червы"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        passing: Literal["left", "right", "across", "none"] = ...,
        moon: Literal["add", "subtract", "off"] = ...,
        queen_breaks_hearts: bool = ...,
        must_break_hearts: bool = ...,
        clean_first_trick: bool = ...,
        jack_of_diamonds: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["spades", "пики"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        teams: bool = ...,
        lead_spades: Literal["broken", "any", "last"] = ...,
        bid_points: Any = ...,
        carried: Any = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["oh_hell", "о чёрт"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        hand: int = ...,
        bids: Literal["hook", "free"] = ...,
        trick_points: int = ...,
        bid_points: Any = ...,
        carried: Any = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["joker", "расписной покер", "джокер"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        cards: int = ...,
        round: Literal["plain", "dark", "no_trump", "misere", "gold"] = ...,
        jokers: Literal["high", "choice"] = ...,
        points: Any = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["goat", "козёл"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        teams: bool = ...,
        halves_apart: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["kings", "короли"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        carried: Any = ...,
        titles: Any = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["socks", "носки"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        carried: Any = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["three_leaves", "три листика"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["bridge", "бридж"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        vulnerable: Any = ...,
        contract: Any = ...,
        declarer: Any = ...,
        start: Literal["auction", "play"] = ...,
        system: Any = ...,
        played_for: Literal["imps", "matchpoints", "points"] = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["millers", "мельники"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        take_clears: bool = ...,
        stall_clears: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["bulk", "навалка"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        form: Literal["closed", "open"] = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["your_trumps", "свои козыри"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        trumps: Any = ...,
        until: Literal["first", "last"] = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["chukhny", "чухны"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        lone_discard: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["gypsy", "цыганка"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["giveaway", "beggar_my_neighbour", "beggar_my_neighbor", "поддавки"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        deck: int = ...,
        decks: int = ...,
        goal: Literal["shed", "collect"] = ...,
        penalties: Any = ...,
        counter: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["drunkard", "пьяница"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        goal: Literal["shed", "collect"] = ...,
        ties: Literal["again", "standing"] = ...,
        low_beats_ace: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["pig", "свинка"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        pig_suit: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["onlookers", "зеваки"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        penalty: bool = ...,
        whole_shop: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["butterfly", "бабочка"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        carried: Any = ...,
        carry: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["eroshki", "ерошки"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        new_hands: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["fofany", "фофаны"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["klondike", "косынка", "solitaire"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        draw: int = ...,
        passes: int | None = ...,
        scoring: Literal["cards", "standard", "vegas"] = ...,
        open: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["spider", "паук"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        suits: int = ...,
        relaxed: bool = ...,
        open: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["double_pyramid", "двойная пирамида"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        decks: int = ...,
        rows: int = ...,
        passes: int = ...,
        goal: Literal["pyramid", "all"] = ...,
        open: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["mahjong", "карточный маджонг", "маджонг"],
        /,
        *,
        context: Any = ...,
        players: int = ...,
        layout: Any = ...,
        match: Literal["rank", "rank_and_colour"] = ...,
        shuffles: int = ...,
        open: bool = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(
        name: Literal["trick_game", "игра на взятки"],
        /,
        *,
        context: Any = ...,
        title: Any = ...,
        players: int = ...,
        deck: int = ...,
        parts: int = ...,
        trumps: Any = ...,
        hand: int = ...,
        follow: Literal["suit", "suit_then_trump", "overtake", "any"] = ...,
        order: Any = ...,
        top_trumps: Any = ...,
        points: Any = ...,
        trick_points: int = ...,
        scoring: Literal["most", "fewest", "winner"] = ...,
        teams: bool = ...,
        must_break: Any = ...,
        breakable: bool = ...,
        bids: Literal["none", "free", "hook"] = ...,
        bid_points: Any = ...,
        carried: Any = ...,
        max_moves: int = ...,
    ) -> Game: ...
    @overload
    def game(name: GameId | type[Rules], /, **options: Any) -> Game: ...
    def game(name: Any, /, **options: Any) -> Game:
        """The game with this id, alias or `Rules` class, and options."""

    @overload
    def match(
        name: Literal["durak", "дурак"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        hand: int = ...,
        jokers: bool = ...,
        deck: int = ...,
        transfer: bool = ...,
        show_trump: bool = ...,
        first_transfer: bool = ...,
        spades_only: bool = ...,
        teams: bool = ...,
        throw_ranks: Literal["auto", "table", "lead"] = ...,
        throwers: Literal["all", "neighbours", "attacker", "none"] = ...,
        race: bool = ...,
        throw_after_take: bool = ...,
        cap: int | None = ...,
        first_cap: int | None = ...,
        opener: Literal["lowest_trump", "eldest"] = ...,
        ace_trump: bool = ...,
        draws: bool = ...,
        redeal: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
        next_lead: Literal["teach", "from_under", "fool"] = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["flocked", "слетелись"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        flock: Literal["must", "may"] = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["king", "король"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["hearts", "червы"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        moon: Literal["add", "subtract", "off"] = ...,
        queen_breaks_hearts: bool = ...,
        must_break_hearts: bool = ...,
        clean_first_trick: bool = ...,
        jack_of_diamonds: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
        passing: Literal["rotate", "left", "right", "across", "none"] = ...,
        target: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["spades", "пики"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        teams: bool = ...,
        lead_spades: Literal["broken", "any", "last"] = ...,
        bid_points: Any = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
        target: int | None = ...,
        floor: int | None = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["oh_hell", "о чёрт"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        hand: int = ...,
        bids: Literal["hook", "free"] = ...,
        trick_points: int = ...,
        bid_points: Any = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
        schedule: Any = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["joker", "расписной покер", "джокер"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        jokers: Literal["high", "choice"] = ...,
        points: Any = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
        ante: int = ...,
        schedule: Any = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["goat", "козёл"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        teams: bool = ...,
        halves_apart: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["kings", "короли"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
        rounds: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["socks", "носки"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["three_leaves", "три листика"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["bridge", "бридж"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        system: Any = ...,
        max_moves: int = ...,
        dealer: Any = ...,
        deals: int = ...,
        scoring: Literal["rubber", "tour", "chicago"] = ...,
        names: Any = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["millers", "мельники"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        take_clears: bool = ...,
        stall_clears: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["bulk", "навалка"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        form: Literal["closed", "open"] = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["your_trumps", "свои козыри"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        trumps: Any = ...,
        until: Literal["first", "last"] = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["chukhny", "чухны"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        lone_discard: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["gypsy", "цыганка"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["giveaway", "beggar_my_neighbour", "beggar_my_neighbor", "поддавки"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        deck: int = ...,
        decks: int = ...,
        goal: Literal["shed", "collect"] = ...,
        penalties: Any = ...,
        counter: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["drunkard", "пьяница"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        goal: Literal["shed", "collect"] = ...,
        ties: Literal["again", "standing"] = ...,
        low_beats_ace: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["pig", "свинка"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        pig_suit: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["onlookers", "зеваки"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        penalty: bool = ...,
        whole_shop: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["butterfly", "бабочка"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["eroshki", "ерошки"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        new_hands: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["fofany", "фофаны"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["klondike", "косынка", "solitaire"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        draw: int = ...,
        passes: int | None = ...,
        scoring: Literal["cards", "standard", "vegas"] = ...,
        open: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["spider", "паук"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        suits: int = ...,
        relaxed: bool = ...,
        open: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["double_pyramid", "двойная пирамида"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        decks: int = ...,
        rows: int = ...,
        passes: int = ...,
        goal: Literal["pyramid", "all"] = ...,
        open: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["mahjong", "карточный маджонг", "маджонг"],
        /,
        seed: int | None = ...,
        *,
        players: int = ...,
        layout: Any = ...,
        match: Literal["rank", "rank_and_colour"] = ...,
        shuffles: int = ...,
        open: bool = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: Literal["trick_game", "игра на взятки"],
        /,
        seed: int | None = ...,
        *,
        title: Any = ...,
        players: int = ...,
        deck: int = ...,
        parts: int = ...,
        trumps: Any = ...,
        hand: int = ...,
        follow: Literal["suit", "suit_then_trump", "overtake", "any"] = ...,
        order: Any = ...,
        top_trumps: Any = ...,
        points: Any = ...,
        trick_points: int = ...,
        scoring: Literal["most", "fewest", "winner"] = ...,
        teams: bool = ...,
        must_break: Any = ...,
        breakable: bool = ...,
        bids: Literal["none", "free", "hook"] = ...,
        bid_points: Any = ...,
        max_moves: int = ...,
        dealer: int | None = ...,
        target: int | None = ...,
        floor: int | None = ...,
        schedule: Any = ...,
        deals: int = ...,
    ) -> Match: ...
    @overload
    def match(
        name: GameId | type[Rules] | Game, /, seed: int | None = ..., **options: Any
    ) -> Match: ...
    def match(name: Any, /, seed: int | None = ..., **options: Any) -> Match:
        """Start a match, with the game's options and the match's together."""
