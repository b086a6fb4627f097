"""A Russian player is shown no English word, in any game."""

import dataclasses
import html
import io
import json
import random
import re
import sys
from pathlib import Path

import pytest

import cardcore as cc
from cardcore import bots, pictures, words
from cardcore._cli import main
from cardcore._cli.drawing import draw_choices, draw_result, draw_sheet, draw_view
from cardcore._cli.phrases import COMMANDS
from cardcore._cli.wording import TerminalWords
from cardcore.words import _reasons
from freecell import FreeCell
from tables import EVERY_INFO, every_game, play_one, positions
from test_play import Reader
from test_tracker import TRACKED, follow

RUSSIAN = words.language("ru")
# What is typed at a shell stays as it is: a command with its arguments, and a flag.
AT_THE_SHELL = re.compile(r"cardcore( [a-z_]+)*( --resume \S+)?|(?<!\w)--?[a-z][a-z-]*")
# In a mistake or the help, so does what is quoted, and the name of a file.
QUOTED = re.compile(r"'[^'\s]*'|\S+\.json")

every_info = pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)


def english_in(*texts):
    return sorted({*re.findall(r"[A-Za-z]+", AT_THE_SHELL.sub("", "\n".join(filter(None, texts))))})


def in_picture(thing):
    """The text that a picture shows or reads aloud."""
    drawn = pictures.svg(thing, language="ru") + pictures.html(thing, language="ru")
    return html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", "\n", drawn))


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in a Russian locale, and returns all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    monkeypatch.setenv("COLUMNS", "100")

    def run(line, *typed, stdin=None):
        monkeypatch.setattr(sys, "stdin", stdin or io.StringIO("".join(f"{it}\n" for it in typed)))
        try:
            main(line.split())
        except SystemExit as stop:
            assert stop.code == 0  # noqa: PT017
        return "".join(capsys.readouterr())

    return run


def said_of_a_deal(game):
    terminal = TerminalWords("ru", game)
    names = RUSSIAN.seats(game)
    yield from (*names, *RUSSIAN.conditions(game))
    phases = set()
    for state in positions(game, 1, share=0.3, most=250):
        view = state.view(state.turn or 0)
        seen = view.to_dict()
        yield from (RUSSIAN.move(move, view=seen) for move in seen["legal_moves"])
        yield from (*draw_view(seen, terminal, names, "-"), *draw_choices(seen, terminal))
        yield RUSSIAN.why_not(state, len(state.history) % game.num_moves, detailed=True)
        if view.phase not in phases:
            phases.add(view.phase)
            yield in_picture(view)
            if view.legal_moves():
                yield in_picture(bots.ISMCTS(2, seed=1).analyse(view))
    yield from RUSSIAN.story(state.events(0), you=0, table=state)
    yield from map(RUSSIAN.event, state.events(None)[-100:])
    yield from draw_result(seen, terminal, names) if state.is_over else ()


@every_game
def test_a_deal(game):
    # A title of the user's own stays as it is.
    assert set(english_in(*said_of_a_deal(game))) <= {game.options.get("title")} - {"Tricks"}


MATCHES = [
    *((info.id, {"deals": 4, "max_moves": 300}) for info in EVERY_INFO),
    ("kings", {"rounds": 2}),
    (
        "joker",
        {"schedule": [(2, kind) for kind in ("plain", "dark", "no_trump", "misere", "gold")]},
    ),
    ("bridge", {"scoring": "chicago"}),
    ("bridge", {"scoring": "tour", "deals": 12}),
]


def said_of_a_match(name, options):
    match, rng = cc.match(name, seed=1, **options), random.Random(1)
    # Random calls bring doubled contracts.
    while name == "bridge" and match.state.phase == "auction":
        play_one(match, rng)
    match.run(bots.Heuristic(1))
    yield from (RUSSIAN.sheet(match.sheet), in_picture(match.sheet), RUSSIAN.result(match))
    yield from draw_sheet(match.sheet, RUSSIAN, RUSSIAN.seats(match.game), 80)
    yield from RUSSIAN.story(match.events(0)[-200:], table=match)


@pytest.mark.parametrize(("name", "options"), MATCHES, ids=str)
def test_a_match(name, options):
    assert english_in(*said_of_a_match(name, options)) == []


@pytest.mark.parametrize(
    ("part", "key"), [("terms", "bid"), ("moves", "bid"), ("phases", "bid"), ("zones", "stock")]
)
def test_a_missing_word_is_found(part, key, monkeypatch):
    kept = {name: it for name, it in getattr(RUSSIAN._book, part).items() if name != key}
    book = dataclasses.replace(RUSSIAN._book, **{part: kept})
    if part == "moves":
        book = dataclasses.replace(book, typed={})
    monkeypatch.setattr(RUSSIAN, "_book", book)
    said = [*said_of_a_deal(cc.game("oh_hell", hand=2)), *said_of_a_match("oh_hell", {"deals": 1})]
    assert english_in(*said) == [key]


