"""`cardcore play`, typed at as a person would."""

import contextlib
import dataclasses
import io
import json
import os
import random
import re
import select
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

import cardcore as cc
from cardcore._cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def play(capsys, monkeypatch):
    """Runs the command with these lines as its input, and returns what it printed."""

    def play(flags, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["play", *flags.split()]) == 0
        return capsys.readouterr().out

    return play


class Reader:
    """A player who knows nothing but the screen, and types one of the moves last listed."""

    def __init__(self, capsys):
        self.capsys, self.rng, self.typed, self.screen = capsys, random.Random(1), 0, ""

    def isatty(self):
        return False

    def readline(self):
        shown = self.capsys.readouterr().out
        assert "\n\n" in shown, f"The last move was refused: {shown}"
        self.screen += shown
        listed = re.split(r"\n(?:Moves|Ходы):", shown)[-1].rpartition("\n")[0]
        moves = [move.split(" ... ")[0] for move in re.split(r"\s\s+", listed.strip())]
        self.typed += 1
        # A patience can go round for ever.
        if (resign := {"resign", "сдаюсь"} & set(moves)) and self.typed > 40:
            return f"{resign.pop()}\n"
        keen = [move for move in moves if move not in {*resign, "take", "беру", "home", "себе"}]
        return self.rng.choice(keen or moves) + "\n"


@pytest.mark.parametrize(
    ("seed", "flags"),
    [
        (0, "--level 1"),
        pytest.param(1, "--hot-seat --language ru", marks=pytest.mark.rotated),
        pytest.param(2, "--match --match-deals 2 --level 1", marks=pytest.mark.thorough),
        pytest.param(3, "--seat none --level 1", marks=pytest.mark.thorough),
    ],
)
@pytest.mark.parametrize("info", cc.games(), ids=lambda info: info.id)
def test_every_game_is_played_to_its_end_from_what_the_screen_offers(
    info, seed, flags, capsys, monkeypatch, effort
):
    # With such play the heap games take thousands of moves.
    is_long = info.id in ("bulk", "your_trumps")
    limit = int(2000 * effort) if is_long else 2000
    reader = Reader(capsys)
    monkeypatch.setattr(sys, "stdin", reader)
    line = f"play {info.id} --seed {seed} --save game.json --max-moves {limit} {flags}"
    assert main(line.split()) == 0
    table = cc.load("game.json")
    assert table.is_over
    if "--match" not in flags:
        assert is_long or table.ending != "move limit"
        ending = cc.words.language("ru" if "ru" in flags.split() else "en").ending(table.ending)
        assert ending in reader.screen + capsys.readouterr().out


def moves_saved(path="cardcore-durak.json"):
    return [str(move) for _, move in cc.load(path).history]


DURAK = "durak --seed 3 --level 1"


def test_the_screen_shows_no_card_that_the_seat_has_not_seen(play):
    shown = play("hearts --seed 1 --seat 2 --level 1", "look", "moves", "hint", "AC", "sheet")
    named = {cc.Card(text) for text in re.findall(r"(?:10|\w)[♣♦♥♠]", shown)}
    assert named - {cc.Card("AC")} == set(cc.game("hearts").deal(1).hands[2]) - {cc.Card("AC")}


def test_a_typo_gets_the_reason_and_another_try(play):
    shown = play(DURAK, "pss!", "q of spades", "hnit", "8h 6s", "8 of hearts")
    for words in ("cannot be read", "does not hold", "Did you mean 'hint'?", "none was made"):
        assert words in shown
    assert moves_saved() == ["8H"]


def test_a_refusal_is_given_in_russian(play):
    assert "У игрока 0 нет этой карты." in play(f"{DURAK} --language ru", "Тч")


