"""Each parser, with what must hold for any bytes: they are refused with a `CardcoreError`, or
what is read from them can be used, and written and read again."""

import contextlib
import functools
import io
import json
import pickle
import random
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import cardcore as cc
from cardcore import bots, bridge, rl
from cardcore.bridge._event_report import as_csv, as_text
from cardcore.bridge._files.results import add_results, with_results
from networks import random_layers
from tables import EVERY_GAME, play_one

REFUSED = object()
HANDS = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
TABLE = bridge.TrickTable(bytes([6] * 20))


@dataclass(frozen=True)
class Parser:
    check: Callable[[bytes], None]
    seeds: Callable[[], Iterable[str]]
    words: str
    most_bytes: int
    is_json: bool = False
    most_cpu_seconds: int = 5


def attempt(read, *given, **options):
    with contextlib.suppress(cc.CardcoreError):
        return read(*given, **options)
    return REFUSED


def text_of(data):
    return data.decode(errors="surrogateescape")


def check_cards(data):
    for read in (cc.Card, cc.Deck, bridge.Hand, bridge.Deal):
        if (found := attempt(read, text_of(data))) is not REFUSED:
            assert read(str(found)) == found


def card_seeds():
    return ["AS, 10h; Д♠", "queen of spades", "дама пик", "🂡 ♠A A♠️", "BJ", "AKQ.T9.-.432", HANDS]


def after_moves(played, count):
    rng = random.Random(count)
    for _ in range(count):
        if not played.is_over:
            play_one(played if isinstance(played, cc.State) else played.state, rng)
    return played


@functools.cache
def states():
    games = {game.id: game for game in reversed(EVERY_GAME)}.values()
    return [after_moves(game.deal(1), count) for game in games for count in (0, 5, 14)]


@functools.cache
def trackers():
    """Each told a few things that it would accept."""
    rng, found = random.Random(1), []
    for game in EVERY_GAME:
        if (table := attempt(game.track, 0)) is REFUSED:
            continue
        for _ in range(rng.choice([10, 60, 400])):
            if awaited := table.waiting_for:
                attempt(enter_anything, table, awaited, rng)
        found.append(table)
    return found


def enter_anything(table, awaited, rng):
    if awaited.kind == "move":
        world = table.view().sample(seed=1)
        table.play(rng.choice(awaited.choices or world.legal_moves() or ["pass"]))
    else:
        enter = table.drew if awaited.kind == "draw" else table.saw
        enter(rng.sample(list(table.game.deck), awaited.count))


def check_move(data):
    """The first byte chooses where the rest is played."""
    place, text = sum(data[:1]), text_of(data[1:])
    state = states()[place % len(states())]
    if (move := attempt(state.game.move, text)) is not REFUSED:
        assert state.game.move(str(move)) == move
    is_played = attempt(state.copy().play, text) is not REFUSED
    assert is_played == (state.why_not(text) is None)
    table = trackers()[place % len(trackers())]
    entries = table.entries
    if attempt(table.play, text) is not REFUSED:
        table.undo()
    assert table.entries == entries
    for read in (bridge.Call, bridge.Contract, bridge.Strain, bridge.Seat, bridge.Vulnerability):
        if (found := attempt(read, text)) is not REFUSED:
            assert read(str(found)) == found


def move_seeds():
    for place, state in enumerate(states()):
        yield from (f"{place:c}{move}" for move in state.legal_moves()[:2])


def check_saved(data):
    if (loaded := attempt(cc.from_json, data)) is REFUSED:
        return
    assert cc.from_json(loaded.to_json()).to_json() == loaded.to_json()
    repr(loaded)
    if isinstance(loaded, bridge.Event):
        as_text(loaded), as_csv(loaded), loaded.boards
        return
    view = attempt(loaded.view) if isinstance(loaded, cc.Tracker) else loaded.view(loaded.turn)
    if view is not REFUSED:
        json.dumps(view.to_dict())
        view.tensor()
        after_moves(view.sample(seed=1), 3)
    if isinstance(loaded, cc.Match):
        str(loaded.sheet)
    if not isinstance(loaded, cc.Tracker):
        after_moves(loaded, 20).to_json()


