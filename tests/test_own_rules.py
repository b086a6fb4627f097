"""Games written in Python: the examples, all that they get for free, and the usual slips."""

import contextlib
import itertools
import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import jsonschema
import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test

import cardcore as cc
from cardcore import bots, pictures, rl, schema, words
from crazy_eights import CrazyEights
from euchre import Euchre
from freecell import FreeCell
from hearts_rules import Hearts

FOLDER = Path(__file__).parent.parent / "examples" / "games"
FILES = {CrazyEights: "crazy_eights.py", Euchre: "euchre.py", FreeCell: "freecell.py"}
examples = pytest.mark.parametrize("rules", FILES)


def played(game, seed, moves=10_000):
    state, rng = game.deal(seed), random.Random(seed)
    while not state.is_over and len(state.history) < moves:
        legal = state.legal_moves()
        state.play(rng.choice([move for move in legal if move.kind != "resign"] or legal))
    return state


@pytest.mark.parametrize("rules", [*FILES, Hearts])
def test_the_examples_conform(rules, sized):
    cc.check_rules(rules, deals=sized(3, 50))


def test_the_examples_are_short():
    lengths = [len((FOLDER / name).read_text("utf-8").splitlines()) for name in FILES.values()]
    assert lengths[0] < 80
    assert max(lengths) < 160


def test_the_tutorial_builds_the_example():
    page = (FOLDER.parent.parent / "docs" / "your-own-game.md").read_text("utf-8")
    names = {}
    for block in page.split("```python\n")[1:]:
        exec(block.partition("```")[0], names)
        if "suggest" in vars(names.get("CrazyEights", object)):
            break
    ours, theirs = (played(cc.game(rules), 3) for rules in (names["CrazyEights"], CrazyEights))
    assert (ours.history, ours.scores) == (theirs.history, theirs.scores)


@pytest.mark.parametrize("stick", [True, False])
def test_euchre_matches_openspiel(stick, sized):
    game = cc.game(Euchre, stick_the_dealer=stick)
    theirs = pyspiel.load_game("euchre", {"stick_the_dealer": stick})
    texts = [rank + suit for rank in "9TJQKA" for suit in "CDHS"]
    texts += ["pass", *(f"trumps {suit}" for suit in "CDHS"), "alone", "together"]
    results = set()
    for seed in range(sized(300, 5000)):
        rng = random.Random(seed)
        state, mirrored = game.deal(seed, dealer=0), theirs.new_initial_state()
        mirrored.apply_action(0)
        dealt = [card for cards in zip(*state.hands, strict=True) for card in cards]
        for card in [*dealt, *state.zones["turned"]]:
            mirrored.apply_action(texts.index(str(card)))
        eagerness = rng.choice([0.1, 1])
        while not state.is_over:
            legal = [str(move) for move in state.legal_moves()]
            assert state.turn == mirrored.current_player()
            assert sorted(map(texts.index, legal)) == mirrored.legal_actions()
            move = "pass" if "pass" in legal and rng.random() > eagerness else rng.choice(legal)
            state.play(move)
            mirrored.apply_action(texts.index(move))
        assert mirrored.is_terminal()
        assert state.payoffs == mirrored.returns()
        results.add(max(state.scores))
    assert results >= ({1, 2} if stick else {0, 1, 2})


@pytest.mark.parametrize("seed", range(4))
def test_hearts_in_python_has_the_moves_scores_and_odds_of_ours(seed):
    ours = played(cc.game("hearts", passing="none"), seed)
    order = json.loads(ours.to_json())["start"]["deck"]
    state, twin = cc.game(Hearts).deal(deck=order), ours.game.deal(deck=order)
    for _, move in ours.history:
        assert list(map(str, state.legal_moves())) == list(map(str, twin.legal_moves()))
        odds = [
            view.odds()[:, [view.places.index(f"hand {seat}") for seat in range(4)]]
            for view in (state.view(0), twin.view(0))
        ]
        assert not twin.history or np.allclose(*odds)
        state.play(move)
        twin.play(move)
    assert state.payoffs == ours.payoffs


