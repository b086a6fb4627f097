"""The web table in real browsers. `make test-browser` gets Chromium and nginx, and runs this."""

import contextlib
import functools
import hashlib
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
from pathlib import Path
from unittest import mock

import pytest
from selenium import webdriver
from selenium.webdriver.support.ui import Select, WebDriverWait

import cardcore as cc
from cardcore import words
from web_server import EXAMPLE, OWN_GAMES, running_server, server_process
from web_table import messages
from web_table.table import new_record

# A short deal, in which people take, and choose which card to cover.
SEED = 51
MARKUP = "<img src=x id=evil>&amp;"
PHONE_FAULTS = (Path(__file__).parent / "phone_faults.js").read_text("utf-8")
NAMES = ["Аня", "Борис", "Вера Щедрина-Шереметьева", "Глеб", *(f"Гость {n}" for n in range(5, 16))]


class Browser:
    """A browser with a profile of its own, which keeps every message that it was sent."""

    def __init__(self, *flags):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-dev-shm-usage", *flags):
            options.add_argument(f"--{flag}")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        if os.geteuid() == 0:
            # Chromium will not start its sandbox as root.
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "SEVERE"})
        service = webdriver.ChromeService(shutil.which("chromedriver"))
        self.driver = webdriver.Chrome(options, service)

    def close(self):
        self.driver.quit()

    def wait_for(self, selector):
        def shown(driver):
            return next(iter(driver.find_elements("css selector", selector)), None)

        return WebDriverWait(self.driver, 30, 0.03).until(shown, selector)

    def pick(self, selector, value):
        self.wait_for(f"{selector} option[value='{value}']")
        Select(self.wait_for(selector)).select_by_value(value)

    def read(self, selector, expression="textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => e.{expression})"
        return self.driver.execute_script(script, selector)

    def click(self, selector):
        """With the mouse, near the top left, which is the part of a card that always shows."""
        x, y = self.driver.execute_script(
            """document.getAnimations().forEach((animation) => animation.finish());
            [...document.querySelectorAll(arguments[0])].at(-1).scrollIntoView({block: "nearest"});
            document.querySelectorAll(".leaving").forEach((card) => card.remove());
            const box = [...document.querySelectorAll(arguments[0])].at(-1).getBoundingClientRect();
            return [box.left + box.width * 0.15, box.top + box.height * 0.18];""",
            selector,
        )
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def catch_up(self, table):
        self.wait_for(f"#table[data-at='{table.deal_number} {len(table.deal.history)}']")

    def faults(self, view=None):
        """What is too small, or too wide for a phone."""
        moves = view.to_dict()["legal_moves"] if view else []
        labels = {move["text"]: words.language("ru").move(move, NAMES, view) for move in moves}
        return self.driver.execute_script(PHONE_FAULTS, moves, labels)

    def latin_words(self):
        """In the lobby or at the table, even if folded away. A double is X in Russian too."""
        said = self.read("title, body > :not([hidden], dialog:not([open]))") + self.read(
            "[aria-label]", "ariaLabel"
        )
        return set(re.findall("[A-Za-z]+", " ".join(said))) - {"X", "XX"}

    def photograph(self, name):
        if folder := os.environ.get("CARDCORE_SHOTS"):
            self.driver.execute_script("scrollTo(0, 0)")
            self.driver.save_screenshot(f"{folder}/{name}.png")

    def messages(self):
        entries = [json.loads(e["message"])["message"] for e in self.driver.get_log("performance")]
        frames = [entry for entry in entries if entry["method"] == "Network.webSocketFrameReceived"]
        return [frame["params"]["response"]["payloadData"] for frame in frames]


@pytest.fixture(scope="module")
def browsers():
    with (
        contextlib.closing(Browser("window-size=920,640")) as first,
        contextlib.closing(
            Browser("window-size=500,900", "force-prefers-reduced-motion")
        ) as second,
    ):
        screen = {"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": True}
        second.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        yield first, second


def make_move(browser, table, seat, move):
    rivals = [m for m in table.deal.legal_moves(seat) if m.card == move.card]
    if move.card is None:
        browser.click(f"#moves button[value='{move}']")
        return
    browser.click(f".playable[data-card='{move.card}']")
    if len(rivals) > 1:
        browser.click(f".target[data-card='{move.target}']")


def cards_seen_by(seat, deal):
    """After each number of moves, by the referee's sight: no view or event is trusted."""
    past, replay = deal.history, deal.copy()
    for _ in past:
        replay.undo()
    trumps = [card for hand in replay.hands for card in hand if card.suit == replay.trump]
    # The turned card, and the lowest trump, which is shown for the first lead.
    seen = {replay.stock[-1], *replay.hands[seat], *sorted(trumps, key=lambda c: c.rank)[:1]}
    yield set(seen)
    for mover, move in past:
        replay.play(move, mover)
        seen |= {*replay.hands[seat], move.card} - {None}
        yield set(seen)


def cards_named_in(text, deck):
    """As a code, in the picture's ids, or in the words of either language."""
    languages = [words.language(code) for code in ("en", "ru")]

    def spellings(card):
        return [str(card), *(say(card) for said in languages for say in (said.card, said.short))]

    def is_in(spelling):
        return re.search(rf"(?<!\w){re.escape(spelling)}(?!\w)", text)

    return {card for card in deck if any(s in text and is_in(s) for s in spellings(card))}


def test_two_people_and_a_bot_play_durak_and_see_no_hidden_card(browsers, monkeypatch):
    anna, boris = browsers
    # No visitor can choose a seed, so the test does it behind the server's back.
    monkeypatch.setattr(cc, "match", lambda game, _, **options: cc.Match(game, SEED, **options))
    monkeypatch.setattr(cc.bots, "level", functools.partial(cc.bots.level, seed=1))
    with running_server() as (registry, address):
        anna.driver.get(f"http://{address}/")
        anna.pick("#game", "durak")
        anna.pick("#option-players", "3")
        anna.pick("#place-1", "person")
        anna.wait_for("#host-name").send_keys(MARKUP + "\n")
        link = anna.wait_for("#table[data-at] #link").get_attribute("value")
        [table] = registry.tables.values()

        boris.driver.get(link)
        boris.pick("#language", "ru")
        boris.wait_for("#sit:not([hidden]) input").send_keys("Борис\n")
        for browser in browsers:
            browser.wait_for("#sit[hidden] ~ #invitation[hidden]")

        bot, reloads = cc.bots.Heuristic(seed=1), 0
        while not table.deal.is_over:
            WebDriverWait(None, 30, 0.005).until(lambda _: table.deal.turn != 2)
            if (seat := table.deal.turn) is None:
                break
            browser, made = browsers[seat], len(table.deal.history)
            if made >= 10 + 10 * reloads and reloads < 2:
                browser.catch_up(table)
                story = browser.read("#log li")
                browser.driver.refresh()
                browser.catch_up(table)
                assert browser.read("#log li") == story
                reloads += 1
            browser.catch_up(table)
            hand = browser.read(f".card[data-zone='hand {seat}']", "dataset.card")
            assert sorted(hand) == sorted(map(str, table.deal.hands[seat]))
            move = bot.choose(table.deal.view(seat))
            make_move(browser, table, seat, move)
            WebDriverWait(None, 30, 0.005).until(lambda _, n=made: len(table.deal.history) > n)
            assert table.deal.history[made] == (seat, move)
        assert reloads == 2
        assert {seat for seat, _ in table.deal.history} == {0, 1, 2}

        script = "return Object.values(sessionStorage)[0]"
        tokens = [browser.driver.execute_script(script) for browser in browsers]
        deal, deck = table.deal, set(table.deal.game.deck)
        for seat, browser in enumerate(browsers):
            browser.catch_up(table)
            # A phone may cut the name short.
            assert any(text.startswith(MARKUP[:12]) for text in browser.read("#felt text"))
            assert MARKUP in browser.read("#totals dt")
            assert any(text.startswith(MARKUP[:12]) for text in browser.read("#sheet th"))
            assert browser.read("#evil") == []
            assert browser.driver.get_log("browser") == []

            seen, made, named = list(cards_seen_by(seat, deal)), 0, set()
            for message in browser.messages():
                content = json.loads(message)
                made = content["view"]["moves_made"] if "view" in content else made
                text = json.dumps(content, ensure_ascii=False)
                found = cards_named_in(text, deck)
                assert found <= seen[made]
                assert tokens[1 - seat] not in text
                named |= found
            # The search does find cards, and there were cards to hide.
            assert named == seen[-1]
            assert len(deck - seen[0]) >= 28

        assert boris.read("#onward") == ["Следующая сдача"]
        boris.click("#onward")
        anna.wait_for("#table[data-at^='2 ']")
        for browser in browsers:
            browser.driver.get("about:blank")


@pytest.fixture(scope="class")
def running():
    with running_server() as registry_and_address:
        yield registry_and_address


@pytest.fixture(scope="class")
def phone(browsers, running):
    """A Russian's phone, in the lobby."""
    browser = browsers[1]
    browser.driver.get(f"http://{running[1]}/")
    browser.pick("#language", "ru")
    yield browser
    browser.driver.get("about:blank")


def show(phone, registry, match, deal=None):
    """Seats people at this match, and opens the page of the one on turn. `deal` has just ended."""
    request = messages.Open(type="open", name="Аня", game=match.game.id)
    with mock.patch.object(cc, "match", return_value=match):
        record = json.loads(new_record(request, {}))
    for number, player in enumerate(record["players"]):
        player |= {"name": NAMES[number], "token_hash": hashlib.sha256(b"%d" % number).hexdigest()}
    id = secrets.token_hex(8)
    registry.tables.clear()
    registry._store.add(id, json.dumps(record | ({"deal": deal} if deal else {})))
    table = registry.find(id)
    seat = table.deal.turn or 0
    phone.driver.execute_script(
        """delete document.getElementById("table").dataset.at;
        sessionStorage.setItem(`token ${arguments[0]}`, arguments[1]);
        location.hash = arguments[0];""",
        id,
        str(table.seating[seat]),
    )
    phone.catch_up(table)
    # A patience would play its forced move.
    phone.driver.execute_script("if (forced.checked) forced.click()")
    return table, table.deal.view(seat)


def hardest_moments(match):
    """Copies of the match where most moves are legal, and where most cards lie in sight."""
    bot, deal, moments = cc.bots.Random(seed=1), match.state, []
    while not deal.is_over and len(moments) < 120:
        view = deal.view(deal.turn)
        zones = [zone for zone in view.to_dict()["zones"] if zone["kind"] != "discard"]
        in_sight = sum(len(zone["cards"]) ** 2 for zone in zones if zone["kind"] != "taken")
        moments.append((len(view.legal_moves()), in_sight, len(moments), match.copy()))
        moves = [move for move in view.legal_moves() if move.kind != "resign"]
        deal.play(bot.choose(view, among=moves or None))
    picked = {max(moments, key=lambda it: (it[key], it[2]))[2] for key in (0, 1)}
    return [moments[at][3] for at in sorted(picked)]


def largest(info):
    players = info.options["players"]
    return {"players": max([*players.values, *players.numbers])}


# A quick run has one game of each family, every patience, and a quarter of the rest.
FAMILIES = ("durak", "hearts", "bridge", "chukhny", "drunkard", "pig", "butterfly", "eroshki")
TABLES = [
    *(
        pytest.param(
            info.id,
            options,
            marks=[] if info.id in FAMILIES or options["players"] == 1 else pytest.mark.rotated,
        )
        for info in cc.games()
        if info.id != "joker" and (options := largest(info))
    ),
    ("durak", {"players": 2, "jokers": True, "transfer": True}),
    ("joker", {"players": 2, "schedule": [27]}),
    ("joker", {"players": 6, "schedule": [9, 9]}),
    ("bulk", {"players": 2}),
    ("fofany", {"players": 2}),
    ("mahjong", {"layout": "hourglass"}),
]


class TestOnAPhone:
    @pytest.mark.parametrize(("game", "options"), TABLES, ids=lambda it: re.sub(r"\W", "", str(it)))
    def test_a_russian_can_read_and_touch_all(self, game, options, phone, running, request):
        match, name = cc.Match(game, 1, **options, max_moves=400), request.node.callspec.id
        for number, moment in enumerate(hardest_moments(match)):
            _, view = show(phone, running[0], moment)
            phone.photograph(f"{name}-{number}")
            assert (phone.faults(view), phone.latin_words()) == ([], set())
            assert phone.read("#felt svg", "getBoundingClientRect().height")[0] > 844 / 2

        match.state.run(cc.bots.Random(seed=1))
        show(phone, running[0], match, deal=1)
        assert (phone.faults(), phone.latin_words()) == ([], set())
        phone.click("[popovertarget=sheet]")
        phone.photograph(f"{name}-sheet")
        assert phone.faults() == []
        phone.driver.execute_script("sheet.hidePopover()")

    @pytest.mark.parametrize("rules", OWN_GAMES)
    def test_a_game_of_your_own_fits_too(self, rules, phone, running):
        for number, moment in enumerate(hardest_moments(cc.Match(rules, 1))):
            _, view = show(phone, running[0], moment)
            phone.photograph(f"{rules.__name__}-{number}")
            assert phone.faults(view) == []

    def test_the_bidding_box_has_a_column_for_each_strain_and_dummy_is_played(self, phone, running):
        match = cc.Match("bridge", 1)
        match.play_all(["1C", "pass", "2H"])
        table, view = show(phone, running[0], match)
        phone.photograph("bidding-box")
        boxes = phone.read("#box > button", "getBoundingClientRect().toJSON()")
        places = dict(zip(phone.read("#box > button", "value"), boxes, strict=True))
        columns = [{at["x"] for bid, at in places.items() if bid[1] == s} for s in "CDHSN"]
        assert [len(column) for column in columns] == [1] * 5
        assert sorted(set(map(min, columns))) == list(map(min, columns))
        assert len({(bid[0], at["y"]) for bid, at in places.items()}) == 6
        assert phone.read("#box div button", "value") == ["pass", "X"]
        # The whole hand shows above the box.
        hand = phone.read(f".card[data-zone='hand {view.seat}']", "getBoundingClientRect().bottom")
        assert max(hand) < min(at["y"] for at in boxes)
        phone.click("#box [value='3NT']")
        phone.wait_for("#box:empty")
        assert str(table.deal.history[-1].move) == "3NT"

        match.play_all(["pass"] * 3)
        match.play(match.legal_moves()[0])
        table, view = show(phone, running[0], match)
        phone.photograph("dummy")
        assert phone.faults(view) == []
        card = view.legal_moves()[0]
        phone.click(f".playable[data-zone^=dummy][data-card='{card}']")
        phone.wait_for(f"[data-zone=table][data-card='{card}']")

    def test_a_hint_a_claim_a_concession_and_a_review(self, phone, running):
        def check(name):
            phone.photograph(name)
            assert (phone.faults(), phone.latin_words()) == ([], set())

        match = cc.Match("bridge", 1)
        match.play_all(["1C", "pass", "pass", "pass"])
        while len(match.history) < 44:
            match.play(match.legal_moves()[0])
        table, _ = show(phone, running[0], match)
        phone.click("#claim")
        assert phone.read("#dialog option") == ["3", "2", "1", "0"]
        check("claim")
        Select(phone.wait_for("#dialog select")).select_by_visible_text("0")
        phone.click("#dialog [name=claim]")
        phone.wait_for("#onward")
        assert table.deal.ending == "claimed"

        match = cc.Match("durak", 1)
        match.state.run([cc.bots.Random(seed=1), cc.bots.Heuristic(seed=1)])
        table, _ = show(phone, running[0], match, deal=1)
        phone.click("#review")
        phone.wait_for("#dialog article")
        phone.click("#dialog article:first-of-type summary")
        check("review")

        table, _ = show(phone, running[0], match)
        phone.click("#hint")
        phone.wait_for(".hinted")
        check("hint")
        for answer, ending in (("dismiss", None), ("concede_deal", "conceded")):
            phone.click("#concede")
            check("concede")
            phone.click(f"#dialog [name={answer}]")
            phone.wait_for("#onward" if ending else "#dialog:not([open])")
            assert table.deal.ending == ending
        check("conceded")

    def test_the_lobby_and_its_refusals_are_in_russian(self, phone):
        phone.driver.execute_script(
            "location.hash = ''; lobby.querySelector('details').open = true"
        )
        phone.wait_for("#lobby:not([hidden]) #option-players")
        for info in cc.games():
            phone.pick("#game", info.id)
            left = " ".join(phone.read("#players, #places, #options"))
            assert (phone.faults(), re.findall("[A-Za-z]+", left)) == ([], []), info.id
        phone.pick("#game", "durak")
        phone.pick("#option-players", "8")
        phone.pick("#option-deck", "24")
        phone.wait_for("#host-name").send_keys("Аня\n")
        assert "24" in phone.wait_for("#notice:not(:empty)").text
        phone.photograph("lobby")
        # The titles of users' games are their own.
        phone.driver.execute_script("for (const it of [...game.options].slice(0, 3)) it.remove()")
        assert phone.latin_words() == set()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def nginx(folder, port, upstream):
    """On loopback, with the `location` that the README gives."""
    [location] = re.findall(
        r"```text\n(location .*?)```", (EXAMPLE / "README.md").read_text(), re.S
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
        http {{
            access_log off; {"".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
            server {{ listen 127.0.0.1:{port}; {location.replace("127.0.0.1:8000", upstream)} }}
        }}"""
    )
    unpacked = EXAMPLE.parents[1] / "target" / "nginx" / "usr" / "sbin"
    program = shutil.which("nginx", path=f"{unpacked}:{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait = WebDriverWait(None, 30, 0.02, [ConnectionRefusedError])
            wait.until(lambda _: socket.create_connection(("127.0.0.1", port))).close()
            yield
        finally:
            process.terminate()


def test_a_deal_is_played_through_nginx_and_outlives_its_server(browsers, tmp_path):
    anna, port, inner = browsers[1], free_port(), str(free_port())
    public = f"http://127.0.0.1:{port}/cards/"
    flags = ("--port", inner, "--origin", public)

    def play_until(is_enough):
        while not is_enough():
            anna.wait_for(".playable, #moves button")
            before = anna.read("#table", "dataset.at")[0]
            if not anna.read("#onward"):
                anna.click(".playable" if anna.read(".playable") else "#moves button")
                anna.wait_for(f"#table:not([data-at='{before}'])")

    with nginx(tmp_path, port, f"127.0.0.1:{inner}"):
        with server_process(tmp_path, "--port", inner):
            anna.driver.get(public)
            assert "No connection" in anna.wait_for("#notice:not(:empty)").text
            assert "403" in str(anna.driver.get_log("browser"))
        with server_process(tmp_path, *flags):
            anna.driver.get(public)
            anna.pick("#game", "goat")
            anna.pick("#level", "1")
            anna.pick("#turn-seconds", "300")
            anna.wait_for("#host-name").send_keys("Anna\n")
            anna.wait_for("#table[data-at] #forced").click()
            play_until(lambda: len(anna.read("#log li")) > 2)
            anna.wait_for(".playable")
            assert re.fullmatch(r"[45]:\d\d", anna.wait_for("#clock:not([hidden])").text)
            story, hand = anna.read("#log li"), anna.read(".held", "dataset.card")
        anna.wait_for("#notice:not(:empty)")
        anna.driver.execute_script("delete document.getElementById('table').dataset.at")
        with server_process(tmp_path, *flags):
            # The page connects again by itself.
            anna.wait_for("#table[data-at]")
            assert anna.read(".held", "dataset.card") == hand
            assert anna.read("#log li")[-1] == story[-1]
            play_until(lambda: anna.read("#onward"))
            anna.driver.get("about:blank")
