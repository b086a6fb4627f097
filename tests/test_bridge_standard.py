"""Awkward bridge files, the PBN 2.1 standard, and the files of cardcore 0.1."""

import dataclasses
import io
import itertools
import pickle
import random
import re
from pathlib import Path
from urllib.parse import quote_plus

import pytest

import cardcore as cc
from cardcore import bridge
from cardcore.bridge._files.results import with_results
from tables import outside_data, texts
from test_bridge_files import HANDS, LIN, PBN, assert_is_export_format, whole

FILES = Path(__file__).parent / "bridge_files"
DEAL = "N:AQ84.K93.A72.K65 J5.QJT6.K984.T92 KT973.A52.Q3.QJ4 62.874.JT65.A873"
ENDING = "N:A.A.. K.K.. Q.Q.. J.J.."

in_both_formats = pytest.mark.parametrize("form", ["pbn", "lin"])


def case(name):
    return bridge.read(FILES / name)[0]


def alerts(board):
    return {str(call): call.note for call in board.auction if call.alert}


def rewritten(boards, form="pbn"):
    """The text, which must read as the same boards."""
    text = bridge.dumps(boards, form)
    assert whole(bridge.parse(text)) == whole(boards)
    if form == "pbn":
        assert_is_export_format(text)
    return text.replace("\r\n", "\n")


def played(moves, seed=1):
    state, rng = cc.game("bridge").deal(hands=DEAL, dealer="E"), random.Random(seed)
    state.play_all(["1S", "pass", "pass", "pass"][:moves])
    for _ in range(moves - 4):
        state.play(rng.choice(state.legal_moves()))
    return bridge.Board.from_state(state, {"Board": "1"})


def test_a_note_marks_an_alert_and_a_good_call_does_not():
    board = case("annotated.pbn")
    assert alerts(board) == {"2H": "transfer"}
    assert board.players == {"W": "Łucja Dąb"}
    assert board.tables == {"Teacher": [["count", "the", "losers", "first"]]}


def test_export_keeps_marks_comments_and_user_sections_in_their_places():
    text = rewritten([case("annotated.pbn")])
    assert "1NT $1 Pass 2H =1= Pass\n2S Pass 3NT $2 {Too timid} Pass\n" in text
    assert '[Note "1:transfer"]\n[Play "E"]\nHQ H2 H4 HK {should win in dummy}\n*\n' in text
    assert text.endswith('[Teacher "hints"]\ncount the losers first\n\n')
    text = rewritten(bridge.parse('{md|} [Site "x"] {b} [Board "1"] [Event "y"] ;c'))
    assert '{md|}\n[Event "y"]\n{c}\n[Site "x"]\n{b}\n' in text


def test_marks_do_not_outlive_their_calls():
    board = case("annotated.pbn")
    board.auction[0] = bridge.Call("1C")
    assert "$" not in rewritten([board])


@pytest.mark.parametrize(
    ("name", "north"), [("names-cp1250.pbn", "Łukasz Żółty"), ("names-gbk.pbn", "王小明")]
)
def test_names_in_a_code_page(name, north):
    assert {board.players["N"] for board in bridge.read(FILES / name)} == {north}


@in_both_formats
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jürgen Müller", "cp1252"),
        ("Michał Śliwa", "iso8859-2"),
        ("Ayşe Yılmaz", "cp1254"),
        ("Мария Кузнецова", "koi8-r"),
        ("王小明", "gbk"),
        ("さとう たろう", "cp932"),
    ],
)
def test_one_name_on_every_board_tells_its_code_page(name, encoding, form):
    boards = [bridge.Board.numbered(n, DEAL, tags={"North": name}) for n in range(1, 13)]
    assert bridge.parse(bridge.dumps(boards, form).encode(encoding)) == boards


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_the_first_name_that_is_not_ascii_may_come_late(encoding):
    board = f'[Board "1"]\n[North "Ann"]\n[Deal "{DEAL}"]\n\n'
    text = board * 3000 + board.replace("Ann", "Мария Кузнецова")
    assert bridge.parse(text.encode(encoding))[-1].players["N"] == "Мария Кузнецова"


def test_an_encoding_that_is_given_overrules_or_is_refused():
    path = FILES / "annotated.pbn"
    assert bridge.read(path, encoding="cp1252")[0].players["W"] == "£ucja D¹b"
    with pytest.raises(cc.ParseError, match="not all utf-8"):
        bridge.read(path, encoding="utf-8")
    for name in ("klingon", "hex", ""):
        with pytest.raises(cc.OptionError, match="Unknown encoding"):
            bridge.read(path, encoding=name)