@examples
def test_a_deal_is_saved_pickled_and_undone(rules, tmp_path):
    state = played(cc.game(rules), 1, 12)
    cc.save(state, tmp_path / "deal.json")
    for twin in (cc.load(tmp_path / "deal.json", rules=rules), pickle.loads(pickle.dumps(state))):
        assert (twin.game, twin.zones, twin.view(0)) == (state.game, state.zones, state.view(0))
    assert pickle.loads(pickle.dumps(state.view(0))) == state.view(0)
    state.undo()
    assert state.view(0).to_dict() == played(state.game, 1, 11).view(0).to_dict()


def test_a_save_names_no_code_and_needs_its_own_class():
    saved = cc.game(Hearts).deal(1).to_json()
    assert "hearts_rules" not in saved
    with pytest.raises(cc.ParseError, match="rules="):
        cc.from_json(saved)
    with pytest.raises(cc.ParseError, match="'Hearts', not of 'Euchre'"):
        cc.from_json(saved, rules=Euchre)


def test_a_reshuffle_is_saved_sampled_and_hidden():
    game = cc.game(CrazyEights, players=6)
    deals = (played(game, seed) for seed in range(100))
    state = next(it for it in deals if any(event.kind == "shuffle" for event in it.events(None)))
    assert cc.from_json(state.to_json(), rules=CrazyEights).zones == state.zones
    state.undo()
    view = state.view(state.turn)
    samples = [view.sample(seed) for seed in range(10)]
    assert all(sample.view(view.seat) == view for sample in samples)
    assert len({str(sample.zones) for sample in samples}) > 1
    odds = view.odds()
    for zone, cards in state.zones.items():
        assert all(odds[game.deck.index(card), view.places.index(zone)] > 0 for card in cards)


def test_a_player_who_draws_is_known_to_have_had_no_fitting_card():
    hands = ["2C 3C", "4D 5D", "6H 7H"]
    state = cc.game(CrazyEights, players=3).deal(hands=hands)
    assert state.zones["centre"] == cc.cards("4C")
    state.play_all(["2C", "draw"])
    view = state.view(2)
    odds = dict(zip(state.game.deck, view.odds()[:, view.places.index("hand 1")], strict=True))
    assert odds[cc.Card("KC")] == pytest.approx(odds[cc.Card("8S")])
    assert 0 < odds[cc.Card("KC")] < odds[cc.Card("KS")] / 2


@examples
def test_views_fit_the_schema_and_have_words_pictures_and_tensors(rules):
    game = cc.game(rules)
    for moves in (0, 9, 10_000):
        view = played(game, 2, moves).view(0)
        jsonschema.validate(json.loads(json.dumps(view.to_dict())), schema.json_schema())
        assert game.title in pictures.svg(view)
        assert view.tensor().shape == game.tensor_shape
        for language in map(words.language, words.languages()):
            assert all(language.story(view.events()))
            assert all(game.move(language.text(move)) == move for move in view.legal_moves())


@examples
def test_every_bot_plays(rules):
    state = played(cc.game(rules), 0, 3)
    view = state.view(state.turn)
    for bot in (bots.Random(), bots.Heuristic(), bots.ISMCTS(20, threads=2), bots.level(1)):
        assert bot.choose(view) in view.legal_moves()
        assert bot.choose(view, among=view.legal_moves()[-2:]) in view.legal_moves()[-2:]
    assert bots.Expert(20).analyse(view).simulations == 20


def test_search_beats_random_play():
    result = cc.arena(cc.game(Euchre), bots.ISMCTS(12), bots.Random(), deals=30, seed=1, threads=1)
    assert result.interval[0] > 0


