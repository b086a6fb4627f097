"""Hearts and Bridge against an outside oracle."""

import random

import pytest

import cardcore as cc
import peer


def play_both(game, theirs, seed):
    """Plays one random deal in both engines, and returns its scores."""
    rng = random.Random(seed)
    state = game.deal(seed)
    mirrored = peer.mirror(theirs, state)
    while not state.is_over:
        assert state.turn == mirrored.current_player()
        legal = state.legal_moves()
        assert sorted(peer.ACTIONS[move.card] for move in legal) == mirrored.legal_actions()
        move = rng.choice(legal)
        state.play(move)
        mirrored.apply_action(peer.ACTIONS[move.card])
    assert mirrored.is_terminal()
    # OpenSpiel returns 26 less the points.
    assert state.scores == [26 - value for value in mirrored.returns()]
    return state.scores


@pytest.mark.parametrize(
    ("passing", "deals"), [("none", 10_000), ("left", 4_000), ("right", 3_000), ("across", 3_000)]
)
def test_random_deals_match_at_every_step(passing, deals, sized):
    game = cc.game("hearts", passing=passing)
    theirs = peer.load(game)
    moons = sum(sum(play_both(game, theirs, seed)) == 78 for seed in range(deals // sized(20, 1)))
    assert moons > 0


@pytest.mark.parametrize(
    "option",
    [
        {"queen_breaks_hearts": False},
        {"must_break_hearts": False},
        {"clean_first_trick": False},
        {"jack_of_diamonds": True},
    ],
    ids=str,
)
def test_each_option_matches(option, sized):
    game = cc.game("hearts", **option)
    theirs = peer.load(game)
    assert len({tuple(play_both(game, theirs, seed)) for seed in range(sized(250, 1000))}) > 100


@pytest.mark.parametrize("vulnerable", ["None", "NS", "EW", "All"])
def test_random_bridge_deals_match_at_every_step(vulnerable, effort):
    game, theirs = cc.game("bridge", vulnerable=vulnerable), peer.bridge(vulnerable)
    rng, scores = random.Random(vulnerable), set()

    def action(move):
        return peer.ACTIONS[move.card] if move.card else move.id

    for seed in range(int(2500 * effort)):
        state, mirrored = game.deal(seed, dealer="N"), theirs.new_initial_state()
        for cards in zip(*state.hands, strict=True):
            for card in cards:
                mirrored.apply_action(peer.ACTIONS[card])
        # Uniform calls would nearly always end at the seventh level.
        reach = rng.choice([2, 4, 8, 40])
        while not state.is_over:
            legal = state.legal_moves()
            assert state.turn == mirrored.current_player()
            assert sorted(map(action, legal)) == mirrored.legal_actions()
            state.play(move := rng.choice(legal if legal[0].card else legal[:reach] + legal[:1]))
            mirrored.apply_action(action(move))
        assert state.scores == mirrored.returns()
        scores.add(state.scores[0])
    assert len(scores) > 60
    assert 0 in scores