def test_a_deal_in_progress_has_no_result():
    board = case("unfinished.pbn")
    assert (board.tricks, board.score, len(board.play)) == (None, None, 4)
    text = rewritten([board])
    assert '[Result "1"]\n[Play "E"]\nHQ H2 H4 HK\n- - - +\n\n' in text
    assert "mc|" not in rewritten([board], "lin")
    board.tricks = 10
    assert '[Result "10"]\n[Play "E"]\nHQ H2 H4 HK\n*\n' in rewritten([board])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("+", "", "tricks so far"), ('Result "1"', 'Result "10"', "in progress")],
)
def test_a_result_that_may_be_partial_is_left_out_with_a_warning(old, new, words):
    with pytest.warns(bridge.ParseWarning, match=words):
        (board,) = bridge.parse((FILES / "unfinished.pbn").read_text().replace(old, new))
    assert board.tricks is None


def test_a_claim_is_a_result_even_without_its_star():
    text = (FILES / "unfinished.pbn").read_text()
    assert bridge.parse(text.replace("+", "*"))[0].tricks == 1
    assert bridge.parse(text.replace("+", "").replace('Result "1"', 'Result "9"'))[0].tricks == 9


def test_a_plus_stands_where_the_next_move_goes():
    records = [rewritten([played(n)]).split("[Auction")[1].split() for n in range(1, 57)]
    for moves, (now, later) in enumerate(itertools.pairwise(records), 1):
        # After the auction, there is no play to put it in.
        assert moves == 4 or re.fullmatch(r"Pass|[SHDC]\w", later[now.index("+")])
        assert "*" not in now
    assert "+" not in records[-1]


@in_both_formats
def test_an_ending_has_trumps_and_a_leader(form):
    board = case("ending.pbn")
    assert (board.trumps, board.leader, board.contract, board.declarer) == ("H", "N", None, None)
    state = board.state()
    assert (state.view(0).to_dict()["contract"][1:], state.view(0).to_dict()["hand_to_play"]) == (
        "H",
        0,
    )
    assert bridge.analyse_play(board).trace == [0]
    assert "trumps H, leader N" in str(board)
    board.tags["Board"] = "1"
    assert form == "lin" or '[Contract "H"]\n[Result "?"]\n[Play "N"]\n*\n' in rewritten([board])
    with_contract = bridge.Board.numbered(2, ENDING, contract="1NT", declarer="S", leader="N")
    rewritten([board, with_contract, dataclasses.replace(board, play="AS KS")], form)


def test_only_an_ending_has_trumps_without_a_contract():
    with pytest.raises(cc.ParseError, match="'H' as a contract"):
        bridge.parse(f'[Deal "{DEAL}"][Contract "H"]')
    with pytest.raises(cc.ParseError, match="Only an ending"):
        bridge.Board(DEAL, trumps="H")


@pytest.mark.parametrize(
    ("name", "note"), [("star-alert.pbn", None), ("note-unclosed.pbn", "transfer")]
)
def test_alerts_as_other_programs_write_them(name, note):
    board = case(name)
    assert (board.contract, board.declarer, alerts(board)) == ("4S", "N", {"2H": note})


def test_a_star_after_the_last_call_only_ends_the_auction():
    (board,) = bridge.parse('[Board "1"][Auction "N"] 1NT Pass 2H*')
    assert alerts(board) == {}
    assert "2H\n*\n" in rewritten([board])


def test_a_file_gets_one_warning_of_a_kind_with_a_count():
    text = (FILES / "room-twice.pbn").read_text()
    with pytest.warns(bridge.ParseWarning, match="line 5, board 1: .*Room.* 50 times") as caught:
        boards = bridge.parse("\n".join([text] * 50))
    assert (len(caught), {board.tags["Room"] for board in boards}) == (1, {"Open"})
    stream = bridge.stream(io.StringIO("\n".join([text] * 50)))
    next(stream)
    with pytest.warns(bridge.ParseWarning, match="Room"):
        stream.close()


def test_a_deal_typed_with_its_suits():
    assert case("typed-by-hand.pbn").deal == bridge.Deal(DEAL)
    assert bridge.Hand("♠AK.♥.♦2.♣3") == bridge.Hand("AK..2.3")
    with pytest.raises(cc.ParseError):
        bridge.Hand("CAK.D.H2.S3")


@pytest.mark.parametrize("name", ["encoded", "params", "spaces"])
def test_a_handviewer_link(name):
    link = (FILES / f"handviewer-{name}.txt").read_text()
    for text in (link, f'<a href="{link.replace("&", "&amp;")}">A hand</a>', f"{link}\n\n{link}\n"):
        for board in bridge.parse(text):
            assert (board.number, board.contract, board.declarer) == (1, "4S", "N")
            assert (board.deal, board.vulnerable) == (bridge.Deal(DEAL), "None")
            assert alerts(board) == ({} if name == "params" else {"2H": "5+ !S"})