def rows_of(page):
    """The cells of each row whose first is code, by that code."""
    return [
        (name, cells.split(" | ")) for name, cells in re.findall(r"\n\| `(\w+)` \| (.*) \|", page)
    ]


def written(value):
    if isinstance(value, bool):
        return "да" if value else "нет"
    if isinstance(value, int):
        return str(value)
    return (
        f"`{json.dumps(value) if isinstance(value, dict) else value}`"
        if value not in ("", {})
        else "пусто"
    )


@every_info
def test_a_russian_page_keeps_step_with_the_options_and_the_english_page(info):
    page = RUSSIAN.rules(info)
    assert re.findall("(?m)^#+ (.*)", page) == [
        *(RUSSIAN.title(info), "Правила", "Ходы", "Параметры", "Партия")
    ]
    of_match = [it for name, it in info.match_options.items() if info.options.get(name) is not it]
    options = [*info.options.values(), *of_match]
    rows = rows_of(page.partition("## Параметры")[2])
    assert [name for name, _ in rows] == [option.name for option in options]
    tables = re.findall(r"(?s)\| (?:Option|Match option) \|.*?(?=\n\n)", info.rules)
    assert {name for name, _ in rows_of("".join(tables))} <= {name for name, _ in rows} != set()
    for option, (_, (_, cell, _)) in zip(options, rows, strict=True):
        listed, _, numbers = cell.partition(", или ")
        values = [option.default, *(it for it in option.values if it != option.default)]
        assert re.sub(r"[^,`(]+\((`\w+`)\)", r" \1", listed).strip() == ", ".join(
            map(written, values)
        )
        if bounds := option.numbers:
            assert numbers in (f"от {bounds[0]} до {bounds[-1]}", "любое число", "номер места")
        assert bool(numbers) == bool(bounds)
    # Code is the names and values that are typed in a program or as a flag.
    assert english_in(re.sub(r"`[^`]*`", "", page)) == []


@every_info
def test_the_options(info):
    for is_match, options in ((False, info.options), (True, info.match_options)):
        said = RUSSIAN.options(info, match=is_match)
        english = words.language("en").options(info, match=is_match)
        for name, option in options.items():
            label, summary, values = said[name]
            assert english_in(label, summary, *values.values()) == []
            assert (*values,) == option.values
            assert len(set(values.values())) == len(values)
            assert english[name].summary == option.summary


def test_the_options_of_a_users_game():
    said = RUSSIAN.options(cc.game(FreeCell), match=True)
    assert (said["cells"].summary, said["deals"].label) == ("По умолчанию: 4.", "Число сдач")


@every_info
def test_a_match_at_the_terminal(info, run, capsys):
    flags = f"play {info.id} --match --match-deals 2 --max-moves 24 --seed 1 --level 1"
    # A hint takes a search, and these others end the deal or have tests of their own.
    left_out = ("hint", "quit", "rules", "concede", "concede match")
    commands = {name: word for word, name in COMMANDS.items() if not word.isascii()}
    typed = [word for name, word in commands.items() if name not in left_out]
    shown = run(flags, *typed, "абракадабра", "совт", "Тп Тп", "2ч>9", "сохранить нет/игра")
    reader = Reader(capsys)
    shown += run(f"{flags} --save игра", stdin=reader) + reader.screen
    assert cc.load("игра").is_over
    assert english_in(shown) == []
    assert run(f"rules {info.id}") == RUSSIAN.rules(info)
    assert english_in(QUOTED.sub("", run(f"play {info.id} --match --help"))) == []


@every_info
def test_conceding(info, run):
    match = cc.match(info.id, seed=1, deals=3)
    match.state.concede(match.turn)
    if not match.is_over:
        match.concede(match.turn)
    story = RUSSIAN.story(match.events(0), you=0, table=match)
    assert RUSSIAN.ending("conceded") not in story
    shown = run(
        f"play {info.id} --match --seed 1 --hot-seat --max-moves 24", "сдаться", "сдать партию"
    )
    assert english_in(*story, RUSSIAN.sheet(match.sheet), in_picture(match.sheet), shown) == []


def test_a_claim(run):
    hands = ["AS KS", "2H 3H", "2D 3D", "2C 3C"]
    state = cc.game("bridge", contract="4SX", declarer="N").deal(hands=hands, first=0)
    cc.save(state, "игра")
    shown = run("play --resume игра", "помощь", "заявить 9", "заявить")
    assert cc.load("игра").ending == "claimed"
    assert english_in(shown) == []


@every_info
def test_the_reason_for_a_move(info):
    views = (state.view(state.turn) for state in positions(cc.game(info.id), 1, most=12))
    for view in [view for view in views if len(view.legal_moves()) > 1][-1:]:
        analysis = bots.ISMCTS(2, seed=1).analyse(view, among=view.legal_moves()[-2:])
        assert english_in(*map(RUSSIAN.advice, analysis.moves)) == []


def test_every_kind_of_reason():
    clauses, other = _reasons._CLAUSES["en"], cc.game("klondike").move("resign")
    for kind in (*clauses.measures, *clauses.proofs, *clauses.others):
        assert english_in(RUSSIAN.advice(cc.Reason(kind, 0.5, other, 0.25, 100))) == []


