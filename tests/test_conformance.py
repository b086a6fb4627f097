"""What every game in the catalog must do. A new entry joins by itself."""

import collections
import copy
import json
import math
import pickle
import random
import re

import pytest
from scipy import stats

import cardcore as cc
from cardcore import bots
from folk import PURE_LUCK
from tables import (
    EVERY_INFO,
    every_game,
    filled_zones,
    may_be_endless,
    play_one,
    positions,
    reference_of,
    saved_start,
    snapshot,
    texts,
    viewers,
)

pytestmark = every_game

CARD = re.compile(r"\b(?:[2-9TJQKA][CDHS]|[BR]J)\b")


@pytest.fixture
def stops(game, sized):
    """`positions` of this game. A quick run stops at fewer, and leaves a long deal early."""
    return lambda seed, share: positions(game, seed, share * sized(0.2, 1), sized(80, math.inf))


def whole_deck(game):
    return sorted(saved_start(game.deal(0))["deck"].split())


def cards_seen(view):
    """With the bids that are written like cards."""
    events = view.events()
    bids = {str(event.move) for event in events if event.move and event.move.kind == "bid"}
    return bids | {str(card) for event in events for card in event.cards}


def test_cards_are_conserved(game, sized, stops):
    deck = whole_deck(game)
    for seed in range(sized(1, 3)):
        for state in stops(seed, 1):
            zones = {}
            for seat in range(game.players):
                for zone in state.view(seat).to_dict()["zones"]:
                    if zone["visible"]:
                        assert zone["count"] == len(zone["cards"])
                        zones[zone["name"]] = zone["cards"]
                    elif zone["kind"] == "stock":
                        zones["stock"] = texts(state.stock[: zone["count"]])
                    elif zone["kind"] == "beneath":
                        zones[zone["name"]] = texts(state.zones[zone["name"]])
                    elif zone["kind"] == "pile":
                        held = texts(state.hands[zone["owner"]])
                        zones[zone["name"]] = held[len(held) - zone["count"] :]
                        assert zone["known"] == held[len(held) - len(zone["known"]) :]
                    elif zone["kind"] == "face down":
                        zones[zone["name"]] = texts(state.hands[zone["owner"]][: zone["count"]])
            assert sorted(card for cards in zones.values() for card in cards) == deck


