import itertools
import pickle

import numpy as np
import pytest

import cardcore as cc
from cardcore import bots
from tables import TITLED, snapshot

DURAK, HEARTS = cc.game("durak"), cc.game("hearts")


def position(**changes):
    return DURAK.deal(**{"hands": ["6C 7C", "8D 9S"], "stock": "AH 6S"} | changes)


MISTAKES = {
    "Did you mean 'durak'": lambda: cc.game("durack"),
    "Did you mean 'дурак'": lambda: cc.game("дуррак"),
    "Choose from 'durak'": lambda: cc.game("zzz"),
    "named by text": lambda: cc.game(None),
    "Unknown option 'tranfer' for durak. Did you mean 'transfer'": lambda: cc.game(
        "durak", tranfer=True
    ),
    "transfer must be False or True, not 1": lambda: cc.game("durak", transfer=1),
    "players must be a whole number from 2 to 8, not 9": lambda: cc.game("durak", players=9),
    "not 2.0": lambda: cc.game("durak", players=2.0),
    "players must be 4": lambda: cc.game("hearts", players=3),
    "deck=36 takes 2 to 6 players": lambda: cc.game("durak", players=7, deck=36),
    "hand=8, deck=36 takes 2 to 4": lambda: cc.game("durak", players=5, hand=8, deck=36),
    "too small for hand=27": lambda: cc.game("durak", hand=27),
    "redeal needs a hand of at most 9": lambda: cc.game("durak", hand=17, redeal=True),
    "deck=24 takes 2 to 4 players": lambda: cc.game("durak", players=5, deck=24),
    "teams needs 4 or 6": lambda: cc.game("durak", players=3, teams=True),
    "cap must be": lambda: cc.game("durak", cap=10**5000),
    "max_moves must be": lambda: cc.game("durak", max_moves=0),
    "'left', 'right', 'across' or 'none'": lambda: cc.game("hearts", passing=["left"]),
    "seed must be": lambda: DURAK.deal(seed=-1),
    "not a value of type str": lambda: DURAK.deal(seed="7"),
    "dealer must be a whole number from 0 to 1": lambda: DURAK.deal(dealer=2),
    "Did you mean 'hands'": lambda: DURAK.deal(hand="6C"),
    "needs all 36 cards, not 35: 6C is missing": lambda: DURAK.deal(deck=cc.Deck(36)[1:]),
    "not both": lambda: position(deck=cc.Deck(36)),
    "give hands too": lambda: DURAK.deal(stock="6C"),
    "6C is dealt twice": lambda: position(stock="6C"),
    "2C is not in the deck of 36": lambda: position(stock="2C"),
    "needs 2 hands, not 3": lambda: position(hands=["6C", "7C", "8C"]),
    "hands is a list": lambda: position(hands="6C 7C"),
    "needs trump=": lambda: position(stock=""),
    "trump cannot be H": lambda: position(trump="hearts"),
    "cannot be out while there is a stock": lambda: position(hands=["6C", ""]),
    "two opponents": lambda: position(hands=["6C", ""], stock="", trump="S"),
    "same number of cards": lambda: HEARTS.deal(hands=["2C", "3C", "4C", "5C 6C"]),
    "no stock and no trumps": lambda: HEARTS.deal(hands=["2C", "3C", "4C", "5C"], trump="S"),
    "seat must be": lambda: position().view(2),
    "since must be": lambda: position().view(0).events(since=-1),
    "takes a list of moves": lambda: position().play_all("6C pass"),
    "simulations must be a whole number from 1": lambda: bots.ISMCTS(simulations=0),
    "seconds must be a number above 0": lambda: bots.ISMCTS(seconds=0),
    "not nan": lambda: bots.Expert(seconds=float("nan")),
    "threads must be": lambda: bots.ISMCTS(threads=0),
    "rollout must be": lambda: bots.ISMCTS(rollout="smart"),
    "level must be a whole number from 1 to 5": lambda: bots.level(6),
    "deals must be": lambda: cc.simulate(DURAK, 10**12),
    "Expected a Game": lambda: cc.simulate("durak", 10),
    "2 seats, and there are 3 bots": lambda: cc.simulate(DURAK, 1, [bots.Random()] * 3),
    "Random is a class": lambda: cc.arena(DURAK, bots.Random, bots.Random()),
    "choose.view. method": lambda: cc.arena(DURAK, bots.Random(), None),
    "executor must be": lambda: cc.simulate(DURAK, 1, executor=4),
    "24, 32, 36, 52 or 54": lambda: cc.Deck(40),
    "takes a State": lambda: cc.save("game.json", position()),
    "No file can be named": lambda: cc.load("\ud800"),
    "choose.view. method, not np": lambda: cc.arena(DURAK, np.int64(1), bots.Random()),
    "6 players can have 1 to 9 cards": lambda: cc.game("joker", players=6, cards=10),
    "Unknown key 'maid' in points. Did you mean 'made'": lambda: cc.game(
        "joker", points={"maid": 1}
    ),
    "points needs a dict": lambda: cc.game("joker", points=10),
    "a number for each of the 4 seats": lambda: cc.game("socks", carried=[1, 2]),
    "Each of carried must be": lambda: cc.game("socks", carried=[1, 2, 3, -1]),
    "only one player is left": lambda: cc.game("socks", players=2, carried=[7, 3]),
    "a different one of": lambda: cc.game("kings", titles=["king"] * 4),
    "seat 2 must deal": lambda: cc.game("kings", titles=TITLED).deal(dealer=0),
    "Seat 0 has left": lambda: cc.game("socks", players=3, carried=[7, 0, 0]).deal(
        hands=["6C", "7C", "8C"], trump="S"
    ),
    "this game needs trump=": lambda: cc.game("goat").deal(hands=["7C", "8C", "9C", "TC"]),
    "takes no trump=": lambda: cc.game("joker", players=2, round="no_trump").deal(
        hands=["6C", "7C"], trump="S"
    ),
    "a total for each of the 4 seats": lambda: cc.game("hearts", context={"totals": [1]}),
    "The deal takes 56 cards": lambda: cc.trick_game("X", hand=14),
    "each rank of the deck once": lambda: cc.trick_game("X", order="AKQ"),
    "order: Cannot read 'X'": lambda: cc.trick_game("X", order="AKQX"),
    "top_trumps: 2C is not in the deck": lambda: cc.trick_game("X", deck=32, top_trumps="2C"),
    "'2' is no rank or card of the deck": lambda: cc.trick_game("X", deck=32, points={"2": 1}),
    "teams needs 4, 6 or 8": lambda: cc.trick_game("X", players=3, teams=True),
    "title needs one line": lambda: cc.trick_game(None),
    "Unknown option 'tagret' for a match of hearts": lambda: cc.match("hearts", tagret=50),
    "sets 'cards' for each deal by itself": lambda: cc.match("joker", cards=3),
    "sets 'round' for each deal by itself": lambda: cc.match(cc.game("joker", round="dark")),
    "given twice, in two spellings": lambda: cc.trick_game("X", points={"10": 1, "T": 2}),
    "trumps must be 'none', 'turned'": lambda: cc.trick_game("X", trumps="red"),
    "The next part takes 16 cards": lambda: cc.game("goat").deal(
        hands=["7C", "8C", "9C", "TC"], stock="AS", trump="S"
    ),
    "a different suit for each of the 2 seats": lambda: cc.game("your_trumps", trumps="♠S"),
    "trumps needs suits": lambda: cc.game("your_trumps", trumps="SX"),
    "so it has no stock": lambda: cc.game("bulk", players=2, form="open").deal(
        hands=["6C", "7C"], stock="8C"
    ),
    "4 players can have 1 to 13 cards": lambda: cc.match("joker", schedule=[1, 14]),
    "Each deal of schedule": lambda: cc.match("joker", schedule=[(3, "light")]),
    "schedule needs a list": lambda: cc.match("joker", schedule=[]),
    "dealer must be from 0 to 3": lambda: cc.match("goat", dealer=4),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_is_an_option_error_that_names_its_cause(cause):
    with pytest.raises(cc.OptionError, match=cause) as error:
        MISTAKES[cause]()
    assert isinstance(error.value, ValueError)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (-5, "unknown_move"),
        (9999, "unknown_move"),
        (10**100, "unknown_move"),
        ("8D", "not_held"),
        ("AH", "not_held"),
        ("", "unreadable"),
        ("6C 7C", "unreadable"),
        ("\ud800", "unreadable"),
        (None, "unreadable"),
        (True, "unreadable"),
        (0.0, "unreadable"),
    ],
    ids=ascii,
)
def test_a_refused_move_changes_nothing_and_names_no_hidden_card(move, reason):
    state = position(first=0)
    before = snapshot(state)
    with pytest.raises(cc.IllegalMove) as error:
        state.play(move)
    assert error.value.reason == pickle.loads(pickle.dumps(error.value)).reason == reason
    assert isinstance(error.value, cc.ParseError) == (reason == "unreadable")
    assert str(error.value) == state.why_not(move)
    assert not any(card in str(error.value) for card in ("8D", "9S", "AH"))
    assert snapshot(state) == before


