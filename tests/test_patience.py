"""The patiences: their rules at the table, typed moves, the solver and the aids."""

import csv
import hashlib
import json
import random
from pathlib import Path

import pytest

import cardcore as cc
from cardcore import bots, patience
from tables import (
    filled_zones,
    outside_data,
    play_one,
    random_game,
    reference_of,
    saved_start,
    texts,
)

NAMES = ("klondike", "spider", "double_pyramid", "mahjong")
KLONDIKE = cc.game("klondike")


def padded(columns, count):
    return [*columns, *[""] * (count - len(columns))]


def klondike(*columns, stock="", waste="", **options):
    return cc.game("klondike", **options).deal(columns=padded(columns, 7), stock=stock, waste=waste)


def spider(*columns, stock="", **options):
    return cc.game("spider", **options).deal(columns=padded(columns, 10), stock=stock)


def with_first(game, cards):
    """A deal whose deck starts with these cards."""
    rest = texts(game.deck)
    for card in cards.split():
        rest.remove(card)
    return game.deal(deck=[*cards.split(), *rest])


def reason(state, move):
    with pytest.raises(cc.IllegalMove) as refusal:
        state.copy().play(move)
    return refusal.value.reason


def test_a_deck_is_laid_out_row_by_row():
    deck = texts(cc.Deck(52).shuffled(1))
    zones = filled_zones(KLONDIKE.deal(deck=deck))
    assert (zones["column 0"], zones["column 1"]) == ([deck[0]], [deck[7]])
    assert zones["beneath 2"] == [deck[8], deck[2]]
    assert zones["stock"] == deck[28:]


def test_a_run_or_part_of_one_moves_and_only_a_king_fills_a_space():
    state = klondike("KS|KH QS JH", "QC", "KD", "KC", "QH", stock="JS")
    assert reason(state, "QS>6") == "kings_only"
    assert reason(state, "KS>6") == "not_free"
    assert reason(state, "JH>2") == "does_not_fit"
    state.play_all(["JH>1", "KH>6"])
    assert filled_zones(state)["column 0"] == ["KS"]
    assert filled_zones(state)["column 6"] == ["QS", "KH"]


def test_a_bare_card_is_read_where_it_can_mean_one_thing():
    state = klondike("KS QS", "KH", "KD", "QH KC", "QD")
    assert "QS>F, QS>1 or QS>2" in state.why_not("QS")
    assert reason(state, "KS") == "not_free"
    for typed in ("qs > 2", "дама пик>2", "Q♠→2", "QS KD", "QS>KD", "0>2", "QS@0>2", "QS 2"):
        twin = state.copy()
        twin.play(typed)
        assert str(twin.history[-1].move) == "QS>2"
    state.play_all(["QD>F", "KD>F", "QS>F"])
    assert reason(state, "KH>7") == "unknown_move"
    assert reason(state, "BJ") == "not_free"


@pytest.mark.parametrize(("passes", "draws"), [(1, 8), (3, 26)])
def test_passes_count_the_first(passes, draws):
    state = cc.game("klondike", passes=passes).deal(1)
    state.play_all(["draw"] * draws)
    assert state.is_over or reason(state, "draw") == "no_passes"


def test_the_stock_is_remembered_once_seen():
    state = KLONDIKE.deal(1)
    state.play_all(["draw"] * 9)
    (stock,) = (zone for zone in state.view(0).to_dict()["zones"] if zone["name"] == "stock")
    assert (stock["cards"], stock["known"]) == ([], texts(state.stock))
    assert state.view(0).sample(1).stock == state.stock


def test_vegas_starts_in_debt():
    assert cc.game("klondike", scoring="vegas").deal(1).scores == [-52]


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ({"columns": ["KS"]}, "7 columns, not 1"),
        ({"columns": padded(["QS"], 7)}, "KS is missing"),
        ({"columns": padded(["KS", "KS"], 7)}, "KS is dealt twice"),
        ({"columns": padded(["|KS QS"], 7)}, "QS cannot lie face up on KS"),
        ({"columns": padded(["KS|"], 7)}, "must lie face up"),
        ({"columns": "KS"}, "columns is a list"),
        ({"hands": ["KS"]}, "no hands"),
        ({"stock": "KS"}, "belong to a position"),
        ({"deck": cc.Deck(52), "winnable": True}, "takes no deck"),
        ({"winnable": "yes"}, "True or False"),
    ],
)
def test_a_wrong_start_is_refused(start, words):
    with pytest.raises(cc.OptionError, match=words):
        KLONDIKE.deal(**start)


