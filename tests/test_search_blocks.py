"""What a search written in Python stands on: playouts, `run`, keys and equal states."""

import copy
import pickle
import random
import sys
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardcore as cc
from apart import run_apart
from cardcore import bots
from contestants import FirstMove, Fragile
from crazy_eights import CrazyEights
from networks import random_network
from own_search import FlatMonteCarlo, TreeSearch
from tables import every_game, play_one, positions, viewers

DURAK, HEARTS = cc.game("durak"), cc.game("hearts")


def results(runs):
    return runs.scores.tolist(), runs.payoffs.tolist(), runs.lengths.tolist()


def under_way(game, moves=9, seed=1):
    state, rng = game.deal(seed), random.Random(seed)
    for _ in range(moves):
        play_one(state, rng)
        if state.is_over:
            state.undo()
    return state


def short(game):
    return cc.game(game.id, **game.options | {"max_moves": 120})


@every_game
def test_playouts_from_a_view_are_the_same_in_any_world_that_fits(game):
    state = under_way(short(game))
    view = state.view(state.turn)
    # Through its saved text, the twin forgets the view that it was drawn from.
    twin = cc.from_json(view.sample(5).to_json()).view(view.seat)
    move = view.legal_moves()[0]
    for bot in (None, bots.Heuristic(), bots.Policy(random_network(game, (2,)), 1), FirstMove()):
        ours, theirs = (cc.simulate(it, 3, bot, move=move, seed=1) for it in (view, twin))
        assert results(ours) == results(theirs)
        assert 1 <= ours.lengths.min() <= ours.lengths.max() <= 120 - len(state.history)


@pytest.mark.parametrize("bot", [bots.Heuristic(), FirstMove()], ids=["in Rust", "by views"])
def test_playouts_from_a_view_weigh_the_worlds_as_samples_do(bot):
    state = under_way(cc.game("hearts", passing="none"), 44, seed=3)
    view, count = state.view(state.turn), 1500
    played = Counter(map(tuple, cc.simulate(view, count, bot, seed=1).scores.tolist()))
    sampled = Counter()
    for seed in range(count):
        world = view.sample(seed)
        world.run(bot)
        sampled[tuple(world.scores)] += 1
    assert len(sampled) > 2
    for scores in played | sampled:
        assert abs(played[scores] - sampled[scores]) < 4 * (played[scores] + sampled[scores]) ** 0.5


def test_playouts_from_a_state_keep_its_cards_and_leave_it_as_it_was():
    state = under_way(DURAK)
    before, ended = state.copy(), state.copy()
    ended.play(move := state.legal_moves()[-1])
    ended.run(FirstMove())
    runs = cc.simulate(state, 3, FirstMove(), move=str(move))
    assert runs.payoffs.tolist() == [ended.payoffs] * 3
    assert runs.lengths.tolist() == [len(ended.history) - len(state.history)] * 3
    assert state == before
    assert results(cc.simulate(ended, 1)) == ([ended.scores], [ended.payoffs], [0])


def test_playouts_from_a_state_do_not_know_its_luck():
    game = cc.game("fofany")
    deck = cc.Deck(game.deck).shuffled(1)
    one, other = (game.deal(seed, deck=deck) for seed in (1, 2))
    assert one != other
    for bot in (None, FirstMove()):
        runs = cc.simulate(one, 20, bot, seed=1)
        assert results(runs) == results(cc.simulate(other, 20, bot, seed=1))
        assert len(set(runs.lengths)) > 3


@pytest.mark.parametrize("name", ["durak", "hearts", "fofany", "klondike"])
def test_playouts_do_not_depend_on_how_the_work_is_split(name):
    state = under_way(cc.game(name, max_moves=60))
    network = random_network(state.game, (2,))
    players = [None, bots.Heuristic(), bots.Policy(network, 1), bots.Policy(lambda _, it: it, 1)]
    with ThreadPoolExecutor(2) as pool:
        for start in (state, state.view(state.turn)):
            for bot in players:
                whole = results(cc.simulate(start, 21, bot, seed=1, threads=1))
                assert results(cc.simulate(start, 21, bot, seed=1, executor=pool)) == whole
                assert results(cc.simulate(start, 4, bot, seed=1)) == tuple(it[:4] for it in whole)


def test_a_checkpoint_knows_its_position_and_its_move(tmp_path):
    state = DURAK.deal(1)
    view, (move, other, *_) = state.view(state.turn), state.legal_moves()

    def run(start, move):
        return results(cc.simulate(start, 5, move=move, checkpoint=tmp_path / "run"))

    assert run(view, move) == run(view, str(move))
    for changed in [(view, other), (view, None), (state, move), (DURAK, None)]:
        with pytest.raises(cc.OptionError, match="position"):
            run(*changed)


def test_playouts_start_from_a_tracker_and_from_a_game_of_your_own():
    tracker = DURAK.track(0, "6C 7C 9H JS QS AD", turned="8S", first=0)
    state = cc.game(CrazyEights, max_moves=200).deal(1)
    for view in (tracker.view(), state.view(state.turn)):
        assert len(set(cc.simulate(view, 10, move=view.legal_moves()[0], seed=1).lengths)) > 3