def test_the_locale_picks_the_language(play, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    assert "Ваши карты" in play(DURAK)


def test_forced_moves_play_themselves(play):
    assert play(DURAK, "8h 8s").count("Moves:") == 2
    assert moves_saved()[:3] == ["8H", "8S", "pass"]
    assert "> " not in play("drunkard --seed 1")


def test_short_forms_are_understood(play):
    play("eroshki --seed 1 --lang ru", "меняюсь 2")
    assert moves_saved("cardcore-eroshki.json")[0] == "with 2"
    play(DURAK, "8h p")
    assert moves_saved()[:2] == ["8H", "pass"]
    play("joker --seed 1 --level 1", "2")
    assert moves_saved("cardcore-joker.json")[0] == "bid 2"


def test_undo_goes_back_past_the_bots_and_the_forced_moves(play):
    assert "no move of yours" in play(DURAK, "undo", "8h", "8s", "undo")
    assert moves_saved() == ["8H"]


def test_undo_goes_back_into_the_last_deal_of_a_match(play):
    flags = "joker --match --players 2 --dealer 1 --seed 1 --level 1"
    shown = play(flags, "0", "sheet", "undo")
    assert re.search(r"bid taken score.*\n1 .*\| +0 ", shown)
    assert cc.load("cardcore-joker.json").history == []


def test_a_wide_sheet_is_split_to_fit_the_screen(play):
    shown = play("joker --match --players 6 --schedule 1,1 --seat none --level 1 --seed 1")
    assert max(map(len, shown.splitlines())) <= 80
    assert all(re.search(rf"\| Bot {seat}", shown) for seat in range(6))


def test_a_patience_is_laid_out_and_auto_makes_the_safe_moves(play):
    rows = [line.split() for line in play("klondike --seed 2", "auto").splitlines()]
    assert rows[rows.index([*"1234567"]) + 1] == ["3♣", *["░░░"] * 6]
    assert moves_saved("cardcore-klondike.json") == ["AC>F"]


def klondike_saved():
    columns = ["7H", "8S", "", "8C", "KD", "QS", "AH"]
    named = {cc.Card(card) for card in columns if card}
    stock = [card for card in cc.Deck(52) if card not in named]
    cc.save(cc.game("klondike").deal(columns=columns, stock=stock), "game.json")


@pytest.mark.parametrize("typed", ["7h>2", "1>2", "7h 2", "7 of hearts -> 2", "7h@1>+2", "7ч→2"])
def test_columns_count_from_one_on_the_screen_and_from_zero_in_the_save(play, typed):
    klondike_saved()
    shown = play("--resume game.json", "moves", typed)
    assert re.search(r"7♥>2 +Move 7♥ to column 2\n", shown)
    assert "You move 7♥ to column 2." in shown
    assert moves_saved("game.json") == ["7H>1"]


def test_a_refusal_counts_columns_from_one(play):
    klondike_saved()
    shown = play("--resume game.json", "7h>0", "7h>8", "7h", "7h>4 kd>1")
    assert shown.count("The columns are 1 to 7.") == 2
    assert "7♥>2 or 7♥>4" in shown
    assert moves_saved("game.json") == ["7H>3", "KD>0"]
    run = [f"{rank}S" for rank in "KQJT98765432A"]
    columns = [[run[0]], [], *([card] for card in run[1:8]), run[8:]]
    cc.save(cc.game("spider").deal(columns=columns, stock=[]), "spider.json")
    shown = play("--resume spider.json", "ks@1>2")
    assert "K♠@1>2" in shown
    assert moves_saved("spider.json") == ["KS@0>1"]


def test_a_patience_of_your_own_counts_its_columns_from_one(play):
    file = Path(__file__).parent.parent / "examples" / "games" / "freecell.py"
    shown = play(f"{file} --seed 3 --save game.json", "8h cell", "8H Column 5")
    assert "You move 8♥ to column 5." in shown
    assert json.loads(Path("game.json").read_text())["moves"][-1][1] == "8H column 4"


def test_russian_durak_is_played_in_its_own_words(play):
    state = cc.game("durak").deal(hands=["7C 7D 7H AS", "9C 9D 6H"], stock="", trump="S", first=0)
    state.play_all(["7C", "pass", "9C"])
    cc.save(state, "game.json")
    shown = play(
        "--resume game.json --seat 0,1 --lang ru", "ходы", "подкинуть 7б", "пас", "9б", "би"
    )
    assert re.search(r"7♦ +Подкинуть 7♦\n.*\n +бито +Бито\n", shown)
    assert "Вы подкидываете 7♦." in shown
    assert "Вы говорите: «Бито»." in shown
    assert moves_saved("game.json")[3:7] == ["7D", "pass", "9D/7D", "pass"]


@pytest.mark.parametrize("name", ["double_pyramid", "mahjong"])
def test_every_card_of_a_layout_is_drawn_and_the_free_ones_are_marked(play, name):
    seen = cc.game(name).deal(2).view(0).to_dict()
    layout = play(f"{name} --seed 2").split("\n\n")[1].partition("Moves:")[0]
    drawn = re.findall(r"((?:10|\w)[♣♦♥♠])([*']?)", layout)
    in_sight = [cc.Card(card) for zone in seen["zones"] for card in zone["cards"]]
    assert sorted(cc.Card(card) for card, _ in drawn) == sorted(in_sight)
    assert sum(bool(mark) for _, mark in drawn) == len(seen["free"]) + (name != "mahjong")
    assert max(map(len, layout.splitlines())) <= 80


def test_a_hint_can_be_typed_back(play):
    hint = re.search(r"Hint: (\S+)", play(DURAK, "hint"))[1]
    assert cc.game("durak").deal(3).why_not(hint) is None


def test_a_game_resumed_goes_on_as_if_never_left(play):
    flags = "hearts --match --seat 2 --people Ann --level 2 --seed 1 --language ru"
    cards = [str(card) for card in cc.match("hearts", seed=1).state.hands[2][:3]]
    play(f"{flags} --save whole.json", *cards)
    play(flags, cards[0])
    assert "Ann (вы)" in play("--resume", *cards[1:])
    assert cc.load("cardcore-hearts.json").to_json() == cc.load("whole.json").to_json()


def test_saving_never_overwrites_another_file(play, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    play(DURAK, "8h")
    shown = play(DURAK, "save notes.txt", "save no/such/folder.json", "quit")
    assert "is no saved game" in shown
    assert "a folder that exists" in shown
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert (moves_saved(), moves_saved("cardcore-durak-2.json")) == (["8H"], [])
    assert "--resume 'my game.json'" in play(DURAK, "8h", "save my game.json")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "flags",
    ["durak", "hearts", DURAK, f"{DURAK} --match", "--resume cardcore-durak.json"],
)
def test_another_games_save_is_never_replaced(play, capsys, flags):
    play(f"{DURAK} --save evening.json", "8h")
    play("durak --seed 4")
    os.symlink("evening.json", "link.json")
    before = files()
    for name in ("evening.json", "link.json"):
        assert main(["play", *flags.split(), "--save", name]) == 2
        assert f"{name} holds another game" in capsys.readouterr().err
    assert files() == before
    assert "holds another game" in play(f"{flags} --level 1", "save evening.json")
    assert moves_saved("evening.json") == ["8H"]


@pytest.mark.parametrize("flags", [DURAK, f"{DURAK} --match --opener eldest --dealer 1"])
def test_a_games_own_earlier_saves_may_be_replaced(play, flags):
    card = cc.match("durak", 3).state.hands[0][0] if "--match" in flags else "8H"
    play(flags, "save copy.json", "save game.json", card)
    shown = play(
        "--resume game.json --save ./game.json", "save copy.json", "undo", "save game.json"
    )
    assert "Choose another name" not in shown
    assert (moves_saved("copy.json"), moves_saved("game.json")) == ([], [])
    assert set(files()) == {"copy.json", "game.json"}


class ScriptedInput(io.StringIO):
    """Typed lines, with calls between them that stand for what happens elsewhere meanwhile."""

    def __init__(self, *steps):
        super().__init__()
        self.steps = iter(steps)

    def readline(self):
        while callable(step := next(self.steps, None)):
            step()
        return "" if step is None else f"{step}\n"


@pytest.mark.parametrize("intruder", ["same game", "other file", "read-only"])
def test_a_file_that_changes_during_a_game_is_left_as_it_is(play, capsys, monkeypatch, intruder):
    play(f"{DURAK} --save game.json")
    theirs = {}

    def intrude():
        if intruder == "same game":
            command = [*COMMAND[:4], "--resume", "game.json"]
            subprocess.run(command, input=b"8s\n", capture_output=True, check=True)
        elif intruder == "other file":
            Path("game.json").write_text("mine")
        else:
            os.chmod("game.json", 0o444)
        theirs.update(files())

    monkeypatch.setattr(sys, "stdin", ScriptedInput(intrude, "8h"))
    assert main(["play", "--resume", "game.json"]) == 0
    assert "The game is saved to cardcore-durak.json instead." in capsys.readouterr().err
    assert (files()["game.json"], moves_saved()) == (theirs["game.json"], ["8H"])


def test_a_file_that_another_program_is_saving_to_is_refused(capsys):
    fcntl = pytest.importorskip("fcntl")
    with open("game.json", "wb") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        assert main(["play", "durak", "--save", "game.json"]) == 2
    assert "Another program is saving" in capsys.readouterr().err


def test_play_goes_on_when_the_disk_is_full_and_leaves_nothing(capsys, monkeypatch, tmp_path):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    def make_room():
        assert os.listdir() == []
        monkeypatch.setattr(os, "fsync", lambda _: None)

    monkeypatch.setattr(os, "fsync", full_disk)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(sys, "stdin", ScriptedInput("8h", make_room))
    assert main(["play", *DURAK.split()]) == 0
    assert capsys.readouterr().err.count("not being saved. Cannot write") == 1
    assert moves_saved() == ["8H"]


def test_each_move_is_saved_before_anything_else_happens(monkeypatch):
    saved = []

    def look(*_):
        saved.append(moves_saved())

    monkeypatch.setattr(time, "sleep", look)
    monkeypatch.setattr(sys, "stdin", ScriptedInput(look, "8h p", look, "undo", look))
    assert main(["play", *DURAK.split()]) == 0
    assert saved[:2] == [[], ["8H", "pass"]]
    assert len(saved[-2]) > 2
    assert saved[-1] == ["8H"]


def test_a_finished_game_leaves_no_file_unless_asked_and_hides_no_other(play):
    play(DURAK, "8h")
    play("drunkard --seed 1")
    assert set(files()) == {"cardcore-durak.json"}
    play("drunkard --seed 1 --save cardcore-drunkard.json")
    assert cc.load("cardcore-drunkard.json").is_over
    assert "Durak" in play("--resume")


def test_a_game_saved_by_the_library_is_resumed(play):
    state = cc.game("durak").deal(hands=["7C 7D", "6C 6H"], stock="", trump="S", first=0)
    cc.save(state, "position.json")
    shown = play("durak --resume position.json --save done.json", "7c 7d")
    assert shown.count("Bot 1 is the fool.") == shown.count("You win!") == 1
    assert (moves_saved("position.json"), cc.load("done.json").is_over) == ([], True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "Name a GAME"),
        ("durak --level 6", "from 1 to 5"),
        ("durak --seat 2", "no seat '2'"),
        ("durak --seat 0,0", "share a seat"),
        ("durak --people A,B,C", "no seat 2"),
        ("durak --seat 1 --people A,B", "a name for each"),
        ("durak --people \x1b[2J", "printable"),
        ("durak --language fr", "'en' or 'ru'"),
        ("durak --pace nan", "--pace must be"),
        ("durak --save no/folder.json", "folder that exists"),
        ("durak --resume", "No saved game"),
        ("--resume missing.json", "Cannot read missing.json"),
        ("hearts --resume saved.json", "a game of durak"),
        ("durak --resume saved.json --players 3", "keeps its options"),
        ("--resume spoilt.json", "'play' cannot be read"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_no_file(capsys, tmp_path, flags, cause):
    saved = json.loads(cc.game("durak").deal(1).to_json())
    (tmp_path / "saved.json").write_text(json.dumps(saved))
    (tmp_path / "spoilt.json").write_text(json.dumps(saved | {"play": {"people": "all"}}))
    assert main(["play", *flags.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines()), len(os.listdir())) == ("", 1, 2)
    assert cause in err


COMMAND = [sys.executable, "-m", "cardcore", "play", *DURAK.split(), "--pace", "0"]


def test_it_works_through_a_pipe_without_unicode_and_with_bad_bytes():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(COMMAND, input=b"\xff\x00\n8h\n", capture_output=True, env=environment)
    assert (done.returncode, done.stderr, moves_saved()) == (0, b"", ["8H"])
    assert b"You attack with 8H." in done.stdout
    assert b"\x1b" not in done.stdout


class Terminal:
    """The command, on a pseudo-terminal."""

    def __init__(self, *flags, **environment):
        self.end, theirs = pytest.importorskip("pty").openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        self.process = subprocess.Popen(
            [*COMMAND, *flags],
            env=os.environ | {"TERM": "xterm"} | environment,
            **streams,
        )
        os.close(theirs)

    def until(self, ending, typed=""):
        os.write(self.end, typed.encode())
        shown = b""
        while not shown.decode(errors="replace").endswith(ending):
            assert select.select([self.end], [], [], 60)[0], shown
            shown += os.read(self.end, 1 << 16)
        return shown.decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.end)


@pytest.mark.parametrize(("name", "no_colour"), [("SIGINT", ""), ("SIGHUP", "1")])
def test_colour_obeys_no_color_and_a_signal_loses_nothing(name, no_colour):
    with Terminal(**{"NO_COLOR": no_colour} if no_colour else {}) as terminal:
        assert ("31m8♥" in terminal.until("\n> ")) != bool(no_colour)
        terminal.until("\n> ", "8h\n")
        terminal.process.send_signal(getattr(signal, name))
        # Python's readline overlooks a signal in the instant after its prompt, until a line ends.
        with contextlib.suppress(OSError):
            os.write(terminal.end, b"\n")
        assert terminal.process.wait(30) == 130
    assert moves_saved() == ["8H"]


def test_a_kill_loses_nothing():
    with Terminal() as terminal:
        terminal.until("\n> ")
        terminal.until("\n> ", "8h\n")
    assert (moves_saved(), os.listdir()) == (["8H"], ["cardcore-durak.json"])


def test_in_hot_seat_a_person_with_no_choice_is_still_asked():
    with Terminal("--people", "Ann,Bob", NO_COLOR="1") as terminal:
        terminal.until("looking. ")
        terminal.until("Ann> ", "\n")
        assert "Moves:  pass" in terminal.until(("Ann> ", "looking. "), "8h 8s\n")
        terminal.until("looking. ", "pass\n")
        terminal.until("Bob> ", "\n")
        terminal.until("looking. ", "undo\n")
    assert moves_saved() == ["8H", "8S"]


def test_hot_seat_wipes_one_hand_before_it_shows_the_next():
    with Terminal("--people", "Ann,Bob", NO_COLOR="1") as terminal:
        assert "Your hand" not in terminal.until("looking. ")
        assert "A♣" in terminal.until("Ann> ", "\n")
        between = terminal.until("looking. ", "8h pass\n")
        assert "Bob, press Enter" in between.partition("\x1b[2J")[2]
        shown = terminal.until("Bob> ", "\n")
        assert "Ann attacks with" in shown
        assert "A♣" not in shown


def test_a_forced_pass_is_not_told_and_a_long_row_breaks_between_cards(play, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    shown = play("durak --seed 4", "JD", "JS")
    assert "You attack with J♠." in shown
    assert "You pass." not in shown
    assert max(len(line) for line in shown.splitlines() if "hand" in line) <= 50


def test_cards_seen_to_be_taken_are_shown_only_when_asked_for(play):
    state = cc.game("durak").deal(hands=["6C 7D 8D", "8H 9H"], stock="", trump="S", first=0)
    state.play_all(["6C", "pass", "take", "pass"])
    cc.save(state, "taken.json")
    assert "with 6♣" not in play("--resume taken.json", "quit")
    assert "hand 3 (with 6♣)" in play("--resume taken.json --remember", "quit")
    assert "with 6♣" in play("--resume taken.json", "quit")
    assert "with 6♣" not in play("--resume taken.json --no-remember", "quit")


def test_a_bid_is_shown_with_its_tricks_and_hearts_with_its_points(play):
    joker = cc.game("joker", players=2, cards=3).deal(hands=["AS KS QS", "7S 8S 9S"], first=0)
    joker.play_all(["bid 2", "bid 0", "AS", "7S"])
    cc.save(joker, "joker.json")
    assert re.findall(r"bid (\d/\d)", play("--resume joker.json", "quit")) == ["2/1", "0/0"]

    hearts, points = cc.game("hearts").deal(seed=1), [0] * 4
    while len(hearts.history) < 44 or hearts.turn != 0 or len(hearts.legal_moves()) == 1:
        hearts.play(hearts.legal_moves()[0])
    for trick in hearts.view(0).to_dict()["tricks"]:
        cards = [each["card"] for each in trick["plays"]]
        points[trick["winner"]] += sum(13 if card == "QS" else card[1] == "H" for card in cards)
    cc.save(hearts, "hearts.json")
    assert re.findall(r"points (\d+)", play("--resume hearts.json", "quit")) == [*map(str, points)]


class FakeClock:
    """Time passes only in sleep, and while a bot thinks: a minute, or as long as it is allowed."""

    def __init__(self, monkeypatch):
        self.now = 0.0
        clock = self

        @dataclasses.dataclass(frozen=True)
        class SlowBot:
            simulations: int | None = None
            seconds: float | None = None

            def choose(self, view):
                if len(view.legal_moves()) > 1:
                    clock.now += self.seconds or 60
                return max(view.legal_moves(), key=lambda move: move.card is None)

        monkeypatch.setattr(cc.bots, "level", lambda *_: SlowBot())

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize(
    "flags", ["", "--pace 0", "--pace 2", "--level 5", "--seat 0,2", "--seat 0,2 --level 5"]
)
def test_no_pause_and_no_line_depends_on_a_bots_hand(flags, monkeypatch):
    """The bot takes the six: in one world because it must, and in the other by choice."""
    monkeypatch.setenv("FORCE_COLOR", "1")
    clock = FakeClock(monkeypatch)
    monkeypatch.setattr(time, "monotonic", clock.monotonic)
    monkeypatch.setattr(time, "sleep", clock.sleep)

    def observed(hand):
        hands = ["6C 6D", hand, "AC AD AH"]
        state = cc.game("durak", players=3).deal(hands=hands, stock="", trump="S", first=0)
        cc.save(state, "position.json")
        timeline, clock.now = [], 0.0
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.StringIO("6c pass\n"))
            patch.setattr(sys.stdout, "write", lambda text: timeline.append((clock.now, text)))
            assert main(["play", "--resume", "position.json", *flags.split()]) == 0
        return [(round(at, 6), text) for at, text in timeline]

    assert observed("7H 8H") == observed("7H 8C")


ESCAPES = "\x1b]0;title\x07\x9b2J\u202e[bold]"


def test_typed_text_and_file_names_are_shown_as_text(play):
    shown = play(DURAK, ESCAPES, f"save {ESCAPES}/x", f"save {ESCAPES}")
    assert shown.replace("\n", "").isprintable()
    assert r"--resume '\x1b]0;title\x07\x9b2J\u202e[bold]'" in shown
    assert ESCAPES in files()


@pytest.mark.parametrize(
    "flags",
    [
        ["--resume", f"{ESCAPES}\n.json"],
        ["--resume", "key.json"],
        ["--resume", "move.json"],
        ["durak", "--save", f"{ESCAPES}\n"],
        ["durak", ESCAPES],
    ],
    ids=ascii,
)
def test_an_error_quotes_a_file_or_a_flag_as_one_line_of_text(flags, capsys):
    saved = json.loads(cc.game("durak").deal(1).to_json())
    Path("key.json").write_text(json.dumps(saved | {"start": {ESCAPES: 1}}))
    Path("move.json").write_text(json.dumps(saved | {"moves": [[0, ESCAPES]]}))
    Path(f"{ESCAPES}\n").write_text("mine")
    assert main(["play", *flags]) == 2
    assert capsys.readouterr().err.removesuffix("\n").isprintable()


def test_a_deal_of_a_match_is_conceded_and_taken_back_and_then_the_match(play):
    flags = "hearts --match --seed 1 --level 1 --save game.json"
    shown = play(flags, "concede", "undo", "concede", "review", "concede match")
    assert "Taken back." in shown
    assert "No mistake was found." in shown
    match = cc.load("game.json", expect=cc.Match)
    assert (match.totals, match.winners) == ([26, 0, 0, 0], [1, 2, 3])


def test_a_hint_gives_its_reason(play):
    assert re.search(r"Hint: .*\n  It \w+ .*\.\n", play("joker --cards 2 --seed 1", "hint"))


def test_a_rubber_is_conceded_before_any_deal_is_scored(play):
    shown = play("bridge --match --seed 3 --level 1", "concede match")
    assert "The match is won by East, West." in shown