def test_other_games_take_no_columns_and_no_winnable():
    for start in ({"columns": ["AS"]}, {"winnable": True}):
        with pytest.raises(cc.OptionError, match=r"takes no columns|only for the patiences"):
            cc.game("durak").deal(**start)


@pytest.mark.parametrize("shown", [False, True])
def test_a_position_is_saved_with_what_lies_face_up(shown):
    state = klondike("KS|KH QS JH", "QC KD", "KC", stock="QH", waste="JS", open=shown)
    state.play("draw")
    assert cc.from_json(state.to_json()).view(0) == state.view(0)


RUN = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def test_a_space_bars_the_deal_and_the_deal_is_not_stuck():
    """Nothing can move but into the space, by splitting a run."""
    cards = RUN.split() * 4
    tops = ["AS", "AS", "AS", "KS", "KS", "KS", "KS", "5S", "AS"]
    for card in [*tops, "2S"]:
        cards.remove(card)
    columns = [f"{cards.pop()} {top}" for top in tops[:8]]
    stock = [cards.pop() for _ in range(10)]
    state = spider(*columns, " ".join(cards) + "|2S AS", stock=stock)
    assert not state.is_over
    assert reason(state, "deal") == "empty_column"
    assert "Column 9 is empty" in state.why_not("deal")
    assert patience.has_useful_move(state.view(0))
    state.play_all(["AS@8>9", "deal"])


def test_a_finished_run_leaves_and_scores():
    state = spider("|" + RUN[:-3], "AS")
    assert state.scores == [1200]
    state.play("AS>0")
    assert (state.ending, state.scores, state.payoffs) == ("played out", [1299], [1])


def test_twins_in_spider_are_told_apart_by_their_column():
    rest = RUN.split() * 2
    for card in ("7S", "7S", "8S"):
        rest.remove(card)
    state = spider("7S", "7S", "8S", rest)
    assert "7S@0>2 or 7S@1>2" in state.why_not("7S>2")
    assert reason(state, "8S>0") == "does_not_fit"
    state.play("1>2")
    assert str(state.history[0].move) == "7S@1>2"


def test_twins_in_a_pyramid_are_told_apart_by_their_place():
    state = with_first(cc.game("double_pyramid", rows=3), "2C 2D 2H 7H 7H 6C KS")
    assert {"7H+6C", "7H'+6C", "KS"} <= set(texts(state.legal_moves()))
    assert reason(state, "6C") == "ambiguous"
    assert reason(state, "7H+KS") == "no_pair"
    assert reason(state, "2C+JC") == "not_free"
    for typed in ("7H'+6C", "6c + 7h'", "7H@4+6C", "5+4", "6C 7H'"):
        twin = state.copy()
        twin.play(typed)
        assert {"place 3", "place 4"} & filled_zones(twin).keys() == {"place 3"}
    assert str(patience.drag(state.view(0), "place 5", "place 4")) == "7H'+6C"
    assert str(patience.drag(state.view(0), "turned", "discard")) == "KS"
    assert patience.drag(state.view(0), "place 3", "place 4") is None


ROW = [[2 * place, 0, 0] for place in range(8)]


def test_only_a_stuck_player_may_shuffle():
    state = cc.game("mahjong", layout=ROW, shuffles=1).deal(1, deck="AC 2C AD AH 2D 2H 2S AS")
    assert reason(state, "shuffle") == "not_stuck"
    state.play_all(["AC+AS", "2C+2S"])
    assert texts(state.legal_moves()) == ["shuffle", "resign"]
    state.play("shuffle")
    assert sorted(filled_zones(state)[f"place {n}"][0] for n in range(2, 6)) == [
        "2D",
        "2H",
        "AD",
        "AH",
    ]
    assert cc.from_json(state.to_json()).zones == state.zones


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ("turtel", "Did you mean 'turtle'"),
        (ROW[:6], "multiple of 4"),
        ([*ROW[:3], [3, 1, 0]], "overlap"),
        ([[0, 0, layer] for layer in range(4)], "No way was found"),
        ([[0, 0]] * 4, "three numbers"),
        ([[0, 0, -1]] * 4, "from 0 to 255"),
    ],
)
def test_a_wrong_layout_is_refused(layout, words):
    with pytest.raises(cc.OptionError, match=words):
        cc.game("mahjong", layout=layout)


def assert_wins(state, solution):
    assert (solution.verdict, solution.value) == ("won", 1)
    state = state.copy()
    state.play_all(texts(solution.moves))
    assert (state.ending, state.payoffs) == ("played out", [1])
    return state