def test_threads_and_processes_give_the_same_deals():
    game = cc.game(CrazyEights, players=3)
    alone = cc.simulate(game, 40, seed=1, threads=1).scores
    assert (cc.simulate(game, 40, seed=1, threads=2).scores == alone).all()
    with ProcessPoolExecutor(2) as pool:
        assert (cc.simulate(game, 40, seed=1, executor=pool).scores == alone).all()


def test_a_match_ends_at_its_target():
    match = cc.match(Euchre, seed=1, target=5)
    match.run(bots.Heuristic(seed=1))
    assert [match.totals[seat] >= 5 for seat in range(4)] == [s in match.winners for s in range(4)]
    assert len(match.winners) == 2
    assert pickle.loads(pickle.dumps(match)).totals == match.totals


def test_rules_may_add_up_their_own_totals():
    def add_up(self, totals, scores):
        return [total + min(score, 5) for total, score in zip(totals, scores, strict=True)]

    match = cc.match(snap_with(add_up=add_up, target=12), seed=1)
    match.run(bots.Random(seed=1))
    assert (match.totals, len(match.deals)) == ([15, 15], 3)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo():
    api_test(rl.pettingzoo_env(cc.game(Euchre)), num_cycles=30)


def test_refusals():
    state = cc.game(CrazyEights).deal(hands=["2C 3D", "4D 5D"])
    assert state.why_not("3D") is None
    state.play("3d")
    assert state.why_not("KS") == state.why_not("2C") == "Seat 1 does not hold that card."
    assert state.why_not("pass") == "That move is not allowed."
    state.undo()
    state.play("2C")
    assert state.why_not("4D") == "Play clubs, the same rank, or an eight."


@examples
def test_the_terminal_plays_and_resumes(rules, tmp_path):
    def run(*flags, typed):
        command = [sys.executable, "-m", "cardcore", "play", str(FOLDER / FILES[rules]), *flags]
        done = subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    first = str(cc.game(rules).deal(4).legal_moves()[0])
    run("--seed=4", "--pace=0", "--level=1", "--save=game.json", typed=f"rules\n{first}\nquit\n")
    assert str(cc.load(tmp_path / "game.json", rules=rules).history[0].move) == first
    assert cc.game(rules).title in run("--resume=game.json", "--seat=none", "--pace=0", typed="")
    assert cc.load(tmp_path / "game.json", rules=rules).is_over


class Snap(cc.Rules):
    """The least game: each plays any card, until the hands are empty."""

    seats = (2,)
    deck = 24

    def deal(self):
        return {"hand": 3, "centre": 0}

    def legal(self, table, seat):
        return table.hand(seat)

    def play(self, table, seat, move):
        table.move(move, "centre")
        if len(table["centre"]) == 6:
            table.end()

    def scores(self, table):
        return [table["centre"][-2].rank, table["centre"][-1].rank]


def snap_with(**methods):
    return type("Slip", (Snap,), methods)


def counting_on_itself(self, table, seat, move):
    table.move(move, "centre")
    self.count += 1
    if self.count == 6:
        table.end()


def peeking_into_data(self, table, seat, move):
    Snap.play(self, table, seat, move)
    table.next_card = table.top("stock")


def first_legal(self, table, seat):
    return table.hand(seat)[: 1 + (table["stock"][-1].suit in "CD")]


