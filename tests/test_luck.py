"""Games with no choices, and chance after the deal."""

import collections
import csv
import json
import pickle

import pytest
from scipy import stats

import cardcore as cc
from cardcore import bots
from tables import outside_data, positions, reference_of, saved_start, texts

BEGGAR = cc.game("beggar_my_neighbour")


def flipped_out(state):
    while not state.is_over:
        state.play("flip")
    return state


def beggar_deal(first, second):
    """Each hand is written as in the published records: J, Q, K, A, or - for any other card."""
    cards = collections.defaultdict(list)
    for card in texts(BEGGAR.deck):
        cards[card[0] if card[0] in "JQKA" else "-"].append(card)
    return BEGGAR.deal(hands=[[cards[sign].pop() for sign in hand] for hand in (first, second)])


def test_the_record_deals_of_beggar_my_neighbour_take_their_published_lengths():
    with outside_data("beggar_my_neighbour.tsv").open() as file:
        records = list(csv.DictReader(file, delimiter="\t"))
    assert {record["ends"] for record in records} == {"yes", "no"}
    for record in records:
        state = flipped_out(beggar_deal(record["first_hand"], record["second_hand"]))
        assert len(state.history) == int(record["cards"])
        assert state.ending == ("played out" if record["ends"] == "yes" else "cycle")


def test_the_preset_is_giveaway_with_other_defaults():
    assert (
        cc.game(
            "giveaway",
            deck=52,
            decks=1,
            counter=True,
            goal="collect",
            penalties={"j": 1, "Q": 2, "K": 3, "ace": 4},
        )
        == BEGGAR
    )
    assert cc.game("Beggar-my-neighbour", deck=36).options["deck"] == 36
    assert cc.match("beggar_my_neighbour").game == BEGGAR == pickle.loads(pickle.dumps(BEGGAR))


@pytest.mark.parametrize("penalties", [{"X": 1}, {"A": -1}, {"A": 53}, {"A": 1, "a": 2}, [1], None])
def test_a_bad_table_of_penalties_is_refused(penalties):
    with pytest.raises(cc.OptionError, match="penalties"):
        cc.game("giveaway", penalties=penalties)


def test_a_cycle_ends_at_the_first_repeat_and_pays_nothing():
    game = cc.game("drunkard", players=2, goal="collect")
    state = flipped_out(game.deal(hands=["7C 9C", "TC 8C JC"], first=0))
    assert (state.ending, len(state.history), state.payoffs) == ("cycle", 8, [0, 0])
    plain = reference_of(
        game, saved_start(state) | {"moves": [(s, "flip") for s, _ in state.history]}
    )
    assert plain.ending == "cycle"
    assert state.view(0).sample(1).ending == cc.from_json(state.to_json()).ending == "cycle"
    state.undo()
    assert not state.is_over
    assert flipped_out(state.view(None).sample(1)).ending == "cycle"


def test_each_player_of_giveaway_keeps_a_whole_deck_in_samples():
    game = cc.game("giveaway")
    state = game.deal(1)
    state.play_all(["flip"] * 30)
    deck = saved_start(state.view(0).sample(2))["deck"].split()
    assert sorted(deck[:36]) == sorted(deck[36:]) == sorted(texts(cc.Deck(36)))
    assert deck != saved_start(state)["deck"].split()
    with pytest.raises(cc.OptionError, match="AS is dealt more than 2 times"):
        game.deal(hands=["AS AS", "AS"])


FAN = {"hands": ["7C 8C 9C TC JC", "QC KC", "7D 8D 9D TD QD KD"]}


def drawn(state, move):
    after = state.copy()
    after.play(move)
    return next(str(e.cards[0]) for e in after.view(0).events() if e.kind == "draw")


@pytest.mark.parametrize("seeds", [range(500), [None] * 500], ids=["seeded", "secure"])
def test_each_place_of_a_fan_holds_another_card_and_tells_nothing_of_it(seeds):
    game, firsts = cc.game("fofany", players=3), collections.Counter()
    for seed in seeds:
        state = game.deal(seed, **FAN)
        cards = [drawn(state, move) for move in state.legal_moves()]
        assert sorted(cards) == sorted(FAN["hands"][0].split())
        firsts[cards[0]] += 1
    assert len(firsts) == 5
    assert stats.chisquare(list(firsts.values())).pvalue > 1e-9


@pytest.mark.parametrize("name", ["fofany", "gypsy", "eroshki"])
def test_a_secure_deal_meets_the_same_luck_after_saving_or_undoing(name):
    state, bot = cc.game(name).deal(), bots.Random(seed=1)
    loaded = cc.from_json(state.to_json())
    assert len(saved_start(state)["luck"]) == 64
    while not state.is_over:
        state.play(move := bot.choose(state.view(state.turn)))
        state.undo()
        state.play(move)
    loaded.play_all(state.history)
    assert loaded.to_json() == state.to_json()


def test_a_sample_has_luck_of_its_own():
    view = cc.game("fofany", players=3).deal(1, **FAN).view(0)
    assert len({drawn(view.sample(seed), "draw 0") for seed in range(60)}) == 5


def test_golden_luck():
    game = cc.game("fofany", players=3)
    assert [drawn(game.deal(seed, **FAN), "draw 1") for seed in range(8)] == [
        "8C",
        "8C",
        "TC",
        "7C",
        "8C",
        "TC",
        "TC",
        "TC",
    ]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda saved: saved["start"].pop("luck"), "needs 'luck'"),
        (lambda saved: saved["start"].update(luck="xyz"), "hexadecimal"),
        (lambda saved: saved["moves"][0].__setitem__(2, "BJ"), "Move 1 lists cards that chance"),
        (lambda saved: saved["moves"][1].__setitem__(2, "7C 7D"), "Move 2 lists cards that chance"),
        (lambda saved: saved["moves"][0].__setitem__(2, "seven"), "Move 1 cannot be read"),
    ],
)
def test_damaged_luck_is_refused(damage, words):
    *_, state = positions(cc.game("fofany"), 1)
    saved = json.loads(state.to_json())
    damage(saved)
    with pytest.raises(cc.ParseError, match=words):
        cc.from_json(json.dumps(saved))