def test_a_review(run):
    state = cc.game("durak").deal(hands=["6C AC", "7C 6H"], trump="S", first=1)
    state.play_all(["7C", "pass", "take"])
    cc.save(state, "игра")
    review = cc.review(state, 0)
    shown = run("review игра")
    assert shown.splitlines() == RUSSIAN.review(review)
    state = cc.game("hearts").deal(1)
    state.run(bots.Random(1))
    review = cc.review(state)
    assert review.mistakes
    assert english_in(shown, *RUSSIAN.review(review), in_picture(review)) == []


@pytest.mark.parametrize("name", ["durak", "klondike"])
def test_a_hint_at_the_terminal(name, run):
    shown = run(f"play {name} --seed 3", "совет")
    assert "Совет: " in shown
    assert english_in(shown) == []
    assert RUSSIAN.rules(name) in run(f"play {name} --seed 3", "правила")


@pytest.mark.parametrize(
    "game",
    [
        *(cc.game(info.id, max_moves=24) for info in TRACKED),
        cc.game(
            "kings",
            titles=["soldier", "king", "peasant", "prince"],
            carried=[1, 9, 2, 3],
            max_moves=9,
        ),
    ],
    ids=repr,
)
def test_the_advisor(game, run):
    *_, (view, table) = follow(game, seed=4)
    start = json.loads(table.to_json())["start"]
    cc.save(game.track(**start), "сдача")
    typed = []
    for number, (kind, seat, text) in enumerate(table.entries):
        said = RUSSIAN._spell(text) or "нет"
        typed += ["ерунда", "9: Тп", "видел 1: ой"] * (number < 5)
        typed.append(said if seat is None or kind == "drew" else f"{seat}: {said}")
    typed[-1:-1] = ["помощь", "шансы", "стол", "ходы", "совет", "журнал", "назад", typed[-2]]
    shown = run("advise --resume сдача --simulations 5", *typed)
    assert cc.load("сдача").view() == view
    assert english_in(shown) == []


def test_the_advisor_names_the_facts_against_an_entry(run):
    shown = run("advise durak --simulations 5", "8п", "6т 7т 9ч Вп Дп Тб", "1: 9п", "6п", "6т")
    assert "у игрока 1 не было 6♠, 7♠ или 8♠ (запись 3)" in shown
    assert english_in(shown) == []


def test_the_list_the_demo_and_the_help(run, monkeypatch):
    expert = bots.Expert
    monkeypatch.setattr(bots, "Expert", lambda _, seed: expert(50, seed=seed))
    assert run("games") == run("list")
    assert english_in(run("list"), run("demo")) == []
    helps = (
        run(f"{command} --help") for command in ("demo", "list", "rules", "review", "advise durak")
    )
    assert english_in(*(QUOTED.sub("", text) for text in helps)) == []
    commands = "advise arena demo games list play review rules solve tournament"
    assert english_in(run("--help")) == commands.split()
    assert json.loads(run("rules durak --json"))["title"] == "Durak"
    assert json.loads(run("rules durak --json --language ru"))["title"] == "Дурак"
    assert run("rules durak --language en") == cc.game("durak").info.rules


def test_an_options_value_may_be_given_in_russian(run):
    assert "'все', 'соседи'" in " ".join(run("play durak --help").split())
    run("play дурак --players 3 --throwers соседи --save игра")
    assert cc.load("игра").game.options["throwers"] == "neighbours"


@pytest.mark.parametrize(
    "line",
    [
        *("play", "rules", "play дурок", "play durak --tranfer", "play durak лишнее"),
        *("play durak --level 6", "play durak --level", "play durak --level пять"),
        *("play durak --players 9", "play durak --throwers я", "play durak --cap 0"),
        *("play durak --seat 2", "play durak --seat 0,0", "play durak --seat 0 --hot-seat"),
        *("play durak --seat 1 --people А,Б", "play durak --pace 99", "play durak --lang fr"),
        *("play durak --save нет/игра", "play durak --save пусто.json", "play --resume"),
        *("play --resume нет", "play --resume пусто.json", "play hearts --resume игра"),
        *("play --resume игра --match", "play durak --resume игра --players 3"),
        *("play durak --teams", "play durak --hand 27", "play durak --redeal --hand 10"),
        *("play joker --cards 20", "play kings --titles я", "play bridge --contract 4S"),
        *("play oh_hell --hand 17", "play mahjong --layout я", "advise durak --seconds -1"),
        *(
            "review игра --seat all",
            "advise pig",
            "advise --resume игра",
            "advise durak --dealer all",
        ),
    ],
)
def test_a_mistake_on_the_command_line(line, run):
    cc.save(cc.game("durak").deal(1), "игра")
    Path("пусто.json").write_text("{}")
    [shown] = run(line).splitlines()
    assert shown.startswith("cardcore: ")
    assert english_in(QUOTED.sub("", shown)) == []
