import collections
import copy
import itertools
import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardcore as cc
from cardcore import bots
from tables import play_one, reference_of, saved_start

WHIST = cc.trick_game("Whist", trumps="dealer", teams=True)
PATIENCES = [info.id for info in cc.games() if cc.game(info.id).players == 1]
EVERY_MATCH = [
    *(
        (info.id, {"deals": 3} if info.match_options["deals"].default == 10 else {})
        for info in cc.games()
        if info.id != "bridge" and info.id not in PATIENCES
    ),
    # Random play can move the same cards round until the limit.
    *((name, {"deals": 3, "max_moves": 60}) for name in PATIENCES),
    ("bridge", {"scoring": "chicago"}),
    ("bridge", {"scoring": "tour", "deals": 12}),
    ("durak", {"players": 4, "teams": True, "race": True, "deals": 3}),
    ("goat", {"teams": True}),
    ("joker", {"players": 3, "jokers": "choice", "schedule": [2, (3, "dark")]}),
    (WHIST, {"deals": 3}),
]
BRIEF = {"deals": 3, "max_moves": 80}
every_match = pytest.mark.parametrize(("game", "options"), EVERY_MATCH, ids=str)


def played(game, seed=1, bot=None, **options):
    match = cc.match(game, seed=seed, **options)
    match.run(bot or bots.Heuristic())
    return match


def partly_played(game, options, seed, rng):
    """A match stopped at a random move of what would have been its whole course."""
    match = cc.match(game, seed=seed, **options)
    ahead = match.copy()
    while not ahead.is_over:
        play_one(ahead, rng)
    match.play_all(ahead.history[: rng.randrange(len(ahead.history))])
    return match


def snapshot(match):
    return (match.to_json(), match.sheet, match.state.to_json(), match.view(0), match.totals)


@every_match
@pytest.mark.parametrize("whole", [True, False], ids=["match", "deal"])
def test_a_match_or_one_deal_is_conceded_saved_and_undone(game, options, whole, sized):
    rng = random.Random(1)
    for seed in range(sized(2, 10)):
        match = partly_played(game, options | {"deals": 3}, seed, rng)
        before = snapshot(match)
        seat = rng.randrange(match.players)
        player = match.seating[seat]
        rows = len(match.sheet.rows)
        clock = match.view(None).clock
        (match if whole else match.state).concede(seat)
        assert match.events(0, clock)[0].kind == ("concede match" if whole else "concede")
        assert len(match.sheet.rows) == rows + (not whole)
        if whole:
            assert match.is_over
            assert player not in match.winners
            assert match.sheet.to_dict()["conceded"][player]
            assert match.players == 1 or match.payoffs[player] < 0
        assert str(match.sheet)
        loaded = cc.from_json(match.to_json())
        assert snapshot(loaded) == snapshot(match)
        ahead = match.copy()
        ahead.run(bots.Heuristic(1))
        assert cc.from_json(ahead.to_json()).sheet == ahead.sheet
        for each in (loaded, match):
            each.undo()
            assert snapshot(each) == before


@every_match
def test_a_match_runs_to_its_end(game, options):
    match = played(game, **options)
    assert (match.is_over, match.turn, match.actors, match.legal_moves()) == (True, None, [], [])
    if game in PATIENCES:
        won = sum(deal.payoffs[0] for deal in match.deals)
        assert (match.payoffs, match.winners) == ([won / 3], [0] * (won > 1))
    else:
        assert match.winners
        assert sum(match.payoffs) == pytest.approx(0)
    assert len(match.history) == sum(len(deal.history) for deal in match.deals)
    sheet = json.loads(json.dumps(match.sheet.to_dict()))
    assert (len(sheet["rows"]), sheet["totals"]) == (len(match.deals), match.totals)
    assert len(str(match.sheet).splitlines()) >= len(match.deals) + 6 + bool(match.winners)
    with pytest.raises(cc.IllegalMove, match="over"):
        match.play(0)