def saved_seeds():
    samples = [state.view(0).sample(seed=1) for state in states()[1::3]]
    deals = [after_moves(game.deal(2), 8) for game in EVERY_GAME]
    laid = [attempt(s.game.deal, hands=s.hands, stock=s.stock or None) for s in states()[::3]]
    laid.append(cc.game("klondike").deal(columns=["QS", "KH KC", *[""] * 5], stock="KD KS"))
    matches = [after_moves(cc.match(info.id, seed=1), n) for info in cc.games() for n in (2, 90)]
    matches += [after_moves(cc.match("eroshki", players=2, seed=n), 60) for n in range(4)]
    kept = (*samples, *deals, *laid, *matches, *trackers(), evening())
    return [each.to_json() for each in kept if each is not REFUSED]


def check_boards(data, form):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", bridge.ParseWarning)
        boards = attempt(bridge.parse, data, errors="skip" if len(data) % 2 else "raise")
        for board in [] if boards is REFUSED else boards[:3]:
            str(board), board.score, board.number, attempt(board.state)
            if (text := attempt(bridge.dumps, board, form)) is not REFUSED:
                (again,) = bridge.parse(text)
                assert not board.deal or form == "lin" or again.deal == board.deal
                assert again.auction[: len(board.auction)] == board.auction
                assert [call.alert for call in again.auction] == [c.alert for c in board.auction]
                assert (again.tricks, again.trumps) == (board.tricks, board.trumps)
        if boards is not REFUSED:
            attempt(with_results, data, None, lambda it: it.deal and add_results(it, TABLE, None))


def board_seeds(form):
    tags = {"Event": "Soirée", "North": "Зоя", "Board": "1", "Room": "Open", "Date": "2001.02.03"}
    deals = [after_moves(cc.game("bridge").deal(count), count) for count in (0, 3, 20, 99)]
    boards = [bridge.Board.from_state(state, tags) for state in deals]
    boards.append(bridge.Board.numbered(2, HANDS, contract="4SX", declarer="S", tricks=3))
    boards[-1].tables["OptimumResultTable"] = [["N", "NT", "5"]]
    boards[-1].comments.append("A comment")
    return [bridge.dumps(some, form) for some in (*boards, boards[:2])]


def check_constraints(data):
    """A bar parts the seats, and then the sides."""
    texts = text_of(data).split("|")
    wishes = [attempt(bridge.Constraint, text) for text in texts[:4]]
    sides = dict(zip(("ns", "ew"), texts[4:], strict=False))
    if any(wish is REFUSED for wish in wishes):
        return
    seats = dict(zip(("north", "east", "south", "west"), wishes, strict=False))
    if (dealt := attempt(bridge.deals, 1, seed=1, **seats, **sides)) is not REFUSED:
        assert all(dealt[0][seat] in wish for seat, wish in seats.items())


def constraint_seeds():
    plain = ["15-17 balanced|5+S 8+", "4441/5440 9- SAK5", "4=4=4=1|AS", "12 hcp, 5 ♠|0-1C|37|"]
    return [*plain, "8+ (4H or good S)|7 losers|||25+ 8+ fit|2+ of top 3 C 3 controls"]


def evening():
    event = bridge.Event(bridge.mitchell(3, 1), names={1: "Ada & Зоя", 4: "=1"})
    for number, (board, table) in enumerate(event.missing[3:]):
        event.record(board, table, "4SX", "NESW"[number % 4], 8 + number)
    event.adjust(1, 1, 60, 45)
    event.record(2, 2, score=-100)
    event.record(3, 3, "pass")
    return event


def check_travellers(data):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", bridge.ParseWarning)
        errors = "skip" if len(data) % 2 else "raise"
        event = attempt(bridge.read_travellers, io.BytesIO(data), errors=errors)
    if event is not REFUSED:
        as_text(event), as_csv(event), bridge.dumps(event.boards)
        assert cc.from_json(event.to_json()).ranking() == event.ranking()


def traveller_seeds():
    columns = "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS;IMP_NS;IMP_EW"
    return [
        as_csv(evening()),
        bridge.dumps(evening().boards[:3]),
        "Monday\nBd;N/S;E/W;Contract;By;Result\n1;1;1;4S;N;+1\n;2;2;3NT;W;=\n;3;3;A+/A-;;\n",
        f'[Board "1"]\n[ScoreTable "{columns}"]\n1 3 4S N 9 ^420 - -\n2 4 - - - - 3 -3\n',
    ]


