"""Hand records, the report of `cardcore solve --play`, and a rubber at the terminal."""

import io
import json
import re
import sys
from pathlib import Path

import pytest

import cardcore as cc
from cardcore import bridge, pictures
from cardcore._cli import main

# Each side has thirteen tricks in its own suits, so the solver is quick.
HANDS = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
LINK = (Path(__file__).parent / "bridge_files" / "handviewer-params.txt").read_text()
NAMES = {"North": "Ada", "East": "<b>Bram\x1b", "South": "Cleo", "West": "Dev"}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main(arguments)
        shown = capsys.readouterr()
        return shown.err if status else shown.out

    return run


def text_of(page):
    return " ".join(
        re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", re.sub("</?span.*?>", "", page)).split()
    )


def test_hand_records_have_twelve_boards_a_page_with_tables_and_par():
    boards = [bridge.Board.numbered(n, HANDS, tags={"Event": "<b>"}) for n in range(1, 14)]
    pictures.save(iter(boards * 2), "hands.html")
    page = Path("hands.html").read_text(encoding="utf-8")
    assert [part.count('class="record"') for part in page.split('class="sheet"')] == [0, 12, 1]
    assert "<h2>&lt;b&gt;</h2>" in page
    second = text_of(page.split('class="record">')[2])
    assert second.startswith("2 dealer E vulnerable NS ♠ AKQJ1098765432 ♥ —")
    assert "Par NS +2210 7♠= NS" in second
    assert "N 0 13 0 13 0" in second
    assert "ТКДВ10" in pictures.html([bridge.Deal(HANDS)], language="ru")


@pytest.mark.parametrize(
    ("draw", "things", "words"),
    [
        (pictures.svg, [bridge.Deal(HANDS)], "save as .html"),
        (pictures.html, [bridge.Deal(HANDS), "AS"], "boards or deals"),
        (pictures.html, [bridge.Board()], "None of the boards"),
    ],
)
def test_what_cannot_be_hand_records_is_refused(draw, things, words):
    with pytest.raises(cc.OptionError, match=words):
        draw(things)


def test_an_event_is_a_page_in_either_language():
    event = bridge.read_travellers(Path(__file__).parent / "bridge_files" / "travellers.csv")
    assert re.search("place pair name .* Board 3 NS EW contract", text_of(pictures.html(event)))
    assert "Север — Юг место пара имя" in text_of(pictures.html(event, language="ru"))


@pytest.fixture
def session():
    """In the second board's ending, North has AQ over West's king, and South leads."""
    calls = [bridge.Call("2C", alert=True, note="strong, with !S"), "pass", "2D", "pass", "4S"]
    calls += ["pass"] * 3
    first = bridge.Board.numbered(
        1, HANDS, auction=calls, play="AH AD AC 2S", tricks=12, tags=NAMES
    )
    ending = "N:AQ... 54... 32... K6..."
    facts = {"contract": "1NT", "declarer": "S", "leader": "S", "play": "2S 6S AS 4S"}
    bridge.write(first, "a.pbn")
    bridge.write(bridge.Board.numbered(2, ending, tags=NAMES, **facts), "b.pbn")
    return "a.pbn", "b.pbn"


def test_the_session_report_names_the_players_and_compares_with_par(session, run):
    shown = run("solve", "--play", *session, "--output", "night.html")
    page = Path("night.html").read_text(encoding="utf-8")
    assert "\x1b" not in shown + page
    assert "<b>Bram" not in page
    for text in (" ".join(shown.split()), text_of(page)):
        assert "Board 1, dealer North, neither vulnerable" in text
        assert "! (1) pass 2♦ pass 4♠" in text
        assert "(1) 2♣: strong, with ♠" in text
        assert "NS +480" in text
        assert "7♠= by NS: NS +1510" in text
        assert "EW gain 14 against par" in text
        assert "12 tricks were agreed; best play would give 13" in text
        assert "Cleo's A♠ from dummy cost 1; better was Q♠" in text.replace("&#x27;", "'")
        assert "Cleo 2 -14 1 0 1 0 0" in text
        assert "Dev 2 +14 0 0 0 0 0" in text
    assert json.loads(run("solve", *session, "--json"))[0]["imps"] == -14


def test_several_files_are_each_written_or_joined_in_one(session, run):
    run("solve", *session, "--write", "--output", "both.lin")
    assert "DoubleDummyTricks" in bridge.read("a.pbn")[0].tags
    assert len(bridge.read("both.lin")) == 2
    assert "is being read" in run("solve", *session, "--output", "a.pbn")


def test_a_link_is_read_and_never_fetched(run, monkeypatch):
    table = bridge.TrickTable(bytes([6] * 20))
    monkeypatch.setattr(bridge, "dd_tables", lambda deals, *_, **__: [table] * len(deals))
    assert "4♠ by N" in run("solve", "--play", LINK)
    assert "no place for results" in run("solve", "--write", LINK)
    assert "nothing is downloaded" in run("solve", "https://example.invalid/short")


def test_a_saved_tour_names_each_player_in_the_seat_that_he_had(run, monkeypatch):
    monkeypatch.setattr(bridge, "dd_tables", lambda deals, *_, **__: [None] * len(deals))
    tour = cc.match("bridge", seed=1, scoring="tour", dealer="N", names=list("ABCD"))
    tour.run(cc.bots.Heuristic(1))
    cc.save(tour, "tour.json")
    boards = json.loads(run("solve", "tour.json", "--json"))
    assert [board["deal"] for board in boards] == [
        str(bridge.Board.from_state(deal).deal) for deal in tour.deals
    ]
    assert ["".join(boards[at]["players"].values()) for at in (0, -1)] == ["ABCD", "ABDC"]
    cc.save(cc.game("durak").deal(1), "durak.json")
    assert "not a saved deal, match or event of bridge" in run("solve", "durak.json")


@pytest.mark.parametrize(
    ("language", "command", "expected"),
    [
        ("en", "auction", ["a transfer to spades; 5+♠; forcing", "   We .*They"]),
        ("ru", "торговля", ["трансфер; 5+♠; форсинг", "   Мы .*Они"]),
    ],
)
def test_a_rubber_at_the_terminal(language, command, expected, run):
    """A person sits down in the middle of an auction, and then before a deal's last card."""
    match = cc.match("bridge", seed=3, dealer="N")
    match.play_all(["1NT", "pass", "2H", "pass"])
    cc.save(match, "calls.json")
    flags = ("--language", language, "--level", "1", "--seed", "1", "--seat")
    shown = run("play", "--resume", "calls.json", *flags, "N", typed=f"{command}\nhelp\n")
    assert expected[0] in shown
    assert f"\n  {command}   " in shown
    words = cc.words.language(language)
    hand = bridge.Hand(match.state.hands[0])
    assert "   ".join(words.cards(hand.suit(suit)) for suit in "SHDC") in shown

    match.play_all(["2S", "pass", "pass", "pass"])
    while len(match.state.history) < 59:
        match.play(cc.bots.Heuristic(1).choose(match.view(match.turn)))
    cc.save(match, "end.json")
    match.play(match.legal_moves()[0])
    entry = match.sheet.rubbers[0].entries[0]
    for seat in "NE":
        shown = run("play", "--resume", "end.json", "--save", f"{seat}.json", *flags, seat)
        assert re.search(expected[1], shown)
        ours, theirs = next(
            line for line in shown.split("\n") if "|" in line and "♠" in line
        ).split("|")
        assert f"{entry.points} 2♠" in (ours if seat in entry.side else theirs)
        assert f"{words.term('scores').capitalize()}:" not in shown
