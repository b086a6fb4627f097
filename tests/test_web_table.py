"""The web table's server, through its WebSocket. `in_chromium.py` tests the page."""

import ast
import asyncio
import contextlib
import json
import re
import signal
import subprocess
import sys
import time
import urllib.request
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import cardcore as cc
from test_play import FakeClock
from web_server import EXAMPLE, OWN_GAMES, running_server, server_process
from web_table import coaching, messages, origins, server, store, turns
from web_table import registry as registries

# As they are before `running_server` sets them to 0.
MIN_PAUSES = turns.MIN_PAUSES


class Visitor:
    def __init__(self, socket):
        self.socket = socket

    def ask(self, **request):
        self.socket.send(json.dumps(request))
        return self.hear()

    def hear(self):
        return json.loads(self.socket.recv(timeout=30))

    def take_place(self, **request):
        seated = self.ask(**{"name": "Anna"} | request)
        self.place = {"table": seated["table"], "token": seated["token"]}
        return self.ask(type="watch", **self.place)

    def play(self, report, move=None):
        view = report["view"]
        move = move or view["legal_moves"][0]["text"]
        return self.ask(type="play", move=move, deal=report["deal"], at=view["clock"])


@pytest.fixture(scope="module")
def running():
    with running_server() as registry_and_address:
        yield registry_and_address


@pytest.fixture
def registry(running):
    running[0].tables.clear()
    return running[0]


@pytest.fixture
def visit(running, registry):
    def visitor(address=running[1], **options):
        socket = connect(f"ws://{address}/socket", proxy=None, max_queue=None, **options)
        return Visitor(sockets.enter_context(socket))

    with contextlib.ExitStack() as sockets:
        yield visitor


@pytest.fixture
def pair(visit, registry):
    """Two people at Durak, the one on turn first, each with his latest report; and their table."""
    host, guest = visit(), visit()
    host.take_place(type="open", game="durak")
    second = guest.take_place(type="sit", table=host.place["table"], name="Boris")
    people = [(host, host.hear()), (guest, second)]
    table = registry.tables[host.place["table"]]
    return people[table.deal.turn], people[1 - table.deal.turn], table


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as answer:
        return answer.read().decode()


@pytest.mark.parametrize(
    "info", [*cc.games(), *(cc.game(rules).info for rules in OWN_GAMES)], ids=lambda info: info.id
)
def test_a_person_plays_any_game_with_bots(info, visit, registry, effort):
    anna, options = visit(), {"deals": 2, "max_moves": int(120 * effort)}
    bots = list(range(1, info.options["players"].default))
    report = anna.take_place(type="open", game=info.id, options=options, bots=bots, level=1)
    told = []
    while True:
        told += report["events"]
        if report["view"]["ending"]:
            break
        report = anna.play(report) if report["view"]["legal_moves"] else anna.hear()
    view = registry.tables[anna.place["table"]].deal.view(0)
    assert report["view"] == view.to_dict()
    indices = [event["index"] for event in told]
    assert indices == list(range(indices[0], len(view.events())))
    assert anna.ask(type="next", deal=1).get("deal") == (None if report["match_is_over"] else 2)


def test_stale_out_of_turn_and_illegal_moves_change_nothing(pair):
    (first, report), (second, waiting), table = pair
    theirs = waiting["view"]["hand"][0]
    assert second.play(waiting, theirs)["reason"] == "not_your_turn"
    assert first.play(report, theirs)["reason"] == "not_held"
    assert first.play(report, "nonsense")["reason"] == "unreadable"
    assert first.play(report | {"deal": 2})["reason"] == "stale"
    assert first.ask(type="next", deal=1)["reason"] == "no_next_deal"
    assert table.deal.history == []

    assert "pass" in first.play(report)["labels"]
    assert first.play(report, "pass")["reason"] == "stale"
    for clock in (0, 999, -1, 10**30):
        assert first.ask(type="play", move="pass", deal=1, at=clock)["type"] == "refused"
    assert len(table.deal.history) == 1


def test_only_a_token_opens_a_seat(pair, visit):
    (first, report), _, _ = pair
    stranger, id = visit(), first.place["table"]
    assert stranger.ask(type="sit", table=id, name="Eve")["reason"] == "table_full"
    assert stranger.ask(type="watch", table="0" * 16)["reason"] == "no_such_table"
    for token in ("", "я", first.place["token"][:-1]):
        assert stranger.ask(type="watch", table=id, token=token)["reason"] == "bad_token"
    view = stranger.ask(type="watch", table=id)["view"]
    assert (view["seat"], view["hand"]) == (None, [])
    assert stranger.play(report)["reason"] == "not_seated"
    assert visit().ask(type="watch", **first.place)["view"] == report["view"]