CARD_WORDS = """♠ ♥ ♦ ♣ ♤ \ufe0f 10 T Т Д п туз дама валет пик червей бубен треф ace queen of spades
joker red black BJ 🂡 🃏 🂬 N: . - , ; İ ß ２ """
MOVE_WORDS = """pass take transfer show bid give draw resign home deal shuffle lead high low dark
cover with beat to on from stock waste беру пас бито / > - : X XX NT 1 7 0 255 65536 4294967296 ٣
c1 f"""
SAVED_WORDS = r'"hands": "stock": "first": null true [] {} \ud800 1e9'
PBN_WORDS = """[Deal" [Dealer" [Vulnerable" [Declarer" [Contract" [Result" [Auction" [Play" [Note"
[Board" [Score" [ScoreTable" [OptimumResultTable" "] # ## ^ ? =1= $1 ! !! * + - AP Pass X XX { } ; %
\\ “ ” NS EW All ^I ^S ^R ^L \ufeff %Continued %Unalerted =1 ²"""
LIN_WORDS = """pn| st| md| rh| ah| sv| mb| an| pc| pg| mc| nt| qx| vg| rs| ub| up| xt| _no. _row.
_card. _call. _comment: Play: || , o1 c1 ! p d r PASS 4SNx= +1 -3 Board %7C ² lin= &amp;
handviewer.html? &n= &a= &p= ( ) { }"""
CONSTRAINT_WORDS = """balanced semibalanced unbalanced regular two-suited hcp points and with any
spades hearts ♠ – + - = / | 0 13 37 40 4333 7-6-0-0 13=0=0=0 SAKQJ HAK 10 ٣ 13S 0C 30+ or ( ) losers
controls good stopper quality top of fit four"""
TRAVELLER_WORDS = """Board NS EW Contract Declarer Tricks Result Score Names North Table Round Vul %
, ; | " ' = + - / ^ A+ A- Ave NP Bye pass 60/40 4SX 7NT 1,100 0 13 9999 ² ٣ nan [ScoreTable" "]
[TotalScoreTable" [Board" [Deal" [Scoring" Butler PairId Direction"""


def _boards(form, words):
    check = functools.partial(check_boards, form=form)
    return Parser(check, functools.partial(board_seeds, form), words, 3000)


def check_network(data):
    if (network := attempt(rl.Network._from_bytes, data, None)) is not REFUSED:
        assert pickle.loads(pickle.dumps(network)) == network
        state = network.game.deal(seed=1)
        if not state.is_over:
            state.play(bots.Policy(network).choose(state.view(state.turn)))


def network_seeds():
    """The smallest games, so that much of each file is its header."""
    games = (cc.game("three_leaves"), cc.game("drunkard", players=2))
    return [text_of(rl.Network(it, random_layers(it, [1]))._native.to_bytes()) for it in games]


def check_system(data):
    if (system := attempt(bridge.System, text_of(data))) is not REFUSED:
        state = cc.game("bridge", system=system).deal(seed=len(data))
        while state.phase == "auction":
            state.play(bots.Heuristic().choose(state.view(state.turn)))
        bridge.explain(bridge.Board.from_state(state).auction, system=system)
        assert cc.from_json(state.to_json()) == state


def system_seeds():
    """Each of SAYC's sections by itself, and the variant that builds on it."""
    sections = bridge.System.named("sayc").text.split("\n\n")
    return [*(it for it in sections if it.startswith("[")), bridge.System.named("weak_nt").text]


NETWORK_WORDS = '"dtype" "F32" "F16" "shape" "data_offsets" "__metadata__" "game" "options"'
SYSTEM_WORDS = "[ ] ( ) ... | / & pass X XX 1NT 2M +x bal F GF I END may as: total: fit: {x} !"

PARSERS = {
    "cards": Parser(check_cards, card_seeds, CARD_WORDS, 300),
    "moves": Parser(check_move, move_seeds, CARD_WORDS + MOVE_WORDS, 60),
    "saved": Parser(check_saved, saved_seeds, SAVED_WORDS, 20_000, is_json=True),
    "pbn": _boards("pbn", PBN_WORDS),
    "lin": _boards("lin", LIN_WORDS),
    "travellers": Parser(check_travellers, traveller_seeds, TRAVELLER_WORDS, 3000),
    "networks": Parser(check_network, network_seeds, NETWORK_WORDS, 20_000),
    "systems": Parser(check_system, system_seeds, SYSTEM_WORDS, 3000),
    # A very rare deal is tried for up to a minute before it is given up.
    "constraints": Parser(
        check_constraints, constraint_seeds, CONSTRAINT_WORDS, 120, most_cpu_seconds=200
    ),
}