SLIPS = [
    ("loses 8 of the 24", {"deal": lambda self: {"hand": 3, "centre": 0, "stock": 10}}),
    ("gives out 40", {"deal": lambda self: {"hand": 20}}),
    ("Did you mean 'centre'", {"deal": lambda self: {"hand": 3, "center": 0}}),
    ("no zone 'centre'", {"deal": lambda self: {"hand": 3}}),
    ("never ends", {"play": lambda self, table, seat, move: None}),
    ("no legal move", {"play": lambda self, table, seat, move: table.move(move, "centre")}),
    ("depend on a hidden card", {"legal": first_legal}),
    (
        "outside the table",
        {"start": lambda self, table: setattr(self, "count", 0), "play": counting_on_itself},
    ),
    ("outside the table", {"legal": lambda self, table, seat: [random.choice(table.hand(seat))]}),
    ("breaks the history: table.next_card", {"play": peeking_into_data}),
    ("nor listed by moves", {"legal": lambda self, table, seat: ["pass"]}),
    ("list of moves", {"legal": lambda self, table, seat: None}),
    ("Only start and play", {"legal": lambda self, table, seat: table.end()}),
    ("each of the 2 seats", {"scores": lambda self, table: [1]}),
    ("each of the 2 seats", {"scores": lambda self, table: [1, float("nan")]}),
    ("whole numbers", {"scores": lambda self, table: [1, 0.5]}),
    ("holds a object", {"start": lambda self, table: setattr(table, "thing", object())}),
    ("is_secret", {"play": lambda self, table, seat, move: table.move(move, ("hand", 1 - seat))}),
    ("face_up", {"play": lambda self, table, seat, move: table.show(table.draw(("hand", seat)))}),
    ("is a method", {"start": lambda self, table: setattr(table, "draw", 1)}),
    ("A seat must be", {"start": lambda self, table: setattr(table, "turn", 2)}),
    ("twice", {"moves": lambda self: ["pass", "pass"]}),
    ("A move is a card", {"moves": lambda self: [["bid", 1]]}),
    ("seats must list", {"seats": 4}),
    ("allow in seats", {"players": 4}),
    ("needs a default", {"__init__": lambda self, size: None}),
    ("card twice", {"deck": "AS AS KS QS JS TS"}),
]


@pytest.mark.parametrize(("message", "methods"), SLIPS, ids=[message for message, _ in SLIPS])
def test_slips_are_named(message, methods):
    with pytest.raises(cc.RulesError, match=message):
        cc.check_rules(snap_with(**methods))


class Boast(Snap):
    """A player with any ace may say so, which no `show` or `lacks` can state."""

    def moves(self):
        return ["ace"]

    def legal(self, table, seat):
        has_ace = any(card.rank == 14 for card in table.hand(seat))
        return [*table.hand(seat), *["ace"] * (has_ace and len(table["centre"]) < 1)]

    def play(self, table, seat, move):
        if move != "ace":
            super().play(table, seat, move)
        if table["centre"] and not table.hand(1 - seat):
            table.turn = seat


def test_what_the_rules_cannot_state_is_still_true_of_samples_and_odds():
    with pytest.raises(cc.RulesError, match="'ace' by seat"):
        cc.check_rules(Boast)
    cc.check_rules(Boast, deals=5, strict=False)
    state = cc.game(Boast).deal(zones={"hand 0": "AS 9C 9D", "hand 1": "AC AD AH"})
    state.play("ace")
    view = state.view(1)
    assert all(cc.Card("AS") in view.sample(seed).hands[0] for seed in range(20))
    assert view.odds()[state.game.deck.index(cc.Card("AS")), view.places.index("hand 0")] > 0.99


@pytest.mark.parametrize("source", ["stock", "hand 1"])
def test_cards_drawn_face_up_are_known_to_all(source):
    def play(self, table, seat, move):
        if not table["centre"]:
            table.draw("hand 0", 2, source, face_up=True)
        table.move(move, "centre")
        if not table.hand(1 - seat):
            table.end()

    rules = snap_with(play=play)
    cc.check_rules(rules, deals=5)
    state = cc.game(rules).deal(1)
    before = set(state.hands[0])
    state.play(state.legal_moves()[0])
    known = state.view(None).to_dict()["zones"][0]["known"]
    assert set(cc.cards(known)) == set(state.hands[0]) - before
    assert state.view(1).tensor().shape == state.game.tensor_shape