def test_play_waits_until_every_place_is_taken(visit):
    anna = visit()
    report = anna.take_place(type="open", game="hearts", bots=[1, 2])
    assert report["free_places"] == 1
    assert anna.play(report)["reason"] == "not_started"


def test_a_russian_is_answered_in_russian(pair):
    _, (second, _), _ = pair
    report = second.ask(type="watch", language="ru", **second.place)
    refusal = second.play(report, report["view"]["hand"][0])
    for text in (refusal["text"], report["story"][-1], report["picture"], report["sheet"]):
        assert re.search("[а-я]", text)


@pytest.mark.parametrize(
    "change",
    [
        {"game": "poker"},
        {"options": {"seed": 1}},
        {"options": {"players": 99}},
        {"options": {"game": "hearts", "self": 1}},
        {"options": {"players": [2]}},
        {"bots": [0]},
        {"bots": [2]},
        {"level": 6},
        {"turn_seconds": 0},
        {"game": "klondike", "turn_seconds": 30},
        {"name": " "},
        {"name": "x" * 25},
        {"name": "a\nb"},
        {"name": "a\u202eb"},
        {"name": "\ud800"},
        {"type": "close"},
        {"more": 1},
    ],
    ids=ascii,
)
def test_a_bad_request_is_refused_with_its_cause(change, visit, registry):
    answer = visit().ask(**{"type": "open", "name": "Anna", "game": "durak"} | change)
    assert (answer["type"], registry.tables) == ("refused", {})
    assert answer["text"]


def test_what_is_no_request_is_refused_and_a_long_one_ends_the_visit(visit):
    anna = visit()
    for junk in ("", "[" * 1000, "null", b"\xff"):
        anna.socket.send(junk)
        assert anna.hear()["reason"] == "bad_request"
    with pytest.raises(ConnectionClosed, match="too big"):
        anna.ask(type="open", name="x" * server.MAX_BYTES, game="durak")


def test_a_full_server_makes_room_only_by_putting_idle_tables_away(visit, registry, monkeypatch):
    monkeypatch.setattr(registries, "MAX_TABLES", 2)
    anna, boris, opening = visit(), visit(), {"type": "open", "name": "Boris", "game": "durak"}
    anna.take_place(**opening)
    idle = boris.ask(**opening)
    dealt = registry.tables[idle["table"]].match.to_json()
    assert boris.ask(**opening)["reason"] == "too_many_tables"
    monkeypatch.setattr(registries, "IDLE_SECONDS", 0)
    newest = boris.ask(**opening)["table"]
    assert set(registry.tables) == {anna.place["table"], newest}
    assert boris.ask(type="watch", table=idle["table"], token=idle["token"])["view"]["seat"] == 0
    assert registry.tables[idle["table"]].match.to_json() == dealt


def test_a_full_store_deletes_only_tables_that_were_left_long_ago(monkeypatch):
    monkeypatch.setattr(store, "MAX_STORED", 2)
    now = [0]
    monkeypatch.setattr(store, "time", SimpleNamespace(time=lambda: now[0]))
    with contextlib.closing(store.Store()) as kept:
        assert [kept.add(id, id) for id in "abc"] == [True, True, False]
        now[0] = store.KEPT_SECONDS + 1
        assert kept.replace("b", "b", "B")
        assert kept.add("c", "c")
        assert [kept.load(id) for id in "abc"] == [None, "B", "c"]


def test_a_server_killed_in_mid_deal_resumes_with_every_move_that_it_told_of(visit, tmp_path):
    with server_process(tmp_path) as (_, address):
        anna = visit(address)
        report = anna.take_place(type="open", game="joker", bots=[1, 2, 3], level=1)
        while not (report["view"]["legal_moves"] and report["view"]["moves_made"] >= 4):
            report = anna.play(report) if report["view"]["legal_moves"] else anna.hear()
    files = [*tmp_path.iterdir()]
    assert {file.stat().st_mode & 0o077 for file in files} == {0}
    assert not any(anna.place["token"].encode() in file.read_bytes() for file in files)

    with server_process(tmp_path) as (_, address):
        back = visit(address)
        resumed = back.ask(type="watch", **anna.place)
        assert (resumed["view"], resumed["names"]) == (report["view"], report["names"])
        while not resumed["view"]["ending"]:
            resumed = back.play(resumed) if resumed["view"]["legal_moves"] else back.hear()

    # The match has dealt again by now, but the table still shows how the deal ended.
    with server_process(tmp_path) as (_, address):
        back = visit(address)
        ended = back.ask(type="watch", **anna.place)
        assert (ended["view"], ended["sheet"]) == (resumed["view"], resumed["sheet"])
        assert back.ask(type="next", deal=1)["deal"] == 2


