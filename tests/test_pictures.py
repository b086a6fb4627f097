"""Pictures are sound XML, show what their subject shows and no more, and keep names as text."""

import io
import os
import random
import re
import subprocess
import sys
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import cardcore as cc
from cardcore import bridge, pictures
from tables import EVERY_INFO, player_counts, random_game

MARKUP = "<b id='x'>\"&amp;"


def parsed(picture):
    """It checks, too, that every drawing that is used is there."""
    root = ElementTree.fromstring(picture)
    ids = {element.get("id") for element in root.iter()}
    assert {use.get("href")[1:] for use in root.iter("{http://www.w3.org/2000/svg}use")} <= ids
    return root


def cards_of(picture):
    return [element for element in parsed(picture).iter() if element.get("class") == "card"]


def faces(picture, zone=None):
    return [
        card.get("data-card")
        for card in cards_of(picture)
        if card.get("data-card") and zone in (None, card.get("data-zone"))
    ]


def texts(picture):
    return [element.text for element in parsed(picture).iter() if element.text]


def place(card):
    x, y = re.match(r"translate\((\S+) (\S+)\)", card.get("transform")).groups()
    return float(x), float(y)


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(markup)

    def handle_starttag(self, tag, _attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def moments(info, rng, players):
    """The start of a deal, two places in it, and wherever it has got to after 300 moves."""
    state = random_game(info, rng, players=players).deal(seed=rng.randrange(1000))
    bot = cc.bots.Random(seed=1)
    for moves in (0, rng.randint(1, 12), rng.randint(1, 30), 300):
        for _ in range(moves):
            if not state.is_over:
                state.play(bot.choose(state.view(state.turn)))
        yield state


def finished_match(name, **options):
    match = cc.match(name, seed=1, deals=2, **options)
    match.run(cc.bots.Heuristic(seed=1))
    return match


@pytest.mark.parametrize("shape", ["landscape", "portrait"])
@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_a_view_shows_all_that_can_be_played_and_nothing_hidden(info, shape, effort):
    rng = random.Random(info.id)
    counts = player_counts(info)
    for players in {counts[0], counts[-1]} if effort < 1 else list(counts) * 5:
        for state in moments(info, rng, players):
            view = state.view(state.turn or 0)
            seen = view.to_dict()
            picture = pictures.svg(view, language=rng.choice(["en", "ru"]), shape=shape)
            known = {card for zone in seen["zones"] for card in zone["cards"] + zone["known"]}
            known |= {str(card) for event in view.events() for card in event.cards}
            assert set(re.findall("cc-face-(..)", picture)) == set(faces(picture)) <= known

            cards = cards_of(picture)
            lying = {(card.get("data-card"), card.get("data-zone")) for card in cards}
            assert {str(card) for card in view.hand} <= {card for card, _ in lying}
            for move in seen["legal_moves"]:
                picked = zip(move["cards"], move["sources"], strict=True)
                assert {at for at in picked if at[0] in (move["card"], move["target"])} <= lying
            width, height = map(float, parsed(picture).get("viewBox").split()[2:])
            assert all(15 < x < width - 15 and 60 < y < height - 18 for x, y in map(place, cards))
            if shape == "portrait":
                assert width == 360 < height
                assert min(map(float, re.findall('font-size="(.*?)"', picture))) >= 12


@pytest.mark.parametrize("name", ["durak", "hearts", "bridge", "fofany"])
def test_worlds_that_a_seat_cannot_tell_apart_give_it_one_picture(name):
    state = cc.game(name).deal(seed=4)
    for _ in range(9):
        state.play(cc.bots.Heuristic(seed=1).choose(state.view(state.turn)))
    other = state.view(1).sample(seed=1)
    assert pictures.svg(other) != pictures.svg(state)
    for shape in ("landscape", "portrait"):
        assert pictures.svg(other.view(1), shape=shape) == pictures.svg(state.view(1), shape=shape)


def test_a_state_shows_every_hand_and_a_spectator_none():
    state = cc.game("hearts").deal(seed=1)
    for seat, hand in enumerate(state.hands):
        assert Counter(faces(pictures.svg(state), f"hand {seat}")) == Counter(map(str, hand))
    assert faces(pictures.svg(state.view(None))) == []
    assert len(cards_of(pictures.svg(state.view(None)))) == 52


def test_the_viewer_is_at_the_bottom_and_the_others_follow_clockwise():
    cards = cards_of(pictures.svg(cc.game("hearts").deal(seed=1).view(3)))
    left, top, right, own = (
        [place(card) for card in cards if card.get("data-zone") == f"hand {seat}"][6]
        for seat in range(4)
    )
    assert left[0] < top[0] == own[0] < right[0]
    assert top[1] < left[1] == right[1] < own[1]


def test_cards_seen_to_be_taken_are_remembered_unless_that_is_turned_off():
    state = cc.game("durak").deal(hands=["6C 7D", "8H 9H"], stock="", trump="S", first=0)
    state.play_all(["6C", "pass", "take", "pass"])
    assert faces(pictures.svg(state.view(0)), "hand 1") == ["6C"]
    assert faces(pictures.svg(state.view(0), remember=False), "hand 1") == []


def test_the_card_that_clears_the_table_is_still_seen():
    state = cc.game("drunkard", players=2).deal(hands=["7C 8C", "KD 9D"], first=0)
    state.play_all(["flip", "flip"])
    assert faces(pictures.svg(state.view(0))) == ["7C", "KD"]
    state.play("flip")
    assert len(faces(pictures.svg(state.view(0)))) == 1


def test_a_layout_has_each_card_at_its_spot_and_over_those_beneath():
    view = cc.game("klondike").deal(seed=1).view(0)
    cards = cards_of(pictures.svg(view))
    column = [card for card in cards if card.get("data-zone") in ("beneath 6", "column 6")]
    assert [bool(card.get("data-card")) for card in column] == [False] * 6 + [True]
    across, down = zip(*map(place, column), strict=True)
    assert len(set(across)) == 1
    assert list(down) == sorted(set(down))

    view = cc.game("mahjong").deal(seed=1).view(0)
    seen, cards = view.to_dict(), cards_of(pictures.svg(view))
    spots = {zone["name"]: zone["spot"] for zone in seen["zones"]}
    layers = [spots[card.get("data-zone")]["layer"] for card in cards]
    assert (len(layers), layers) == (104, sorted(layers))
    bright = {card.get("data-zone") for card in cards if len(card) == 1}
    assert bright == {f"place {number}" for number in seen["free"]}


def test_every_card_has_its_own_face_with_its_number_of_pips():
    drawings = set()
    for card in [*cc.Deck(52), *cc.cards("BJ RJ")]:
        [face] = [e for e in parsed(pictures.svg(card)).iter() if "face" in e.get("id", "")]
        drawings.add(ElementTree.tostring(face[1]))
        if card.rank <= 10:
            pips = [use for use in face.iter() if use.get("href") == f"#cc-suit-{card.suit}"]
            assert len(pips) == card.rank + 2
    assert len(drawings) == 54
    assert "letter-de" in pictures.svg("QS", language="ru")
    assert (faces(pictures.back()), len(cards_of(pictures.back()))) == ([], 1)


def test_a_board_has_its_hands_auction_and_result():
    deal = bridge.Deal.random(seed=1)
    board = bridge.Board.numbered(2, deal, auction="1H pass 4H X pass pass pass", tricks=9)
    picture = pictures.svg(board)
    assert Counter(faces(picture)) == Counter(map(str, cc.Deck(52)))
    assert {"Board 2", "dealer: East", "1♥", "contract: 4♥X-1, East", "NS +100"} <= {
        *texts(picture)
    }
    assert len(faces(pictures.svg(bridge.Deal([deal["N"], None, None, None])))) == 13
    assert faces(pictures.svg(bridge.Board())) == []


@pytest.mark.parametrize("info", cc.games(), ids=lambda info: info.id)
def test_a_sheet_has_its_totals_and_is_all_in_russian_if_asked(info):
    match = cc.match(info.id, seed=1, deals=2, max_moves=200)
    match.run(cc.bots.Random(seed=1))
    for written in (texts(pictures.svg(match.sheet)), Page(pictures.html(match.sheet)).texts):
        after = written[written.index("totals") + 1 :]
        assert after[: match.players] == list(map(str, match.totals))
    russian = Page(pictures.html(match.sheet, language="ru", names=["Я"] * match.players)).texts
    assert [text for text in russian if re.search("[a-z]", text)] == []


def test_an_analysis_lists_each_move_with_its_visits():
    state = cc.game("hearts").deal(seed=1)
    analysis = cc.bots.ISMCTS(200, seed=1).analyse(state.view(0))
    for written in (texts(pictures.svg(analysis)), Page(pictures.html(analysis)).texts):
        assert written[6:-1:4] == [str(entry.visits) for entry in analysis.moves]


def test_names_stay_text():
    names = [MARKUP, "\x00\ud800", "W" * 10_000, ""]
    match = finished_match("bridge")
    board = bridge.Board.from_state(match.deals[0], {"North": MARKUP, "Board": MARKUP})
    own = cc.trick_game(MARKUP).deal(seed=1)
    for thing, given in [(match.view(0), names), (match.sheet, names), (board, None), (own, None)]:
        assert MARKUP in texts(pictures.svg(thing, names=given))
        page = Page(pictures.html(thing, names=given))
        assert MARKUP in page.texts
        assert "b" not in page.tags
        assert float(parsed(pictures.svg(thing, names=given)).get("width")) < 2000


def test_things_draw_themselves_in_a_notebook():
    match = finished_match("bridge")
    state = cc.game("bridge").deal(seed=1)
    ending = bridge.Board(deal="N:A... K... Q... J...", contract="1NT", declarer="S", play="JS AS")
    table = bridge.TrickTable({(seat, strain): 6 for seat in "NESW" for strain in bridge.Strain})
    analysis = cc.bots.ISMCTS(10, seed=1).analyse(cc.game("hearts").deal(seed=1).view(0))
    things = [state, state.view(0), match.sheet, analysis, table, bridge.analyse_play(ending)]
    for thing in [*things, ending, ending.deal, ending.deal["N"]]:
        parsed(thing._repr_svg_())
        assert (thing._repr_svg_(), thing._repr_html_()) == (
            pictures.svg(thing),
            pictures.html(thing),
        )


def test_save_goes_by_the_ending_and_a_refusal_leaves_the_old_file(tmp_path):
    view = cc.game("durak").deal(seed=1).view(0)
    pictures.save(view, tmp_path / "a.SVG", language="ru")
    pictures.save(view, tmp_path / "a&b.html")
    with pytest.raises(cc.OptionError, match="2 names"):
        pictures.save(view, tmp_path / "a.SVG", names=["Anna"])
    with pytest.raises(cc.OptionError, match=r"\.svg, \.png or \.html"):
        pictures.save(view, tmp_path / "a.jpg")
    with pytest.raises(FileNotFoundError, match="Cannot write"):
        pictures.save(view, tmp_path / "missing" / "a.svg")
    assert (tmp_path / "a.SVG").read_text("utf-8").strip() == pictures.svg(view, language="ru")
    assert "a&b" in Page((tmp_path / "a&b.html").read_text("utf-8")).texts
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("thing", "options", "cause"),
    [
        (None, {}, "Cannot draw None"),
        (cc.game("durak"), {}, "Cannot draw"),
        ("ZZ", {}, "ZZ"),
        ("AS", {"language": "xx"}, "'ru'"),
        ("AS", {"shape": "tall"}, "'landscape' or 'portrait', not 'tall'"),
        ("AS", {"names": "Anna"}, "a list"),
    ],
)
def test_bad_input_is_refused_with_its_cause(thing, options, cause):
    with pytest.raises(cc.CardcoreError, match=cause):
        pictures.svg(thing, **options)