def test_the_other_forms_of_a_link():
    link = (FILES / "handviewer-params.txt").read_text().split("&a=")[0]
    first, second, third = bridge.parse(
        f"{link}&a=1n(15-17)p3n{{Bold}}ppp&p=hqh2&c=9&nn=Ann%20Oak\n{link}&a=-4sxe\n"
        f"https://example.com/handviewer.html?lin={quote_plus(LIN.splitlines()[0])}"
    )
    assert (first.auction[0].note, first.comments, first.tricks) == ("15-17", ["Bold"], 9)
    assert (texts(first.play), first.players) == (["QH", "2H"], {"N": "Ann Oak"})
    assert (second.contract, second.declarer, second.players) == ("4SX", "E", {})
    assert whole([third]) == whole(bridge.parse(LIN)[:1])
    assert len(bridge.parse(f"{{From {link}}}\n{PBN}")) == 2


def scored(score, more=""):
    return PBN.split("\n\n")[0] + f'\n[Score "{score}"]\n[ScoreIMP "NS -7"]\n{more}'


@pytest.mark.parametrize("score", ["NS -200", "EW +200", "-200", "EW 200 NS -200", "A+/A-", ""])
def test_a_score_that_the_result_bears_out(score):
    rewritten(bridge.parse(scored(score)))


@pytest.mark.parametrize("score", ["NS 400", "200", "NS -200 EW 100"])
def test_a_score_that_the_result_denies_is_reported_and_not_believed(score):
    with pytest.warns(bridge.ParseWarning, match="line 19, board 1: The Score tag says .* NS -200"):
        (board,) = bridge.parse(scored(score))
    assert board.score == -200
    # A director may have awarded it.
    assert f'[Score "{score}"]' in bridge.dumps(board)
    bridge.parse(scored(score).replace('"5"', '"^5"'))


@in_both_formats
def test_scores_are_not_written_back_after_the_result_changes(form):
    (board,) = bridge.parse(scored("NS -200"))
    made = bridge.Board.numbered(1, contract="3NT", declarer="S", tricks=5, tags=board.tags)
    replaced = dataclasses.replace(board, tricks=9)
    board.tricks = made.tricks = 9
    for changed in (board, made, replaced, pickle.loads(pickle.dumps(board))):
        (again,) = bridge.parse(bridge.dumps(changed, form))
        assert (again.tags["Score"], "ScoreIMP" in again.tags) == ("NS 400", False)
    board.tricks = None
    assert "Score" not in bridge.parse(bridge.dumps(board, form))[0].tags


def test_a_table_is_not_written_back_after_the_deal_changes():
    board = bridge.parse(PBN)[1]
    board.deal = bridge.Deal(DEAL)
    assert "Optimum" not in bridge.dumps(board)