def test_a_move_that_cannot_be_stored_is_taken_back_and_told_to_no_one(pair, registry):
    (first, report), (second, waiting), table = pair
    registry._store._db.execute("PRAGMA query_only = ON")
    try:
        assert first.play(report)["reason"] == "not_saved"
        assert (first.hear()["view"], second.hear()["view"]) == (report["view"], waiting["view"])
        assert first.ask(type="open", name="Anna", game="durak")["reason"] == "not_saved"
    finally:
        registry._store._db.execute("PRAGMA query_only = OFF")
    assert first.play(report)["view"]["moves_made"] == len(table.deal.history) == 1


def test_two_servers_on_one_file_never_write_over_each_others_moves(pair, registry):
    (first, report), _, table = pair
    id = first.place["table"]
    old = registry._store.load(id)
    elsewhere = table.match.copy()
    elsewhere.play(report["view"]["legal_moves"][-1]["text"])
    registry._store.replace(id, old, json.dumps(json.loads(old) | {"match": elsewhere.to_json()}))
    assert first.play(report)["reason"] == "not_saved"
    assert table.match.history == elsewhere.history


def test_a_table_of_your_own_game_waits_in_the_store_for_its_rules(visit, registry, monkeypatch):
    anna = visit()
    report = anna.take_place(type="open", game="FreeCell")
    registry.tables.clear()
    with monkeypatch.context() as patch:
        patch.setattr(registry, "own_games", {})
        assert visit().ask(type="watch", **anna.place)["reason"] == "unreadable_table"
    assert visit().ask(type="watch", **anna.place)["view"] == report["view"]


def test_the_clock_moves_for_an_absent_player_and_then_waits_less(visit, registry, monkeypatch):
    monkeypatch.setattr(turns, "AWAY_SECONDS", 0)
    anna, boris = visit(), visit()
    waiting = anna.take_place(type="open", game="hearts", bots=[2, 3], level=1, turn_seconds=1)
    assert waiting["seconds_left"] == []
    started = time.monotonic()
    boris.ask(type="sit", table=anna.place["table"], name="Boris")
    report = anna.hear()
    assert {seat for seat, left in report["seconds_left"] if 0 < left <= 1} == {0, 1}
    table = registry.tables[anna.place["table"]]
    # Anna's own clock must not run out, however slow the machine.
    table.turns._began[0] = started + 600

    # Boris never came to the table. All three cards of his pass are chosen for him.
    while report["view"]["moves_made"] < 3:
        report = anna.hear()
    assert time.monotonic() - started >= 1
    assert [seat for seat, _ in table.deal.history] == [1, 1, 1]
    assert dict(anna.play(report)["seconds_left"])[0] <= 1


def test_a_clock_stands_still_with_no_one_there_and_a_reload_wins_no_time(visit, registry):
    anna, boris = visit(), visit()
    anna.take_place(type="open", game="durak", turn_seconds=600)
    boris.take_place(type="sit", table=anna.place["table"], name="Boris")
    table = registry.tables[anna.place["table"]]
    [(seat, left)] = anna.hear()["seconds_left"]
    again = visit()
    assert again.ask(type="watch", **(anna, boris)[seat].place)["seconds_left"][0][1] < left
    for visitor in (anna, boris, again):
        visitor.socket.close()
    deadline = time.monotonic() + 30
    while table.turns._began and time.monotonic() < deadline:
        time.sleep(0.01)
    assert (table.turns.seconds_left(), table.deal.history) == ({}, [])