def test_deals_end_and_pay_nothing_in_all(game, sized):
    deals = sized(200, 1000)
    stalled = cc.simulate(game, deals, bots.Heuristic(), seed=1).endings.get("move limit", 0)
    assert stalled <= deals / 100 or may_be_endless(game)
    runs = cc.simulate(game, deals // 2, seed=1)
    if game.players == 1:
        assert "resigned" not in runs.endings
        assert runs.payoffs.sum() == runs.endings.get("played out", 0)
        return
    assert runs.endings["played out"] > 0
    assert abs(runs.payoffs.sum(axis=1)).max() < 1e-9
    assert runs.payoffs.any()


def test_a_finished_deal_takes_no_moves(game):
    *_, state = positions(game, 0)
    assert (state.turn, state.actors, state.legal_moves(), state.phase) == (None, [], [], "over")
    assert state.view(None).events()[-1].ending == state.ending
    with pytest.raises(cc.IllegalMove) as refusal:
        state.play(0)
    assert refusal.value.reason == "deal_over"


def test_any_seat_may_concede_at_any_point(game, stops):
    rng = random.Random(0)
    for state in stops(2, 0.3):
        if state.is_over:
            continue
        before = state.copy()
        seat = rng.randrange(game.players)
        clock = state.view(None).clock
        state.concede(seat)
        assert (state.ending, state.ended_by, state.actors) == ("conceded", seat, [])
        assert state.history == before.history
        news = [(it.kind, it.seat) for it in state.events(rng.choice(viewers(game)), clock)]
        assert news == [("concede", seat), ("end", None)]
        # In Bridge he gives up only the tricks that are left.
        if game.players > 1 and (game.id, before.phase) != ("bridge", "play"):
            assert 0 > state.payoffs[seat] == min(state.payoffs)
        assert sum(state.payoffs) == pytest.approx(0)
        view = state.view(seat)
        assert view.payoffs == view.sample(seed=1).payoffs == state.payoffs
        assert pickle.loads(pickle.dumps(view)) == view == view.sample(seed=2).view(seat)
        loaded = cc.from_json(state.to_json())
        assert loaded == state != before
        for each in (loaded, state):
            each.undo()
            assert (each, each.view(seat)) == (before, before.view(seat))


def test_the_move_limit_ends_a_deal_and_pays_nothing(game):
    short = cc.game(game.id, **game.options | {"max_moves": 2})
    seed = next(seed for seed in range(9) if len([*positions(game, seed)][-1].history) > 2)
    *_, state = positions(short, seed)
    assert (len(state.history), state.ending, state.actors) == (2, "move limit", [])
    assert state.payoffs == [0] * game.players
    assert state.view(0).sample(seed=0).ending == "move limit"
    runs = cc.simulate(short, 5, seed=0)
    assert runs.lengths.max() == 2
    assert runs.endings["move limit"] == (~runs.payoffs.any(axis=1)).sum()
    state.undo()
    assert not state.is_over
    assert {entry.value for entry in bots.ISMCTS(50).analyse(state.view(state.turn)).moves} == {0}


def test_legal_moves_why_not_and_play_agree_on_every_id(game, stops):
    documented = next(info for info in EVERY_INFO if info.id == game.id).rules
    common = {"deal_over", "not_your_turn", "not_held"}
    for state in stops(1, min(0.6, 60 / game.num_moves)):
        before = state.to_json()
        for seat in {0, *state.actors}:
            legal = [move.id for move in state.legal_moves(seat)]
            assert legal == sorted(set(legal))
            assert bool(legal) == (seat in state.actors)
            view = state.view(seat)
            seen = cards_seen(view)
            for move in range(game.num_moves):
                words = state.why_not(move, seat)
                assert words == view.why_not(move)
                assert (words is None) == (move in legal)
                try:
                    state.play(move, seat)
                except cc.IllegalMove as error:
                    refusal = error
                else:
                    assert words is None
                    state.undo()
                    continue
                assert str(refusal) == words
                assert set(CARD.findall(words)) <= seen or refusal.reason == "insufficient_bid"
                assert refusal.reason in common or f"`{refusal.reason}`" in documented
        assert state.to_json() == before


def test_every_move_reads_back_from_its_text(game):
    for move in map(game.move, range(game.num_moves)):
        # In Bridge, 2C is a card unless it is played during the auction.
        read = game.move(str(move))
        assert read is move or (move.kind, str(read)) == ("bid", str(move))
        assert game.move(f" {str(move).lower()} ") is read
        assert game.move(copy.copy(move)) is move
        assert pickle.loads(pickle.dumps(move)) == move


def test_undo_restores_everything(game, sized):
    rng = random.Random(2)
    state, trail = game.deal(2), []
    while not state.is_over and len(trail) < sized(20, 80):
        trail.append(snapshot(state))
        play_one(state, rng)
    for before in reversed(trail):
        state.undo()
        assert snapshot(state) == before
    with pytest.raises(cc.CardcoreError, match="no move to undo"):
        state.undo()


def test_states_round_trip(game, stops):
    for state in stops(3, 0.05):
        replayed = game.deal(3, dealer=saved_start(state)["dealer"])
        replayed.play_all(state.history)
        twins = [cc.from_json(state.to_json()), pickle.loads(pickle.dumps(state)), replayed]
        for twin in [*twins, state.copy(), copy.copy(state), copy.deepcopy(state)]:
            assert twin.game == game
            assert snapshot(twin) == snapshot(state)
            if not twin.is_over:
                play_one(twin, random.Random(0))
                assert len(twin.history) == len(state.history) + 1


def test_views_round_trip(game, sized, stops):
    for state in stops(4, 0.1):
        for view in map(state.view, viewers(game)[sized(-2, 0) :]):
            assert json.loads(json.dumps(view.to_dict())) == view.to_dict()
            json.dumps([event.to_dict() for event in view.events()])
            twin = pickle.loads(pickle.dumps(view))
            assert twin == view
            assert hash(twin) == hash(view)
            assert (twin.to_dict(), twin.events()) == (view.to_dict(), view.events())
            assert twin.sample(seed=1).to_json() == view.sample(seed=1).to_json()


def test_a_view_is_a_snapshot_and_events_only_grow(game, stops):
    earlier = []
    for state in stops(5, 0.2):
        view = state.view(0)
        earlier.append((view, view.to_dict(), view.events()))
    assert len(view.events()) == len(state.view(None).events())
    for old, described, events in earlier:
        assert old.to_dict() == described
        assert events + view.events(since=len(events)) == view.events()


def test_a_seats_events_add_up_to_its_zones(game, stops):
    for state in stops(6, 0.1):
        for view in map(state.view, viewers(game)):
            counts, cards = collections.Counter(), collections.defaultdict(collections.Counter)
            for event in view.events():
                if event.target:
                    counts[event.source] -= event.count
                    counts[event.target] += event.count
                    cards[event.source] -= collections.Counter(texts(event.cards))
                    cards[event.target] += collections.Counter(texts(event.cards))
            for zone in view.to_dict()["zones"]:
                assert zone["count"] == counts[zone["name"]]
                told = cards[zone["name"]].elements() if zone["visible"] else []
                assert sorted(zone["cards"]) == sorted(told)


def test_samples_fit_the_history(game, sized, stops):
    for seed in range(sized(1, 3)):
        for state in stops(seed, 0.3 / game.players):
            for seat in (seed % game.players, state.turn, None):
                view = state.view(seat)
                world = view.sample(seed=seed)
                assert world.history == []
                assert world.view(seat) == view
                # The plain rules accept the whole story of the sample, and reach its hands.
                story = reference_of(game, saved_start(world))
                assert list(map(sorted, story.hands)) == [sorted(texts(h)) for h in world.hands]
                assert game.players > 1 or story.zones() == filled_zones(world)
                assert cc.from_json(world.to_json()).zones == world.zones


def hides_cards(game):
    return not all(zone["visible"] for zone in game.deal(0).view(None).to_dict()["zones"])


def test_a_sample_owes_nothing_to_the_deal_with_the_same_seed(game, sized):
    if not hides_cards(game):
        assert game.deal(1).view(None).sample(2).zones == game.deal(1).zones
        return

    def cards_in_common(offset):
        counts = []
        for seed in range(sized(60, 500)):
            state = game.deal(seed)
            decks = (
                saved_start(deal)["deck"].split()
                for deal in (state, state.view(None).sample(seed + offset))
            )
            counts.append(sum(a == b for a, b in zip(*decks, strict=True)))
        return counts

    assert stats.ttest_ind(cards_in_common(0), cards_in_common(10**6)).pvalue > 1e-4


def test_a_sample_plays_on_and_can_be_sampled_again(game, sized):
    rng = random.Random(7)
    state = game.deal(7)
    for _ in range(sized(60, game.options["max_moves"])):
        if state.is_over:
            break
        play_one(state, rng)
        if rng.random() < 0.2:
            state = state.view(rng.choice(viewers(game))).sample(seed=1)
            with pytest.raises(cc.CardcoreError, match="no move to undo"):
                state.undo()
    assert snapshot(cc.from_json(state.to_json())) == snapshot(state)


def twin_by_swapping(state, seat, rng):
    """The same deal with two cards that `seat` has never seen exchanged, if the rules allow it."""
    saved = json.loads(state.to_json())
    unseen = sorted(set(whole_deck(state.game)) - cards_seen(state.view(seat)))
    if len(unseen) < 2:
        return None
    a, b = rng.sample(unseen, 2)
    story = json.dumps({part: saved[part] for part in ("start", "moves")})
    swapped = json.loads(CARD.sub(lambda card: {a: b, b: a}.get(card[0], card[0]), story))
    try:
        twin = cc.from_json(json.dumps(saved | swapped))
    except cc.ParseError:
        return None
    # A swap can change who must show or discard a card, or lead, and that is no leak.
    shown = [
        [
            (e.index, e.seat, e.cards)
            for e in world.view(None).events()
            if e.kind in ("show", "discard", "flip")
        ]
        for world in (state, twin)
    ]
    return twin if shown[0] == shown[1] and twin.turn == state.turn else None


def all_that_a_seat_gets(state, seat):
    view = state.view(seat)
    got = [repr(state), repr(view), pickle.dumps(view), view.to_dict(), view.events()]
    got.append(view.tensor().tobytes())
    got.append(view.sample(seed=1).to_json())
    got.append([view.why_not(move) for move in range(0, state.game.num_moves, 7)])
    if seat in state.actors:
        got += [bots.Random(seed=1).choose(view), bots.Heuristic(seed=1).choose(view)]
        got.append(bots.ISMCTS(60, seed=1).analyse(view))
        if state.game.players == 1:
            got += [bots.Expert(300, seed=1).analyse(view), cc.patience.safe_moves(view)]
            got.append(cc.patience.has_useful_move(view))
    return got


def test_worlds_that_a_seat_cannot_tell_apart_give_it_the_same(game, sized, stops):
    if not hides_cards(game):
        pytest.skip("every card is shown")
    rng, compared = random.Random(8), 0
    for seed in range(50):
        if seed >= sized(1, 3) and compared >= sized(4, 30):
            break
        for state in stops(seed, 0.15):
            for seat in {state.turn, rng.choice(viewers(game))}:
                for twin in (twin_by_swapping(state, seat, rng), state.view(seat).sample(seed)):
                    if twin and twin.zones != state.zones:
                        assert all_that_a_seat_gets(twin, seat) == all_that_a_seat_gets(state, seat)
                        compared += 1
    assert compared >= sized(4, 10)


def test_a_view_names_no_card_that_the_seat_has_not_seen(game, stops):
    for state in stops(9, 0.2):
        for view in map(state.view, viewers(game)):
            moves = [m for m in view.to_dict()["legal_moves"] if m["kind"] != "bid"]
            told = json.dumps(
                [
                    view.to_dict() | {"options": None, "contract": None, "legal_moves": moves},
                    [event.to_dict() for event in view.events()],
                ]
            )
            assert set(CARD.findall(told)) <= cards_seen(view)
    fresh = game.deal(9)
    face_up = {card for zone in fresh.view(None).to_dict()["zones"] for card in zone["cards"]}
    assert len(cards_seen(fresh.view(0)) - set(texts(fresh.hands[0])) - face_up) <= 2


class ThroughViews:
    def __init__(self, bot):
        self.choose = bot.choose


def test_the_heuristic_plays_the_same_from_a_view_as_from_the_true_deal(game, sized):
    """Batches and rollouts hand it the whole state, so this is what shows that it does not peek."""
    direct = cc.simulate(game, sized(5, 40), bots.Heuristic(), seed=1)
    blind = cc.simulate(game, sized(5, 40), ThroughViews(bots.Heuristic()), seed=1)
    assert (direct.scores == blind.scores).all()
    assert (direct.lengths == blind.lengths).all()


def test_every_bot_makes_legal_moves_in_every_seat(game, stops):
    players = [bots.Random(1), bots.Heuristic(1), bots.ISMCTS(30, seed=1), bots.level(1, seed=1)]
    for state in stops(10, 0.5):
        for seat in state.actors:
            view = state.view(seat)
            assert all(bot.choose(view) in state.legal_moves(seat) for bot in players)


def test_the_heuristic_beats_random_play_unless_all_is_luck(game, sized):
    if game.id in PURE_LUCK:
        state = next(s for s in map(game.deal, range(9)) if not s.is_over)
        assert bots.ISMCTS(seconds=3600).analyse(state.view(state.turn)).simulations == 0
    elif game.players == 1:
        sound, idle = (
            cc.simulate(game, sized(40, 200), bot, seed=1) for bot in (bots.Heuristic(), None)
        )
        # Wins come first: Double Pyramid can be won with fewer cards removed than a loss.
        assert (sound.payoffs.sum(), sound.scores.sum()) > (idle.payoffs.sum(), idle.scores.sum())
    else:
        deals = 20_000 if game.id in ("chukhny", "butterfly") else 500
        assert cc.arena(game, bots.Heuristic(), bots.Random(), deals, seed=1).interval[0] > 0


def test_the_fallback_for_old_processors_gives_the_same_results(game, monkeypatch, sized):
    def results():
        state = game.deal(1)
        analysis = bots.ISMCTS(sized(40, 200), seed=1).analyse(state.view(state.turn))
        return analysis, cc.simulate(game, sized(40, 200), seed=1).scores.tolist()

    usual = results()
    monkeypatch.setenv("CARDCORE_CPU", "baseline")
    assert cc._core.cpu() == "baseline"
    assert results() == usual