def test_a_bad_opening_move_is_refused():
    state = DURAK.deal(hands=["6C 7C", "8C 9S"], trump="S", first=0)
    for start, words in [(state, "hold"), (state.view(0), "hold"), (state.view(1), "turn")]:
        with pytest.raises(cc.CardcoreError, match=words):
            cc.simulate(start, move="8C")
    with pytest.raises(cc.OptionError, match="State or a View"):
        cc.simulate(DURAK, move="6C")


@every_game
def test_run_makes_the_moves_that_the_bots_would_choose(game):
    lineup = ([bots.Heuristic(1), bots.Random(2), FirstMove()] * 5)[: game.players]
    state, by_hand = short(game).deal(1), short(game).deal(1)
    state.run(lineup)
    while (seat := by_hand.turn) is not None:
        by_hand.play(lineup[seat].choose(by_hand.view(seat)), seat)
    assert state.history == by_hand.history


@pytest.mark.parametrize("table", [HEARTS.deal(1), cc.match("hearts", deals=2, seed=1)], ids=type)
def test_run_returns_just_when_a_person_must_choose(table):
    chosen, lineup = 0, [bots.Heuristic(1), None, FirstMove(), bots.Random(1)]
    table.run(lineup)
    while not table.is_over:
        assert (table.turn, len(table.legal_moves()) > 1) == (1, True)
        table.play(table.legal_moves()[0])
        chosen += 1
        table.run(lineup)
    assert len(table.history) / 8 < chosen < len(table.history) / 4


def test_run_keeps_the_moves_before_a_bots_exception_and_refuses_a_bad_lineup():
    state = HEARTS.deal(1)
    with pytest.raises(cc.OptionError, match="4 seats, and there are 2"):
        state.run([None, bots.Random()])
    with pytest.raises(ZeroDivisionError):
        state.run([Fragile(), *[bots.Random(1)] * 3])
    assert (state.turn, len(state.hands[0])) == (0, 2)


@every_game
def test_a_key_stands_for_what_the_seat_has_seen(game):
    seen = {}
    for state in positions(game, 1, share=0.05, most=60):
        for seat in viewers(game):
            view = state.view(seat)
            story = (seat, view.events())
            assert seen.setdefault(view.key(), story) == story
            assert len(view.key()) == 16
            world = view.sample(1)
            twins = [world.view(seat), cc.from_json(world.to_json()).view(seat)]
            for twin in (*twins, pickle.loads(pickle.dumps(view))):
                assert (twin.key(), twin, hash(twin)) == (view.key(), view, hash(view))


@every_game
def test_a_sample_plays_on_and_back_as_its_saved_twin_does(game):
    """Its first views take a short cut, which a loaded deal does not."""
    state, rng = under_way(game), random.Random(1)
    world = state.view(0).sample(1)
    twin = cc.from_json(world.to_json())
    for _ in range(3):
        if not world.is_over:
            play_one(world, rng)
    twin.play_all(world.history)
    while True:
        assert world == twin
        for seat in viewers(game):
            assert world.view(seat).key() == twin.view(seat).key()
            assert (world.view(seat).tensor() == twin.view(seat).tensor()).all()
        if not world.history:
            break
        world.undo()
        twin.undo()


def test_keys_tell_games_options_dealers_and_seats_apart():
    position = {"hands": ["6C 7C", "8C 9S"], "trump": "S", "first": 0}
    games = [DURAK, cc.game("durak", transfer=True), cc.game("durak", context={"totals": [1, 0]})]
    views = [
        game.deal(dealer=dealer, **position).view(seat)
        for game in games
        for dealer in (0, 1)
        for seat in (0, 1, None)
    ]
    views += [cc.game(name).deal(1).view(None) for name in ("hearts", "spades")]
    assert len({view.key() for view in views}) == len(set(views)) == 20


def test_a_key_is_the_same_in_another_process():
    script = """
        import cardcore as cc
        from crazy_eights import CrazyEights
        keys = [cc.game(it).deal(1).view(0).key().hex() for it in ("hearts", CrazyEights)]
    """
    here = {}
    exec(textwrap.dedent(script), here)
    path = f"import sys; sys.path[:0] = {sys.path}"
    assert run_apart(path, script, "print(*keys)").split() == here["keys"]


@every_game
def test_a_state_equals_its_copies_and_no_other(game):
    state = under_way(game)
    view = state.view(0)
    for one in (state, view.sample(1)):
        moved = one.copy()
        play_one(moved, random.Random(0))
        assert moved != one
        moved.undo()
        saved = cc.from_json(one.to_json()), pickle.loads(pickle.dumps(one))
        assert all(twin == one for twin in (moved, copy.deepcopy(one), *saved))
    assert under_way(game) == state != under_way(game, seed=2)
    assert view.sample(1) == view.sample(1) != state


def test_hidden_cards_and_options_count_towards_equality_and_a_state_has_no_hash():
    view = DURAK.deal(1).view(0)
    assert view.sample(1) != view.sample(2)
    assert DURAK.deal(1) != cc.game("durak", transfer=True).deal(1)
    assert DURAK.deal(1) != view
    with pytest.raises(TypeError, match="unhashable"):
        hash(DURAK.deal(1))


@pytest.mark.parametrize("bot", [FlatMonteCarlo(10), TreeSearch(30)], ids=type)
def test_the_example_searches_beat_random_play(bot):
    assert cc.arena(DURAK, bot, bots.Random(), 6, seed=1).win_rate > 0.8
    view = HEARTS.deal(1).view(2)
    assert bot.choose(view) in view.legal_moves()