def test_play_all_is_all_or_nothing():
    state = position(first=0)
    with pytest.raises(cc.IllegalMove, match="Move 3 is refused") as error:
        state.play_all(["6C", "pass", "8D/6C"])
    assert (error.value.reason, state.history) == ("does_not_cover", [])


def test_a_seat_that_the_table_lacks_may_not_move():
    with pytest.raises(cc.IllegalMove) as error:
        position(first=0).play("6C", seat=-1)
    assert error.value.reason == "no_such_seat"


def test_endless_input_is_refused():
    for call in (cc.cards, lambda moves: position(first=0).play_all(moves)):
        with pytest.raises(cc.CardcoreError):
            call(itertools.repeat("6C"))
    with pytest.raises(cc.OptionError):
        position(hands=itertools.repeat(""))


def test_a_move_of_another_game_goes_by_its_text():
    state = position(first=0)
    state.play(HEARTS.move("6C"))
    assert state.history == [(0, DURAK.move("6C"))]


def test_numpy_numbers_are_numbers():
    game = cc.game("durak", players=np.int64(3), transfer=np.True_)
    assert game == cc.game("Дурак", players=3, transfer=True)
    state = game.deal(seed=np.uint64(2**63))
    state.play(np.int32(state.legal_moves()[0].id), seat=np.int8(state.turn))
    assert len(state.history) == 1