@pytest.mark.parametrize("layout", cc.game("mahjong")._info.options["layout"].values)
@pytest.mark.parametrize("match", ["rank", "rank_and_colour"])
def test_every_seeded_mahjong_deal_is_won(layout, match, effort):
    game = cc.game("mahjong", layout=layout, match=match)
    assert len(game.deck) in (52, 104)
    for state in map(game.deal, range(int(200 * effort))):
        assert_wins(state, cc.solve(state, positions=10**7))


@pytest.mark.parametrize("name", NAMES)
def test_a_won_line_replays_by_the_plain_rules(name, sized):
    rng, won = random.Random(1), 0
    while won < sized(4, 100):
        game = random_game(cc.game(name)._info, rng)
        state = game.deal(rng.getrandbits(32))
        for _ in range(rng.choice([0, 5, 20])):
            if not state.is_over:
                play_one(state, rng)
        if not state.is_over and (solution := cc.solve(state, positions=30_000)).moves:
            end = assert_wins(state, solution)
            assert reference_of(game, saved_start(end.view(0).sample(0))).payoffs == [1]
            won += 1


def test_the_published_verdicts_hold():
    with outside_data("klondike.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    checked = 0
    for row, draw in ((row, draw) for row in rows for draw in (1, 3) if row[f"draw{draw}"] != "?"):
        state = klondike(*row["tableau"].split("/"), stock=row["stock"], draw=draw)
        solution = cc.solve(state, positions=10**8)
        if row[f"draw{draw}"] == "solvable":
            assert_wins(state, solution)
        else:
            assert (solution.verdict, solution.value, solution.moves) == ("lost", 0, [])
        checked += 1
    assert checked == 8


def test_out_of_time_or_moves_is_not_lost():
    state = cc.game("spider", suits=4).deal(1)
    assert (cc.solve(state, positions=10).verdict, cc.solve(state, positions=10).value) == (
        "unknown",
        None,
    )
    assert cc.solve(cc.game("mahjong", max_moves=5).deal(1)).verdict == "unknown"
    state.play("resign")
    assert cc.solve(state).verdict == "lost"


WINNABLE = {
    KLONDIKE: "07f051de2fa9",
    cc.game("klondike", draw=1): "ca240003887e",
    cc.game("klondike", passes=3): "36cf18ed244b",
    cc.game("spider"): "5b8ef0da207f",
    cc.game("spider", suits=2): "4590b95da185",
    cc.game("spider", suits=4): "bbd4397f43ec",
    cc.game("double_pyramid"): "e86caa18cbae",
    cc.game("mahjong"): "620c2f82bde5",
}


def fingerprint(game):
    decks = " ".join(saved_start(game.deal(seed, winnable=True))["deck"] for seed in range(4))
    return hashlib.sha256(decks.encode()).hexdigest()[:12]


@pytest.mark.parametrize(("game", "pinned"), WINNABLE.items(), ids=repr)
def test_winnable_deals_can_be_won_and_never_change(game, pinned):
    assert fingerprint(game) == pinned
    state = game.deal(9, winnable=True)
    assert_wins(state, cc.solve(state, positions=10**8))


def test_winnable_passes_over_a_lost_shuffle_and_gives_up_where_none_can_be_won():
    seed = next(s for s in range(99) if cc.solve(KLONDIKE.deal(s), positions=999).verdict == "lost")
    assert cc.solve(KLONDIKE.deal(seed, winnable=True), positions=10**7).verdict == "won"
    with pytest.raises(cc.CardcoreError, match="none of 2000 shuffles"):
        cc.game("klondike", max_moves=3).deal(1, winnable=True)


def test_winnable_gives_up_sooner_where_each_shuffle_is_a_long_search():
    with pytest.raises(cc.CardcoreError, match=r"none of \d{1,3} shuffles"):
        cc.game("double_pyramid", rows=10, passes=1, goal="all").deal(1, winnable=True)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("bot", [bots.Expert(500), bots.ISMCTS(8), bots.Heuristic()], ids=repr)
def test_bots_win_or_resign_and_never_go_round(name, bot, sized):
    rng = random.Random(2)
    for _ in range(sized(1, 30)):
        runs = cc.simulate(random_game(cc.game(name)._info, rng), 2, bot, seed=1, threads=1)
        assert runs.lengths.max() < 1000


@pytest.mark.parametrize("name", NAMES)
def test_hints_finish_a_deal_in_which_the_player_has_wandered(name):
    rng = random.Random(3)
    for seed in range(2):
        state, bot = cc.game(name).deal(seed), bots.Expert(500)
        while not state.is_over:
            wanders = len(state.history) < 150 and rng.random() < 0.3
            state.play(
                rng.choice(state.legal_moves()[:-1]) if wanders else bot.choose(state.view(0))
            )
        assert len(state.history) < 1000
        if state.ending == "resigned":
            state.undo()
            assert cc.solve(state, positions=10**5).verdict != "won"


def test_expert_plays_far_better_than_the_heuristic_and_wins_what_is_open():
    expert, heuristic = (
        cc.simulate(KLONDIKE, 80, bot, seed=1) for bot in (bots.Expert(500), bots.Heuristic())
    )
    assert expert.payoffs.mean() > heuristic.payoffs.mean() + 0.15
    state = cc.game("klondike", open=True).deal(1, winnable=True)
    while not state.is_over:
        state.play(patience.hint(state.view(0)))
    assert state.payoffs == [1]
    assert patience.hint(state.view(0)) is None


def test_a_card_that_a_column_may_need_is_not_safe():
    black_jacks = ["KS", "KC", "QS", "QC", "JS", "JC", "TS", "TC"]
    state = klondike("KH QH", "KD", stock=black_jacks)
    assert patience.safe_moves(state.view(0)) == []
    state = klondike("KH QH", "KD", stock=black_jacks[:6])
    assert texts(patience.safe_moves(state.view(0))) == ["QH>F"]


def test_auto_play_finishes_a_deal_that_is_all_in_order():
    state = klondike("|KS QH JS", "|KH QS", "KD QD", "KC")
    assert len(patience.auto_play(state)) == 8
    assert state.ending == "played out"


def test_drawing_for_ever_is_no_useful_move():
    state = next(
        s for s in map(KLONDIKE.deal, range(99)) if cc.solve(s, positions=99).verdict == "lost"
    )
    while move := patience.hint(state.view(0)):
        assert patience.has_useful_move(state.view(0))
        state.play(move)
    assert not state.is_over
    assert not patience.has_useful_move(state.view(0))


def spider_with_no_stock(columns):
    return cc.game("spider", suits=2).deal(columns=columns.split(","), stock="")


def test_spider_finds_a_way_on_that_first_makes_things_worse():
    state = spider_with_no_stock(
        "QS JH 3H|6H 5H 4H 3H 2H 7H 6S 5S TS 9H 8S 7S, QS 8S|6H 5H 9S 5S 4H 3H 4S, |KS QS, |JH,"
        "QH 6S 7S TS|KH TH 9S 8H 7S 6S 5S KH QH JH TH 9H 8S, AH 3S|2H KH,"
        "3S 4S JS 4S|JS TS 9S 8H 7H 6H 5H 4H 3S 2S AS 5H 4H 8H 7H 2S,"
        "AH AH|KS JS TH 9H 8H 5S 4S 3S 2S AS 2H AH, 6H AS JS TS|3H 2H KS QS,"
        "QH 7H|2S AS KS 9S KH QH JH TH 9H 8S 7S 6S"
    )
    assert patience.has_useful_move(state.view(0)) is True
    assert patience.hint(state.view(0)) is not None


def test_spider_is_proved_stuck_though_its_runs_can_be_shuffled_for_ever():
    state = spider_with_no_stock(
        "6H 6H 5H 5H KH|3H 2H AH 5S 4S 3S 2S AH, |KH QH JH TH 9H 8H 7H, |KS QS JS TS,"
        "6S|7S 7H 6H 5S 4S 3S 2S, |KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S, |KH QH JH TH 9H 8H, 4H|3H,"
        "AS 9S 4H 7H|TH TS 9S 8H 7S 6S 5H 4H 3H 2H AH, JH 9H|AS KS QH, AS 8S 2H 8S|QS JS"
    )
    assert patience.has_useful_move(state.view(0)) is False


CAREFUL_BOTS = [bots.Heuristic(), bots.ISMCTS(8, seed=1), bots.level(1, seed=1), bots.Expert(300)]


@pytest.mark.parametrize("bot", CAREFUL_BOTS, ids=repr)
def test_a_run_waits_for_the_deal_if_too_few_cards_would_be_left_to_fill_the_columns(bot):
    columns = ["|KS QS JS TS 9S 8S 7S", "6S", "5S", "4S", "3S", "2S", "AS", "KS", "QS", "JS"]
    state = spider(*columns, stock="6S 5S 4S 3S 2S AS TS 9S 8S 7S")
    while not state.is_over:
        state.play(bot.choose(state.view(0)))
    assert state.payoffs == [1]


@pytest.mark.parametrize("bot", CAREFUL_BOTS, ids=repr)
@pytest.mark.parametrize(("runs", "stock"), [(3, 20), (4, 30), (5, 50)])
def test_no_bot_strands_the_stock(bot, runs, stock):
    rest = RUN.split() * (runs - 1)
    columns = ["|KS QS JS TS 9S 8S 7S", "6S", "5S", "4S", "3S", "2S", "AS", rest[:-stock]]
    state = spider(*columns, stock=rest[-stock:])
    while not state.is_over:
        state.play(bot.choose(state.view(0)))
    assert not state.stock


def cards_to_go(state):
    """The cards that lie face down, those in the stock, and all that are not yet cleared."""
    sizes = {name: len(cards) for name, cards in filled_zones(state).items()}
    kinds = ("beneath", "stock", ("beneath", "stock", "waste", "column", "place", "turned"))
    return [sum(size for name, size in sizes.items() if name.startswith(kind)) for kind in kinds]


def longest_idle_stretch(state, bot):
    """Plays to the end. Returns the most moves in a row that turn, deal or clear nothing new."""
    fewest = cards_to_go(state)
    idle = longest = 0
    while not state.is_over and longest < 100:
        state.play(bot.choose(state.view(0)))
        now = list(map(min, fewest, cards_to_go(state)))
        idle = idle + 1 if now == fewest else 0
        longest = max(longest, idle)
        fewest = now
    return longest


@pytest.mark.parametrize(
    "game",
    [*map(cc.game, NAMES), cc.game("spider", suits=4), cc.game("spider", open=True)],
    ids=repr,
)
def test_a_planner_does_not_wander(game, sized):
    bot = bots.Expert(sized(500, None), seed=0)
    for seed in range(35, sized(37, 45)):
        assert longest_idle_stretch(game.deal(seed), bot) < 100


def test_hints_win_a_deal_of_spider_that_tempts_them_to_wander():
    state = cc.game("spider").deal(35)
    while move := patience.hint(state.view(0)):
        state.play(move)
        assert len(state.history) < 300
    assert state.payoffs == [1]


@pytest.mark.parametrize("suits", [1, 2])
def test_a_planner_does_not_wander_once_a_person_has_left_its_plan(suits):
    bot = bots.Expert(300)
    state = cc.game("spider", suits=suits).deal(35)
    rng = random.Random(4)
    while len(state.stock) > 20:
        state.play(bot.choose(state.view(0)))
    for _ in range(5):
        state.play(rng.choice(state.legal_moves()[:-1]))
    assert longest_idle_stretch(state, bot) < 100


def test_a_small_search_wins_spider_far_more_often_than_the_heuristic():
    game = cc.game("spider", suits=2)
    expert, heuristic = (
        cc.simulate(game, 30, bot, seed=1) for bot in (bots.Expert(300), bots.Heuristic())
    )
    assert expert.payoffs.mean() > heuristic.payoffs.mean() + 0.2


def test_the_weights_are_small_and_say_how_they_were_made():
    games = Path(__file__).parent.parent / "rust" / "games" / "src"
    files = {path: game for game in NAMES for path in (games / game).rglob("*.safetensors")}
    assert 0 < sum(path.stat().st_size for path in files) < 10**6
    for path, game in files.items():
        data = path.read_bytes()
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])["__metadata__"]
        label = json.loads(header["cardcore"])["label"]
        assert label["game"] == game
        assert label["recipe"].startswith(f"train_patience {game}")
        for options in [label["options"], *label["variants"]]:
            assert options.items() <= cc.game(game, **options).options.items()


def test_a_drag_finds_its_move():
    view = klondike("KS|KH QS JH", "QC", "KD", "KC", "QH", stock="JS").view(0)
    assert str(patience.drag(view, "column 0", "column 2")) == "QS>2"
    assert str(patience.drag(view, "column 0", "foundation 0")) == "JH>F"
    assert str(patience.drag(view, "stock", "waste")) == "draw"
    assert patience.drag(view, "column 0", "column 2", "JH") is None
    with pytest.raises(cc.OptionError, match="Did you mean 'waste'"):
        patience.drag(view, "wast", "column 1")


def test_a_match_pays_the_share_of_deals_won():
    match = cc.match("mahjong", deals=4, seed=1)
    match.play("resign")
    match.run([bots.Expert(1000)])
    assert (match.payoffs, match.winners, match.totals) == ([0.75], [0], [312])


@pytest.mark.parametrize(("seed", "bot"), [(217, bots.Expert()), (20_004, bots.level(1))], ids=repr)
def test_a_planner_does_not_go_to_and_fro(seed, bot):
    state = cc.game("klondike", max_moves=400).deal(seed)
    while not state.is_over:
        state.play(bot.choose(state.view(0)))
    assert state.ending in ("resigned", "played out")