def test_importing_cardcore_draws_nothing():
    code = "import sys, cardcore; print('cardcore.pictures' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", ["joker", "bridge", "kings"])
def test_no_score_is_cut_from_under_a_name(name, language):
    state = finished_match(name).deals[-1]
    for seat in range(4):
        assert "…" not in pictures.svg(state.view(seat), language=language)


@pytest.mark.parametrize("shape", ["landscape", "portrait"])
def test_a_bid_is_shown_with_its_tricks_and_hearts_with_its_points(shape):
    joker, hearts = cc.game("joker").deal(seed=1), cc.game("hearts").deal(seed=1)
    joker.play_all(["bid 2", "bid 0", "bid 3", "bid 1"])
    for state, moves in ((joker, 12), (hearts, 52)):
        for _ in range(moves):
            state.play(state.legal_moves()[0])
    won = Counter(trick["winner"] for trick in joker.view(0).to_dict()["tricks"])
    tallies = [text for text in texts(pictures.svg(joker.view(0), shape=shape)) if "/" in text]
    assert sorted(tallies) == sorted(f"{bid}/{won[seat]}" for seat, bid in enumerate([2, 0, 3, 1]))

    points = [0] * 4
    for trick in hearts.view(0).to_dict()["tricks"]:
        cards = [play["card"] for play in trick["plays"]]
        points[trick["winner"]] += sum(13 if card == "QS" else card[1] == "H" for card in cards)
    shown = re.findall(r"points (\d+)", pictures.svg(hearts.view(0), shape=shape))
    assert sorted(map(int, shown)) == sorted(points) != [0] * 4