def test_a_game_is_an_immutable_value():
    game = cc.game("durak", players=3)
    game.options["players"] = 4
    assert game.players == 3
    assert {game, pickle.loads(pickle.dumps(game))} == {cc.game("durak", players=3, cap=6)}
    assert repr(game) == "game('durak', players=3)"
    with pytest.raises(AttributeError):
        game.players = 4


def test_a_newcomers_slips_are_explained():
    state = cc.game("hearts").deal(seed=1)
    absent = next(number for number in range(13) if state.why_not(number, 0))
    assert "not its place in legal_moves()" in state.why_not(absent, 0)
    with pytest.raises(cc.IllegalMove, match="with no seat= the move is seat 0's"):
        state.play(state.hands[2][0])
    with pytest.raises(cc.OptionError, match=r"deal\(seed=7\)"):
        cc.game("hearts", seed=1)


def test_play_takes_an_entry_of_a_views_dict():
    state = cc.game("bridge").deal(seed=1)
    entry = next(it for it in state.view(state.turn).to_dict()["legal_moves"] if it["text"] == "2C")
    state.play(entry)
    assert state.history[0].move.kind == "bid"


def test_a_bare_joker_is_the_one_that_can_be_played():
    game = cc.game("durak", jokers=True)
    for typed in ("джокер", "Joker", "джокером/7ч"):
        state = game.deal(hands=["7H 8S", "BJ RJ 6C"], trump="S", first=0)
        state.play_all(["7H", "pass", typed])
        assert str(state.history[-1].move) == "RJ/7H"
    state = game.deal(hands=["BJ RJ 6C", "7H 8S"], trump="S", first=0)
    assert state.why_not("джокер") == "That could mean BJ or RJ."
    state = cc.game("joker", players=2, cards=2).deal(hands=["BJ RJ", "7H 8S"], trump="S", first=0)
    state.play_all(["bid 2", "bid 1", "джокер"])