def test_matches_saved_at_a_random_move_end_the_same_in_another_process(tmp_path, sized):
    rng, endings = random.Random(1), []
    for number, (game, options) in enumerate(EVERY_MATCH * sized(1, 2)):
        match = partly_played(game, options | sized(BRIEF, {}), rng.choice([None, number]), rng)
        cc.save(match, tmp_path / f"{number:02}.json")
        match.run(bots.Random(seed=5))
        endings.append([match.to_json(), match.sheet.to_dict()])
    script = """
import json, pathlib, sys, cardcore as cc
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    match = cc.load(path)
    match.run(cc.bots.Random(seed=5))
    print(json.dumps([match.to_json(), match.sheet.to_dict()]))
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, check=True)
    assert list(map(json.loads, done.stdout.splitlines())) == endings


@every_match
def test_a_match_pickles_and_copies(game, options, sized):
    match = partly_played(game, options | sized(BRIEF, {}), 2, random.Random(2))
    before = snapshot(match)
    for twin in (pickle.loads(pickle.dumps(match)), copy.deepcopy(match), copy.copy(match)):
        assert snapshot(twin) == before
        twin.run(bots.Heuristic())
        assert snapshot(pickle.loads(pickle.dumps(twin))) == snapshot(twin)
        for _ in twin.history:
            twin.undo()
    assert snapshot(match) == before


@every_match
@pytest.mark.parametrize("seed", [3, pytest.param(None, marks=pytest.mark.rotated)])
def test_undo_crosses_the_end_of_a_deal_and_the_same_cards_come_again(game, options, seed, sized):
    match, rng = (
        cc.match(game, seed=seed, **options | {"deals": 2, "max_moves": sized(15, 150)}),
        random.Random(3),
    )
    trail = []
    while not match.is_over:
        trail.append(snapshot(match))
        play_one(match, rng)
    end, moves = snapshot(match), match.history
    for before in reversed(trail):
        match.undo()
        assert snapshot(match) == before
    with pytest.raises(cc.CardcoreError, match="no move to undo"):
        match.undo()
    match.play_all(moves)
    assert snapshot(match) == end


def test_the_finished_deal_can_still_be_shown():
    match = cc.match("goat", seed=1)
    for _ in range(32):
        # Moves made on the state itself count too.
        match.state.play(match.legal_moves()[0])
    (finished,) = match.deals
    assert (len(finished.view(0).to_dict()["tricks"]), match.state.history) == (8, [])
    finished.undo()
    assert match.deals[0].is_over


def test_play_all_is_all_or_nothing_across_deals():
    moves = played("three_leaves").history
    match = cc.match("three_leaves", seed=1)
    with pytest.raises(cc.IllegalMove, match="Move 11 is refused"):
        match.play_all([*moves[:10], "nonsense"])
    assert (match.history, match.deals) == ([], [])


def test_play_all_moves_the_state_that_a_frontend_holds():
    match = cc.match("socks", seed=1)
    held = match.state
    match.play_all(match.legal_moves()[:1])
    assert (match.state is held, len(held.history)) == (True, 1)


def test_a_match_keeps_the_options_of_a_game():
    match = cc.match(cc.game("hearts", passing="none", moon="off"))
    assert (match.state.phase, match.state.game.options["moon"]) == ("play", "off")
    assert cc.match(cc.game("hearts")).options["passing"] == "rotate"


@pytest.mark.parametrize("name", ["flocked", "king", "bulk"])
def test_the_loser_deals_and_eldest_leads(name):
    deals = played(name).deals
    for deal, following in itertools.pairwise(deals):
        if 1 in deal.scores:
            assert following.history[0].seat == (deal.scores.index(1) + 1) % 4
    assert sum(1 in deal.scores for deal in deals) > 5


def test_the_highest_card_deals_and_ties_draw_again():
    dealers, ties = collections.Counter(), 0
    for seed in range(400):
        match = cc.match("goat", seed=seed)
        seats = [0, 1, 2, 3]
        for cards in match.draw:
            assert list(cards) == seats
            seats = [s for s in seats if cards[s].rank == max(c.rank for c in cards.values())]
        assert seats == [match.view(0).to_dict()["dealer"]]
        dealers.update(seats)
        ties += len(match.draw) > 1
    assert min(dealers[seat] for seat in range(4)) > 70
    assert ties > 40


def test_a_view_of_a_match_holds_no_key():
    match = cc.match("hearts")
    key = json.loads(match.to_json())["key"]
    assert len(key) == 64
    assert key not in repr([match, match.view(0).to_dict(), pickle.dumps(match.view(0))])


@pytest.mark.parametrize(("next_lead", "places"), [("teach", 2), ("from_under", 1), ("fool", 0)])
def test_the_fool_deals(next_lead, places):
    match = played("durak", players=3, deals=30, next_lead=next_lead)
    draws = 0
    for deal, following in zip(match.deals, match.deals[1:], strict=False):
        start = saved_start(following)
        if 1 in deal.scores:
            fool = deal.scores.index(1)
            assert (start["dealer"], following.history[0].seat) == (fool, (fool + places) % 3)
        else:
            assert (start["dealer"], "first" in start) == (
                (saved_start(deal)["dealer"] + 1) % 3,
                False,
            )
            draws += 1
    assert draws > 0
    assert match.totals == [sum(deal.scores[seat] for deal in match.deals) for seat in range(3)]
    assert {match.totals[seat] for seat in match.winners} == {min(match.totals)}


def test_hearts_goes_round_the_passes_to_100():
    match = played("hearts")
    rows = match.sheet.rows
    assert [row["pass"] for row in rows[:5]] == ["left", "right", "across", "none", "left"]
    assert max(rows[-2]["total"]) < 100 <= max(match.totals)
    assert match.winners == [match.totals.index(min(match.totals))]
    assert {row["pass"] for row in played("hearts", passing="none", target=40).sheet.rows} == {
        "none"
    }


def score_by_the_rules_page(kind, bid, taken):
    if kind == "misere":
        return -10 * taken or 50
    if kind == "gold":
        return 10 * taken
    score = (10 * bid or 5) if taken == bid else taken if taken > bid else -10 * (bid - taken)
    return score if kind == "plain" else 2 * score


@pytest.mark.parametrize("players", range(2, 7))
def test_jokers_sheet_is_the_one_worked_out_from_the_rules(players):
    match = played("joker", seed=players, bot=bots.Random(seed=1), players=players, ante=3)
    sizes = [1, 2, 3, 4, 5, 6, 7, 8, *[9] * players, 8, 7, 6, 5, 4, 3, 2, 1, 9, 9, 9, 9]
    kinds = ["plain"] * (16 + players) + ["dark", "no_trump", "misere", "gold"]
    numbers = [1, 2, 3, 4, 5, 6, 7, 8, *[9] * players, *[10] * 8, 11, 12, 13, 14]
    first_dealer, totals = match.sheet.rows[0]["dealer"], [0] * players
    for index, (row, deal) in enumerate(zip(match.sheet.rows, match.deals, strict=True)):
        assert (row["round"], row["cards"], row["kind"]) == (
            numbers[index],
            sizes[index],
            kinds[index],
        )
        assert row["dealer"] == (first_dealer + index) % players
        bids = {seat: int(str(move)[4:]) for seat, move in deal.history if move.kind == "bid"}
        # Tricks are counted by the plain rules: in a gold round each is worth ten.
        gold = cc.game("joker", players=players, cards=sizes[index], round="gold")
        deck = saved_start(deal)["deck"].split()
        hands = [
            deck[(s - row["dealer"] - 1) % players : sizes[index] * players : players]
            for s in range(players)
        ]
        plays = [(seat, str(move)) for seat, move in deal.history if move.kind != "bid"]
        start = {"dealer": row["dealer"], "hands": list(map(" ".join, hands)), "moves": plays}
        taken = [s // 10 for s in reference_of(gold, start | {"trump": deal.trump}).scores]
        scores = [
            score_by_the_rules_page(kinds[index], bids.get(s), taken[s]) for s in range(players)
        ]
        assert (row["bid"], row["taken"], row["score"]) == (
            [bids.get(s) for s in range(players)],
            taken,
            scores,
        )
        totals = [total + score for total, score in zip(totals, scores, strict=True)]
    assert (len(match.deals), match.totals) == (20 + players, totals)
    assert match.sheet.to_dict()["chips"] == [3 * players * (t == max(totals)) - 3 for t in totals]


def test_jokers_schedule_and_points_can_be_replaced_and_a_tie_splits_the_pot():
    match = played("joker", players=3, schedule=[(1, "misere")], points={"misere_clean": 7})
    assert sorted(match.totals) == [-10, 7, 7]
    assert sorted(match.sheet.footer["chips"]) == [-1, 0.5, 0.5]


@pytest.mark.parametrize("teams", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_goat_moves_its_twelve_points(teams, seed):
    match, totals = played("goat", seed=seed, teams=teams), [12] * 4
    for row in match.sheet.rows:
        assert min(totals) > 0
        takers = [seat for seat in range(4) if row["points"][seat] > 60]
        for payer in set(range(4)) - set(takers) if takers else []:
            paid = min(totals[payer], 1 if payer == row["dealer"] else 2)
            totals[payer] -= paid
            totals[(payer - 1) % 4 if teams else takers[0]] += paid
        assert row["total"] == totals
    assert (min(totals), match.winners) == (0, takers)


@pytest.mark.parametrize("seed", range(8))
def test_kings_runs_three_rounds_with_tribute(seed):
    match, titles, ends = played("kings", seed=seed), None, []
    for row, deal in zip(match.sheet.rows, match.deals, strict=True):
        assert deal.game.options["titles"] == titles
        gifts = [seat for seat, move in deal.history if move.kind == "give"]
        if titles:
            king, prince, peasant = map(titles.index, ["king", "prince", "peasant"])
            is_in = [tricks < 9 for tricks in deal.game.options["carried"]]
            paid = [king, prince][: 1 + is_in[prince]] if is_in[king] and is_in[peasant] else []
            assert gifts == [seat for lord in paid for seat in (peasant, lord)]
        else:
            assert gifts == []
        if all(row["title"]):
            needs = {"king": 9 if titles else 10, "prince": 9, "soldier": 9 if titles else 8}
            assert all(row["total"][row["title"].index(title)] >= n for title, n in needs.items())
            titles = row["title"]
            ends.append(row["round"])
    assert (ends, match.winners) == ([1, 2, 3], [titles.index("king")])


@pytest.mark.parametrize("players", range(2, 6))
def test_the_last_one_short_of_seven_loses_socks(players):
    match = played("socks", players=players)
    (loser,) = set(range(players)) - set(match.winners)
    assert [total == 7 for total in match.totals] == [seat != loser for seat in range(players)]
    assert match.payoffs[loser] == -1
    for row, deal in zip(match.sheet.rows, match.deals, strict=True):
        assert deal.game.options["carried"][row["dealer"]] < 7


def test_three_leaves_counts_chips():
    match = played("three_leaves", deals=7)
    wins = sum(deal.scores[0] for deal in match.deals)
    assert match.totals == [wins - (7 - wins), (7 - wins) - wins]


def test_bots_are_told_of_the_match():
    match = cc.match("hearts", seed=1, target=60)
    while not match.deals:
        match.play(match.legal_moves()[0])
    assert match.view(2).context == {"totals": match.totals, "target": 60, "last": False}
    assert cc.game("hearts").deal().view(0).context is None


def test_search_minds_the_match_score():
    def choice(totals):
        game = cc.game("hearts", context={"totals": totals, "target": 100})
        state = game.deal(hands=["QS 2D", "AC 3D", "3C AD", "4C 4D"], first=1)
        state.play_all(["AC", "3C", "4C"])
        return bots.ISMCTS(2000, seed=1).analyse(state.view(0))

    # Putting seat 1 over 100 ends the match, which is good only for the one who leads it.
    values = [
        {str(entry.move): entry.value for entry in choice(totals).moves}["QS"]
        for totals in ([10, 95, 50, 50], [10, 20, 50, 50], [60, 95, 50, 50])
    ]
    assert values[0] > values[1] == 13 / 4 > values[2]


@pytest.mark.parametrize(
    "bot",
    [
        bots.PIMC(4, seed=1),
        bots.ISMCTS(200, seed=1, evaluator=lambda _, legal: (legal, [0] * len(legal))),
    ],
    ids=["pimc", "guided"],
)
def test_every_search_plays_for_the_match(bot):
    def value(**context):
        game = cc.trick_game("Ours", players=2, hand=2, trumps="none", **context)
        view = game.deal(hands=["AS AH", "KS KH"], first=0).view(0)
        return bot.analyse(view).moves[0].value

    alone = value()
    # Seat 0 takes both tricks, which wins the match from one behind but not from three.
    assert value(context={"totals": [0, 1], "last": True}) > alone
    assert value(context={"totals": [0, 3], "last": True}) < alone
    assert value(context={"totals": [0, 1]}) == alone


def test_an_arena_plays_whole_matches_the_same_however_the_work_is_split():
    contest = (
        cc.match("joker", players=3, schedule=[3, 4, 5]),
        bots.ISMCTS(100),
        bots.Random(),
        20,
    )
    result = cc.arena(*contest, seed=1, threads=1)
    assert (result.games, result.interval[0] > 0) == (60, True)
    assert cc.arena(*contest, seed=1, threads=2) == result
    with ThreadPoolExecutor(2) as pool:
        assert cc.arena(*contest, seed=1, executor=pool) == result
    assert cc.simulate(contest[0], 2, seed=1).lengths.tolist() == [45, 45]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda saved: saved.update(key="zz"), "hexadecimal"),
        (lambda saved: saved.pop("deals"), "'deals' is missing"),
        (lambda saved: saved["deals"][0].pop(), "Deal 2 does not follow"),
        (lambda saved: saved["deals"].append([]), "Deal 11 does not follow"),
        (lambda saved: saved["deals"][2].reverse(), "Deal 3: Move 1 is illegal"),
        (lambda saved: saved["deals"].insert(0, None), "misshapen"),
        (lambda saved: saved["options"].update(deals=0), "deals must be"),
    ],
)
def test_a_damaged_match_names_the_cause(damage, cause):
    saved = json.loads(played("three_leaves").to_json())
    damage(saved)
    with pytest.raises(cc.ParseError, match=cause):
        cc.from_json(json.dumps(saved))


def test_a_match_goes_on_past_deals_that_are_over_as_they_are_dealt():
    places = set()
    for seed in range(30):
        match = cc.match("eroshki", players=2, deals=4, seed=seed)
        opening = match.to_json()
        match.run(bots.Random(seed=1))
        places |= {place for place, deal in enumerate(match.deals) if not deal.history}
        assert len(match.sheet.rows) == 4
        assert cc.from_json(match.to_json()).sheet == match.sheet
        for _ in match.history:
            match.undo()
        with pytest.raises(cc.CardcoreError):
            match.undo()
        assert match.to_json() == cc.from_json(opening).to_json() == opening
    assert places == {0, 1, 2, 3}