def test_a_portrait_has_all_of_a_state_a_board_and_a_sheet():
    state = cc.game("bridge").deal(seed=1)
    for thing in (state, bridge.Board.from_state(state), cc.Deck(52)):
        picture = pictures.svg(thing, shape="portrait")
        assert Counter(faces(picture)) == Counter(map(str, cc.Deck(52)))
        assert float(parsed(picture).get("width")) <= 360
    sheet = finished_match("joker", players=6).sheet
    narrow = pictures.svg(sheet, shape="portrait")
    assert 15 * 360 / float(parsed(narrow).get("width")) >= 12
    assert Counter(texts(narrow)) >= Counter(texts(pictures.svg(sheet)))


def test_a_review_in_portrait_has_every_word_within_the_width():
    state = cc.game("durak").deal(hands=["6C AS", "7C 7D"], stock="", trump="S", first=0)
    state.run(cc.bots.Random(seed=1))
    review = cc.review(state, 0)
    picture = pictures.svg(review, shape="portrait")
    assert " ".join(texts(picture)).split() == str(review).split()
    assert Page(pictures.html(review, shape="portrait")).texts == texts(picture)
    assert float(parsed(picture).get("width")) <= 360


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def test_a_png_has_the_width_that_was_asked_for(tmp_path):
    view = cc.game("durak").deal(seed=1).view(0)
    assert opened(pictures.png(view)).width == 1080
    pictures.save(view, tmp_path / "table.PNG", width=720, shape="portrait")
    saved = (tmp_path / "table.PNG").read_bytes()
    assert saved == pictures.png(view, width=720, shape="portrait")
    height = int(parsed(pictures.svg(view, shape="portrait")).get("height"))
    assert opened(saved).size == (720, 2 * height)
    for width, cause in ((0, "width"), (1.5, "width"), (8192, r"at most 7\d\d\d\.")):
        with pytest.raises(cc.OptionError, match=cause):
            pictures.save(view, tmp_path / "table.PNG", width=width, shape="portrait")
    assert (tmp_path / "table.PNG").read_bytes() == saved