def test_a_hint_goes_to_the_seat_on_turn_alone_and_changes_nothing(pair, visit, monkeypatch):
    monkeypatch.setattr(coaching, "HINT_SECONDS", 0.05)
    (first, report), (second, _), table = pair
    hint = first.ask(type="hint", deal=1)
    assert hint["text"].startswith(report["labels"][hint["move"]] + ": ")
    assert second.ask(type="hint", deal=1)["reason"] == "not_your_turn"
    assert first.ask(type="review", deal=1)["reason"] == "not_ended"
    stranger = visit()
    stranger.ask(type="watch", table=first.place["table"])
    for kind in ("hint", "review", "concede"):
        assert stranger.ask(type=kind, deal=1)["reason"] == "not_seated"
    assert table.deal.history == []


@pytest.mark.parametrize("whole_match", [False, True])
def test_a_concession_is_told_to_all_and_kept(whole_match, pair, registry, visit):
    (first, _), (second, waiting), _ = pair
    assert second.ask(type="concede", deal=2)["reason"] == "stale"
    report = second.ask(type="concede", deal=1, whole_match=whole_match)
    assert (report["view"]["ending"], report["match_is_over"]) == ("conceded", whole_match)
    assert first.hear()["view"]["payoffs"][waiting["view"]["seat"]] < 0
    # The next deal, which no one has seen, is not conceded by a second click.
    assert second.ask(type="concede", deal=1, whole_match=True)["type"] == "refused"
    registry.tables.clear()
    again = visit().ask(type="watch", **second.place)
    assert (again["view"], again["match_is_over"]) == (report["view"], whole_match)


def test_a_review_is_of_the_seat_that_asks(pair):
    (first, _), (second, _), table = pair
    # A blunder: the ace first would have won by force.
    seat = table.deal.turn
    hands = [["AS", "6C"], ["7C"]][:: -1 if seat else 1]
    table.deal = cc.game("durak").deal(hands=hands, stock="", trump="S", first=seat)
    table.deal.play("6C")
    table.deal.run(cc.bots.Expert(200, seed=1))
    expected = cc.review(table.deal, seat)
    review = first.ask(type="review", deal=1)
    told = [review["heading"], *(line for it in review["mistakes"] for line in it["lines"])]
    assert expected.mistakes
    assert told == str(expected).splitlines()
    assert 'data-card="7C"' not in review["mistakes"][0]["picture"]
    assert second.ask(type="review", deal=1)["mistakes"] == []


def test_a_claim_is_checked_and_ends_the_deal(visit, registry, monkeypatch):
    match = cc.Match("bridge", 1)
    match.play_all(["1C", "pass", "pass", "pass"])
    while len(match.history) < 44 or match.turn != 0:
        match.play(match.legal_moves()[0])
    monkeypatch.setattr(cc, "match", lambda *_: match)
    anna = visit()
    report = anna.take_place(type="open", game="bridge", bots=[1, 2, 3])
    claim = {"type": "claim", "deal": 1, "at": report["view"]["clock"]}
    assert anna.ask(**claim, tricks=13)["text"].startswith("Only ")
    assert anna.ask(**claim | {"at": 1}, tricks=0)["reason"] == "stale"
    ended = anna.ask(**claim, tricks=0)
    match.claim(0, 0)
    assert ended["view"] == match.deals[0].view(0).to_dict()
    registry.tables.clear()
    assert visit().ask(type="watch", **anna.place)["view"] == ended["view"]


def test_remembered_cards_are_drawn_only_when_asked_for(pair):
    (first, report), (second, _), _ = pair
    card = report["view"]["legal_moves"][0]["text"]
    report = first.play(first.play(report, card), "pass")
    waiting = second.hear()
    while "take" not in waiting["labels"]:
        waiting = second.hear()
    second.play(waiting, "take")
    first.play(first.hear(), "pass")
    for remember in (False, True):
        picture = first.ask(type="watch", remember=remember, **first.place)["picture"]
        assert (f'data-card="{card}"' in picture) == remember


def test_spectators_cannot_crowd_out_a_player(pair, visit, monkeypatch):
    monkeypatch.setattr(server, "MAX_SPECTATORS", 1)
    place = pair[0][0].place
    assert visit().ask(type="watch", table=place["table"])["type"] == "table"
    assert visit().ask(type="watch", table=place["table"])["reason"] == "too_many_watchers"
    assert visit().ask(type="watch", **place)["type"] == "table"


def test_another_sites_page_cannot_connect(visit, running):
    visit(origin=f"http://{running[1]}")
    with pytest.raises(InvalidStatus, match="403"):
        visit(origin="http://elsewhere.test")