def test_a_position_is_saved_zone_for_zone():
    rules = snap_with(deal=lambda self: {"hand": 3, "pile": 2, "turned": 2, "centre": 0})
    state = cc.game(rules).deal(zones={"hand 0": "AS", "pile 1": "9C KD TC", "centre": "QS JS"})
    assert state.zones["pile 1"] == cc.cards("9C KD TC")
    assert cc.from_json(state.to_json(), rules=rules).zones == state.zones
    with pytest.raises(cc.OptionError, match="'waste' is no zone"):
        state.game.deal(zones={"waste": "AS"})
    with pytest.raises(cc.OptionError, match="game of your own"):
        cc.game("durak").deal(zones={"hand 0": "AS"})


def test_the_least_game_conforms_and_a_missing_method_is_named():
    cc.check_rules(Snap)
    with pytest.raises(cc.RulesError, match="deal, legal, play, scores"):
        cc.game(type("Nothing", (cc.Rules,), {}))


class Fragile(CrazyEights):
    """It fails halfway through any call, once it is told to."""

    is_failing = False

    def start(self, table):
        super().start(table)
        self.fail()

    def legal(self, table, seat):
        return self.fail() or super().legal(table, seat)

    def play(self, table, seat, move):
        super().play(table, seat, move)
        self.fail()

    def fail(self):
        if self.is_failing:
            raise ZeroDivisionError("mine")