def test_a_png_without_its_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(cc.CardcoreError, match=r'resvg_py.*pip install "\.\[png\]"'):
        pictures.png("AS")


WITH_NO_FONTS = """
import resvg_py, cardcore as cc
from cardcore import pictures
plain = '<svg xmlns="http://www.w3.org/2000/svg" width="50" height="20">{}</svg>'
word = '<text y="15" font-family="DejaVu Sans, Arial, sans-serif">Word</text>'
drawn = {resvg_py.svg_to_bytes(plain.format(text)) for text in ("", word)}
assert len(drawn) == 1, "The system's fonts are not hidden."
for number, name in enumerate([" ", "\\u6f22", *"AЖяё♠♣♥♦✓…"]):
    sheet = cc.match("klondike", seed=1).sheet
    pictures.save(sheet, f"{number}.png", names=[name], language="ru", width=300)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only fontconfig can be told to find no fonts.")
def test_a_png_has_its_text_on_a_machine_with_no_fonts(tmp_path):
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    hidden = os.environ | {"FONTCONFIG_FILE": str(config)}
    subprocess.run([sys.executable, "-c", WITH_NO_FONTS], cwd=tmp_path, env=hidden, check=True)
    # No sign is drawn as a blank, or as the box that stands for a missing one.
    drawn = [(tmp_path / f"{number}.png").read_bytes() for number in range(12)]
    assert len({opened(png).tobytes() for png in drawn}) == 12
    sheet = cc.match("klondike", seed=1).sheet
    assert drawn[3] == pictures.png(sheet, names=["Ж"], language="ru", width=300)


def test_the_font_has_every_sign_that_pictures_write():
    import fontpkg_source_sans_3
    from fontTools.ttLib import TTFont

    package = Path(cc.__file__).parent
    sources = [*package.glob("pictures/*.py"), *package.glob("words/*.py")]
    sources += package.glob("_games/*/*.py")
    signs = {ord(sign) for path in sources for sign in path.read_text("utf-8") if sign >= " "}
    with TTFont(next(fontpkg_source_sans_3.ROOT.glob("files/SourceSans3[[]*"))) as font:
        assert [chr(sign) for sign in signs - font.getBestCmap().keys()] == []


@pytest.mark.parametrize("shape", ["landscape", "portrait"])
def test_cairosvg_draws_what_resvg_does(shape):
    try:
        import cairosvg
    except OSError:
        pytest.skip("CairoSVG needs the system's libcairo.")
    view = cc.game("durak").deal(seed=1).view(0)
    theirs = opened(cairosvg.svg2png(pictures.svg(view, shape=shape).encode(), output_width=360))
    ours = opened(pictures.png(view, width=360, shape=shape))
    coarse = [image.resize((24, 24), Image.Resampling.BOX).tobytes() for image in (theirs, ours)]
    assert max(coarse[0]) > 200
    assert sum(abs(a - b) for a, b in zip(*coarse, strict=True)) / len(coarse[0]) < 3