@pytest.mark.parametrize(
    ("host", "origin", "may"),
    [
        ("127.0.0.1:8000", "https://cards.test", True),
        ("cards.test", "https://cards.test", True),
        ("cards.test", None, True),
        ("localhost:8000", "http://localhost:8000", True),
        ("cards.test", "http://cards.test", False),
        ("cards.test", "https://cards.test:444", False),
        ("cards.test", "https://cards.test.elsewhere.test", False),
        ("cards.test", "null", False),
        ("elsewhere.test", "http://elsewhere.test", False),
        ("[", None, False),
    ],
)
def test_a_public_origin_lets_in_its_own_page_and_no_other(host, origin, may):
    public = [origins.origin_of("HTTPS://Cards.test:443/table/")]
    assert origins.may_connect(host, origin, True, public) == may
    assert origins.origin_of("http://пример.test:81") == "http://xn--e1afmkfd.test:81"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--origin cards.test", "must be like https://"),
        ("--origin https://cards.test:port", "Port"),
        ("--database missing/tables", "No such file"),
        ("--database notes.txt", "not a database"),
    ],
)
def test_a_bad_flag_is_refused_with_its_cause(flags, cause, tmp_path):
    (tmp_path / "notes.txt").write_text("Not tables. " * 20)
    command = [sys.executable, EXAMPLE, "--port", "0", *flags.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert (tmp_path / "notes.txt").read_text() == "Not tables. " * 20


def test_the_catalog_offers_every_game(running):
    games = json.loads(fetch(f"http://{running[1]}/games?language=ru"))
    assert [games.pop(0)["id"] for _ in OWN_GAMES] == ["CrazyEights", "Euchre", "FreeCell"]
    assert [game["id"] for game in games] == [info.id for info in cc.games()]
    assert all(re.search("[а-я]", game["title"]) for game in games)
    assert all("players" in [option["name"] for option in game["options"]] for game in games)


@pytest.mark.parametrize(("level", "pace"), [(1, 0), (3, 0.8), (5, 0.8)])
def test_a_bots_move_takes_as_long_whether_it_is_forced_or_not(level, pace, monkeypatch):
    clock, waits = FakeClock(monkeypatch), {True: set(), False: set()}
    monkeypatch.setattr(turns, "MIN_PAUSES", MIN_PAUSES)
    monkeypatch.setattr(cc, "match", lambda game, _: cc.Match(game, seed=1))

    async def sleep(seconds):
        clock.sleep(max(seconds, 0))

    async def watch_bots():
        request = messages.Open(type="open", name="Anna", game="durak", bots=[1], level=level)
        table, told = registry.find(registry.open(request)), asyncio.Queue()
        table.players[0].is_bot = True
        table.watchers = [SimpleNamespace(set=lambda: told.put_nowait(clock.now))]
        replay, before = table.deal.copy(), 0
        table.turns.wake()
        while not replay.is_over:
            now = await told.get()
            waits[len(replay.legal_moves()) == 1].add(round(now - before, 6))
            replay.play(table.deal.history[len(replay.history)].move)
            before = now

    # Only the table gets the fake clock, since a server is running in another thread.
    monkeypatch.setattr(turns, "time", clock)
    monkeypatch.setattr(turns, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    with contextlib.closing(store.Store()) as kept:
        registry = registries.Registry(kept, pace)
        asyncio.run(watch_bots())
    assert waits[True] == waits[False]
    assert len(waits[True]) == 1


def test_a_name_with_markup_is_escaped_in_the_picture_and_the_sheet(visit):
    report = visit().take_place(type="open", game="durak", name="<img src=x>")
    for markup in (report["picture"], report["sheet"]):
        assert "&lt;img" in markup
        assert "<img" not in markup


def test_one_command_serves_the_page_on_loopback_until_ctrl_c(tmp_path):
    with server_process(tmp_path, "--database", ":memory:") as (process, address):
        assert "<title>cardcore</title>" in fetch(f"http://{address}/")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    assert [*tmp_path.iterdir()] == []


def test_the_example_names_no_game_and_nothing_private():
    ids = "|".join(info.id for info in cc.games())
    for path in [*EXAMPLE.glob("*.py"), *EXAMPLE.glob("page/*")]:
        assert not re.findall(rf"""["'`]({ids})["'`]""", path.read_text("utf-8"))
    for path in EXAMPLE.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not re.search(r"cardcore.*\b_", ast.unparse(node))
            if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                assert ast.unparse(node.value) in ("self", "super()")