CALLS = {
    "legal": lambda state, view: state.legal_moves(),
    "play": lambda state, view: state.play("draw"),
    "play_all": lambda state, view: state.play_all(["draw"]),
    "why_not": lambda state, view: view.why_not("draw"),
    "undo": lambda state, view: state.undo(),
    "view": lambda state, view: state.view(None),
    "to_dict": lambda state, view: view.to_dict(),
    "sample": lambda state, view: view.sample(0).to_json(),
    "unpickle": lambda state, view: pickle.loads(pickle.dumps(view)),
    "load": lambda state, view: cc.from_json(state.to_json(), rules=Fragile),
    "deal": lambda state, view: state.game.deal(),
    "match": lambda state, view: cc.match(state.game),
    "random": lambda state, view: bots.Random().choose(view),
    "among": lambda state, view: bots.Random().choose(view, among=["draw"]),
    "threads": lambda state, view: bots.ISMCTS(50, threads=2).analyse(view),
    "simulate": lambda state, view: cc.simulate(state.game, 500, threads=2),
    "solve": lambda state, view: cc.solve(state),
    "env": lambda state, view: rl.VectorEnv(state.game, 2).reset(),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_an_exception_comes_out_as_itself_and_changes_nothing(call, monkeypatch, capfd):
    state = played(cc.game(Fragile), 1, 5)
    view = state.view(state.turn)
    before = state.to_json(), state.zones
    monkeypatch.setattr(Fragile, "is_failing", True)
    with pytest.raises(ZeroDivisionError, match="mine"):
        call(state, view)
    monkeypatch.undo()
    assert (state.to_json(), state.zones, state.view(state.turn)) == (*before, view)
    assert capfd.readouterr().err == ""


def test_a_move_that_fails_halfway_changes_nothing():
    def play(self, table, seat, move):
        table.count = 1
        table.draw("centre", source=("hand", 1))
        raise KeyError(move)

    state = cc.game(snap_with(play=play)).deal(1)
    before = state.to_json(), state.zones, state.view(0).tensor().tolist()
    with pytest.raises(KeyError):
        state.play(state.legal_moves()[0])
    assert (state.to_json(), state.zones, state.view(0).tensor().tolist()) == before


def test_a_checkpoint_knows_when_the_rules_have_changed(tmp_path):
    cc.simulate(cc.game(snap_with()), 5, seed=1, checkpoint=tmp_path / "run")
    other = cc.game(snap_with(scores=lambda self, table: [0, 1]))
    with pytest.raises(cc.CardcoreError, match="game"):
        cc.simulate(other, 5, seed=1, checkpoint=tmp_path / "run")


JUNK = [None, -1, 1, 2**70, 1.5, "", "AS", "stock", "hand 0", ("hand", 300), [[]], object()]


@pytest.mark.parametrize("method", ["hand", "top", "zone_of", "move", "draw", "shuffle", "lacks"])
def test_the_table_takes_any_arguments_without_a_crash(method):
    outcomes = set()

    def start(self, table):
        for count in (1, 2):
            for arguments in itertools.product(JUNK, repeat=count):
                try:
                    getattr(table, method)(*arguments)
                except (cc.CardcoreError, TypeError, OverflowError) as error:
                    outcomes.add(type(error))

    zones = cc.game(snap_with(start=start)).deal(1).zones
    assert sorted(card for cards in zones.values() for card in cards) == list(cc.Deck(24))
    assert outcomes & {cc.RulesError, cc.ParseError}


class Chaos(cc.Rules):
    """Each move draws or shuffles between two zones of any kind."""

    seats = (1, 2, 3)
    deck = 24

    def __init__(self, way=0):
        rng = random.Random(way)
        kinds = ["stock", "turned", "table", "centre", "discard", "waste", "hand 0", "passed 0"]
        kinds += ["column 1", "beneath 1", "foundation 2", "place 3"]
        kinds += [f"{kind} {self.players - 1}" for kind in ("hand", "buried", "taken", "pile")]
        kinds += [f"{kind} 0" for kind in ("face down", "shop", "dummy", "taken")]
        if self.players == 1 and way % 2:
            kinds = kinds[:6] + kinds[8:12]
        self.zones = {zone: rng.randrange(4) for zone in rng.sample(kinds, 6)} | {"stock": 0}
        self.steps = [(*rng.sample(list(self.zones), 2), rng.randrange(3)) for _ in range(6)]

    def deal(self):
        return self.zones

    def moves(self):
        return [("step", number) for number in range(6)]

    def start(self, table):
        table.made = 0

    def legal(self, table, seat):
        return self.moves()

    def play(self, table, seat, move):
        source, to, count = self.steps[move[1]]
        with contextlib.suppress(cc.RulesError):
            if to.startswith(("stock", "pile", "beneath")) and count:
                table.shuffle(table[source], to)
            else:
                table.draw(to, 1 + count, source, face_up=count == 1)
        table.made += 1
        if table.made == 12:
            table.end()

    def scores(self, table):
        return [len(table["stock"])] * self.players


@pytest.mark.parametrize("players", Chaos.seats)
def test_cards_may_go_between_any_zones(players, sized):
    for way in range(sized(25, 1000)):
        game = cc.game(Chaos, players=players, way=way)
        cc.check_rules(game, deals=1, seed=way)
        state = played(game, way, 9)
        for view in map(state.view, range(players)):
            odds = view.odds()
            for zone, cards in state.zones.items():
                assert all(odds[game.deck.index(it), view.places.index(zone)] > 0 for it in cards)
            assert view.tensor().shape == game.tensor_shape
            assert all(words.language("en").story(view.events()))
            assert pictures.svg(view)
        assert bots.ISMCTS(5).choose(state.view(state.turn)) in state.legal_moves()


def test_the_command_line_says_how_to_name_a_game_of_your_own(tmp_path):
    (tmp_path / "eights.py").write_text((FOLDER / "crazy_eights.py").read_text())

    def run(*arguments, typed=""):
        command = [sys.executable, "-m", "cardcore", *arguments]
        done = subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True)
        return done.stdout + done.stderr

    assert "Crazy Eights" in run("rules", "eights.py")
    assert "give its file: 'eights.py'" in run("play", "eights")
    run("play", "eights.py", "--seed=1", typed="quit\n")
    assert "play FILE.py --resume" in run("play", "--resume")
    ended = run("play", "eights.py", "--resume", "--seat=none", "--level=1", "--save=done.json")
    assert ended.endswith("Saved to done.json.\n")
    assert "review --rules FILE.py" in run("review", "done.json")
