"""The levels and `Expert`, in positions where a club player knows the answer."""

import pytest

import cardcore as cc
from cardcore import bots

LEVELS = range(1, 5)


def choices(make, view, seeds=20):
    return {str(make(seed).choose(view)) for seed in range(seeds)}


@pytest.mark.parametrize("level", LEVELS)
def test_a_low_card_is_covered_with_the_next_one(level):
    hands = ["7C 9D JD QH 6S 9S", "8C 6D 7H TH KS AS"]
    rest = [card for card in cc.game("durak").deck if str(card) not in " ".join(hands)]
    rest.sort(key=lambda card: card.suit == "S")
    state = cc.game("durak").deal(hands=hands, stock=rest, first=0)
    state.play("7C")
    state.run([None, None])
    assert choices(lambda seed: bots.level(level, seed), state.view(1)) == {"8C/7C"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("options", [{}, {"transfer": True}, {"players": 4}], ids=str)
def test_high_trumps_are_not_wasted_while_the_stock_is_long(level, options):
    chances = {"cover": 0, "give": 0}
    wasted = dict(chances)
    for seed in range(400):
        state = cc.game("durak", **options).deal(seed)
        bot = bots.level(level, seed)
        while len(state.stock) >= 8:
            legal = [move for move in state.legal_moves() if move.card]
            high = [it for it in legal if it.card.suit == state.trump and it.card.rank >= 12]
            plain = {it.target for it in legal if it.card.suit != state.trump}
            kind = "give" if state.phase == "take" else "cover"
            if kind == "cover":
                high = [it for it in high if it.kind == "cover" and it.target in plain]
            state.play(move := bot.choose(state.view(state.turn)))
            chances[kind] += bool(high)
            wasted[kind] += move in high
    assert all(chances.values())
    assert all(wasted[kind] <= 0.03 * chances[kind] for kind in chances), (wasted, chances)


@pytest.mark.parametrize("level", [3, 4])
@pytest.mark.parametrize("seed", range(12))
def test_no_trump_is_thrown_in_early_and_no_ace_is_given_away(level, seed):
    bot = bots.level(level, seed)
    state = cc.game("durak").deal(seed)
    while len(state.stock) > 8:
        can_pass = state.game.move("pass") in state.legal_moves()
        state.play(move := bot.choose(state.view(state.turn)))
        assert not (can_pass and move.card and move.card.suit == state.trump)
    hands = ["9H 8C 7D", "AS 7S TD", "KH QH 8H", "7H 9C KD"]
    state = cc.game("goat").deal(hands=hands, trump="C", first=0)
    state.play("9H")
    assert str(bot.choose(state.view(1))) == "7S"


@pytest.mark.parametrize("level", [3, 4])
def test_a_high_card_is_not_spent_where_a_low_one_would_do(level):
    hands = ["AD 9C 7H", "TD KD 8D", "KH QH 8H", "7S 9S KS"]
    state = cc.game("goat").deal(hands=hands, trump="H", first=0)
    state.play("AD")
    assert choices(lambda seed: bots.level(level, seed), state.view(1)) == {"8D"}
    for seed in range(7000, 7100):
        state = cc.game("durak").deal(seed)
        assert bots.level(level, seed).choose(state.view(state.turn)).card.rank != cc.Rank.ACE


def test_expert_expects_the_others_to_have_passed_with_a_purpose():
    """So its values are the same whether they pass before it or after."""
    state = cc.game("hearts").deal(3)
    expert, seat = bots.Expert(20_000, seed=1), state.turn
    for _ in range(2):
        state.play(expert.choose(state.view(seat)), seat)
    first = expert.analyse(state.view(seat)).moves[0]
    for other in 3 * sorted(set(range(4)) - {seat}):
        state.play(state.legal_moves(other)[0], other)
    last = {it.move: it.value for it in expert.analyse(state.view(seat)).moves}
    assert last[first.move] == pytest.approx(first.value, abs=0.4)


@pytest.mark.parametrize(
    ("name", "deals"),
    [("durak", 1000), ("hearts", 1000), ("joker", 2000), ("goat", 4000), ("spades", 600)],
)
def test_each_quick_level_beats_the_one_below(name, deals):
    for level in (2, 3, 4):
        result = cc.arena(cc.game(name), bots.level(level), bots.level(level - 1), deals, seed=1)
        assert result.interval[0] > 0, (level, result)


@pytest.mark.parametrize("name", ["durak", "hearts", "bulk"])
@pytest.mark.parametrize("level", LEVELS)
def test_a_level_analyses_every_move_and_puts_its_own_first(name, level):
    state = cc.game(name).deal(3)
    view, bot = state.view(state.turn), bots.level(level, seed=1)
    analysis = bot.analyse(view)
    assert analysis.best == bot.choose(view)
    assert sorted(entry.move.id for entry in analysis.moves) == [it.id for it in view.legal_moves()]
    assert analysis.simulations > 0


@pytest.mark.parametrize("expert", [bots.Expert(seed=1), bots.Expert(1, seed=1)], ids=repr)
@pytest.mark.parametrize("seed", [999, *range(8)])
def test_expert_keeps_a_won_durak_endgame_whatever_its_count(expert, seed):
    state = cc.game("durak").deal(seed)
    while not state.is_over and (state.stock or len(state.legal_moves()) == 1):
        state.play(bots.Heuristic(1).choose(state.view(state.turn)))
    value = cc.solve(state).value
    seat = state.turn or 0
    state.run(expert)
    assert state.payoffs[seat] == value


def test_expert_stops_a_moon_at_the_cost_of_a_trick():
    hands = [
        "AC KC QC JC AS KS QS JS AH KH QH 5H AD",
        "2C 3C 4C 2S 3S 4S 3H 4H 2D 3D 4D 5D 6D",
        "5C 6C 7C 5S 6S 7S 9H JH 7D 8D 9D TD JD",
        "8C 9C TC 8S 9S TS 2H 6H 7H 8H TH QD KD",
    ]
    state = cc.game("hearts", passing="none").deal(hands=hands)
    played = (
        "2C 5C 8C AC KC 3C 6C 9C QC 4C 7C TC AS 2S 5S 8S KS 3S 6S 9S "
        "QS 4S 7S TS AH 3H 9H 6H KH 4H JH 7H QH 2D 7D 8H 5H 3D 8D"
    )
    state.play_all(played.split())
    assert choices(lambda seed: bots.Expert(1000, seed=seed), state.view(3), 5) == {"TH"}


def test_the_rules_of_thumb_make_no_bid_that_is_sure_to_fail():
    game = cc.game("joker", cards=3, points={"over": 0, "under": 0, "nil": 10})
    hands = ["2C 3C 4C", "5C 6C 7C", "8C 9C TC", "AS QH 9D"]
    named = f"{' '.join(hands)} BJ RJ"
    stock = [card for card in game.deck if str(card) not in named]
    state = game.deal(hands=hands, stock=stock, trump="S")
    state.play_all(["bid 1", "bid 1", "bid 0"])
    assert str(bots.Heuristic().choose(state.view(3))) == "bid 2"


@pytest.mark.parametrize("seed", range(12))
def test_expert_solves_the_ending_of_two_players_who_know_every_card(seed):
    game = cc.trick_game("Two-handed whist", players=2, deck=24, hand=12, trumps="S")
    state = game.deal(seed)
    while len(state.hands[state.turn]) > 7:
        state.play(bots.Random(seed).choose(state.view(state.turn)))
    seat, value = state.turn, cc.solve(state).value
    state.run(bots.Expert(1, seed=1))
    assert state.payoffs[seat] == value


def test_expert_reads_a_bid():
    """Partner's bid says whether he holds the top trumps, and so whether a nil is safe."""
    hands = [
        "AS KS QS JS TS AH KH QH AD KD AC KC QC",
        "9S 8S 7S JH TH 9H QD JD TD JC TC 9C 8C",
        "2S 3S 4S 2H 3H 4H 2D 3D 4D 5D 2C 3C 4C",
        "6S 5S 8H 7H 6H 5H 9D 8D 7D 6D 7C 6C 5C",
    ]
    values = []
    for partners_bid in (1, 5):
        state = cc.game("spades").deal(hands=hands)
        state.play_all([f"bid {partners_bid}", "bid 2"])
        analysis = bots.Expert(400, seed=1).analyse(state.view(2), among=["bid 0"])
        values.append(analysis.moves[0].value)
    # With uniform worlds, a partner who bid five would often be set.
    assert values[1] > values[0] > 0