@pytest.mark.parametrize("text", [b"", b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_refused(text):
    with pytest.raises(cc.ParseError, match="empty"):
        bridge.parse(text)
    with pytest.warns(bridge.ParseWarning, match="no boards"):
        assert bridge.parse(text, errors="skip") == []


@in_both_formats
def test_a_sound_file_with_no_boards_says_so(form):
    with pytest.warns(bridge.ParseWarning, match="no boards"):
        assert bridge.parse(bridge.dumps([], form)) == []


def test_a_value_that_is_redefined_after_two_hashes_stands():
    days = ['[Date "##Monday"]', "", '[Date "Tuesday"]', ""]
    boards = bridge.parse("\n\n".join(f'[Board "{n}"]{day}' for n, day in enumerate(days, 1)))
    assert [board.tags["Date"] for board in boards] == ["Monday"] * 2 + ["Tuesday"] * 2


def test_export_deals_from_the_dealer_and_pads_its_columns():
    text = rewritten(bridge.parse(PBN))
    assert '[Deal "E:T98.765.432.AKQJ 765' in text
    assert 'Denomination\\2R;Result\\2R"]\nN NT  5\nN  S  8\n' in text


def test_export_starts_every_name_with_a_capital():
    board = bridge.Board.numbered(1, tags={"event": "a", "mood": "\\S", "zz": "c", "2nd": "d"})
    text = bridge.dumps(board)
    assert_is_export_format(text)
    assert '[Mood "\\\\S"]' in text
    tags = bridge.parse(text)[0].tags
    assert tags == {"Board": "1", "Event": "a", "Mood": "\\S", "zz": "c", "X2nd": "d"}
    board.tags["Mood"] = "other"
    with pytest.raises(cc.OptionError, match="name of another"):
        bridge.dumps(board)


@in_both_formats
@pytest.mark.parametrize("word", ["word ", "王", '"', "\\", "a  b|"])
def test_long_text_and_many_notes_fit_the_format_and_are_kept(word, form):
    long, board = word * 300 + "end", played(56)
    board.tags |= {"Event": long, "ScoreTable": ";".join(["Name\\20L"] * 40)}
    board.tables["ScoreTable"] = [["Ann"] * 40, ["Bo"] * 40]
    board.comments = [long, f"{long}\n\n  {long}"]
    board.play_notes = {place: f"{place} {long}" for place in range(52)}
    rewritten([board], form)
    bids = [level + strain for level in "1234567" for strain in bridge.Strain]
    calls = [bridge.Call(bid, n % 2, f"Alert: {n}" if n % 3 else bid) for n, bid in enumerate(bids)]
    rewritten([bridge.Board.numbered(1, DEAL, auction=calls)], form)


def test_each_board_of_lin_starts_with_qx():
    boards = [*bridge.parse(PBN), bridge.Board(HANDS, tags={"Room": "Closed"})]
    starts = [line[:6] for line in rewritten(boards, "lin").splitlines()]
    assert starts == ["qx|o1|", "qx|o2|", "qx|c3|"]


VUGRAPH = """vg|The Cup,Final,I,1,2,Oaks,12,Elms,7|
rs|3NS-4,,PASS,4HE=|
qx|o1|pn|a,b,c,d|md|3S765H432DAKQJCT98,S432HAKQJDT98C765,SAKQJHT98D765C432|sv|o|nt|Hello|
mb|1S|mb|p|nt|Two
lines|mb|3N|mb|p|mb|p|mb|p|pc|HA|nt|Ouch|pc|HT|
"""


def fields(text, keys):
    pieces = [piece.strip() for piece in text.split("|")]
    pairs = zip(pieces[::2], pieces[1::2], strict=False)
    return [(key, value.upper() if key == "pc" else value) for key, value in pairs if key in keys]


@pytest.mark.parametrize("name", [None, "lin/bridgebots_vugraph_usbf.lin"])
def test_a_vugraph_keeps_its_heading_results_and_chat(name):
    text = outside_data(name).read_text() if name else VUGRAPH
    keys = ("vg", "rs", "qx", "nt", "mb", "pc", "xt")
    assert fields(rewritten(bridge.parse(text), "lin"), keys) == fields(text, keys)


def test_a_vugraphs_heading_follows_its_boards():
    (board,), plain = bridge.parse(VUGRAPH), bridge.parse(LIN)
    board.tricks = 9
    assert "rs|3NS=,,PASS,4HE=|" in rewritten([*plain, board, *plain], "lin")
    rewritten([board, *bridge.parse(VUGRAPH)], "lin")
    board.tags["Event"] = "The Plate"
    assert "vg|" not in rewritten([board], "lin")


@in_both_formats
def test_the_files_and_pickles_of_the_first_release_keep_their_meaning(form):
    """All three were written by cardcore 0.1, from the same boards."""
    boards = pickle.loads((FILES / "0.1" / "boards.pickle").read_bytes())
    assert whole(bridge.read(FILES / "0.1" / f"boards.{form}")) == whole(boards)
    assert alerts(boards[0]) == {"1D": None, "1H": "a transfer"}
    del boards[0].tags["mystery"]
    rewritten(boards, form)


def test_a_file_of_the_first_release_may_be_joined_to_others():
    old = (FILES / "0.1" / "boards.pbn").read_text(encoding="utf-8")
    new = bridge.dumps(bridge.parse(PBN))
    assert whole(bridge.parse(old + new + old)) == whole(
        [board for text in (old, new, old) for board in bridge.parse(text)]
    )


@pytest.mark.parametrize(
    "sections",
    [
        '[Auction "N"]\n1S +',
        '[Auction "N"]\n1S Pass Pass Pass +',
        '[Auction "N"]\n1S +\n[Play "E"]\nHQ H2 H4 HK\n*',
    ],
)
def test_the_tricks_so_far_never_become_a_result_in_a_copy(sections):
    tags = f'[Deal "{DEAL}"]\n[Declarer "N"]\n[Contract "1S"]\n[Result "{sections.count("HK")}"]'
    [board] = bridge.parse(f"{tags}\n{sections}\n")
    assert board.tricks is None
    assert bridge.parse(bridge.dumps(board))[0].tricks is None


def test_results_are_not_put_into_a_file_of_links():
    link = b"handviewer.html?n=SAQ84HK93DA72CK65&e=SJ5HQJT6DK984CT92&s=SKT973HA52DQ3CQJ4"
    with pytest.raises(cc.OptionError, match="A link has no place"):
        with_results(link, None, lambda board: board.tags.update(OptimumScore="NS 0"))
