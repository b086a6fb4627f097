"""PBN and LIN."""

import dataclasses
import io
import random
import re
import tracemalloc

import pytest
from endplay.parsers import lin as endplay_lin
from endplay.parsers import pbn as endplay_pbn

import cardcore as cc
from cardcore import bridge
from cardcore.bridge._files import decoding
from tables import outside_data, texts

HANDS = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"

PBN = f"""[Event "Soirée"]
[Board "1"]
[North "Zoë"]
[Dealer "N"]
[Vulnerable "None"]
[Deal "{HANDS}"]
[Declarer "S"]
[Contract "3NT"]
[Result "5"]
[Auction "N"]
1S Pass 3NT =1= Pass
Pass Pass
[Note "1:to play"]
[Play "W"]
HA HT H7 H4
C5 C2 CJ CT
-  -  CA -
*

[Event "#"]
[Board "2"]
[Dealer "E"]
[Vulnerable "NS"]
[Deal "{HANDS}"]
[Contract "Pass"]
[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]
N NT 5
N S 8
"""

LIN = (
    "pn|Zoë,b,c,d|st||md|3S765H432DAKQJCT98,S432HAKQJDT98C765,SAKQJHT98D765C432,|rh||ah|Board 1|"
    "sv|o|mb|1S|mb|p|mb|3N!|an|to play|mb|p|mb|p|mb|p|pg||pc|HA|pc|HT|pc|H7|pc|H4|pg||pc|C5|pg||\n"
    "pn|a,b,c,d|st||md|4S765H432DAKQJCT98,S432HAKQJDT98C765,SAKQJHT98D765C432,|rh||ah|Board 2|"
    "sv|n|mb|p|mb|p|mb|p|mb|p|pg||\n"
)

MANDATORY = """Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer
Contract Result"""

COUNTS = {
    "pbn/bridgebots_sample.pbn": 3,
    "pbn/craftwork_handrecord.pbn": 36,
    "pbn/endplay_example1.pbn": 2,
    "pbn/endplay_example2.pbn": 299,
    "pbn/endplay_sample.pbn": 2,
    "pbn/rs_bigdeal.pbn": 2,
    "pbn/rs_hand_trophy.pbn": 26,
    "pbn/rs_hazlemere.pbn": 30,
    "pbn/rs_schiphol.pbn": 1,
    "lin/bridgebots_vugraph_usbf.lin": 30,
    "lin/bridgebots_sample.lin": 1,
    "lin/craftwork_boards.lin": 12,
    "lin/endplay_example1.lin": 8,
}


def whole(boards):
    """Calls are equal whatever their notes, so those are listed beside them."""
    return [(board, [(call.alert, call.note) for call in board.auction]) for board in boards]


def assert_is_export_format(text):
    """The rules of PBN 2.1 that can be checked line by line."""
    assert text.startswith("% PBN 2.1\r\n% EXPORT\r\n")
    *lines, last = text.split("\r\n")
    assert last == ""
    for line in lines:
        assert len(line.encode()) + 2 <= 255
        assert not re.search("[\0-\x1f\x7f-\x9f]", line)
    bare = re.sub(r'(?m)^%.*\n|("(?:\\.|[^"\\])*")|\{[^}]*\}(?:\r\n)?', r"\1", text)
    for board in filter(None, bare.split("\r\n\r\n")):
        tags = re.findall(r'(?m)^\[(\w+) "(.*)"\]\r?$', board)
        assert len(tags) == len(re.findall(r"(?m)^\[", board))
        assert [name for name, _ in tags[:15]] == MANDATORY.split()
        assert all(re.fullmatch(r"[A-Z]\w*", name, re.ASCII) for name, _ in tags)
        assert dict(tags)["Deal"].startswith(dict(tags)["Dealer"])
        assert all(1 <= int(value.split(":")[0]) <= 32 for name, value in tags if name == "Note")


def assert_endplay_reads(boards):
    for parser, form in ((endplay_pbn, "pbn"), (endplay_lin, "lin")):
        for ours, theirs in zip(boards, parser.loads(bridge.dumps(boards, form)), strict=True):
            assert theirs.deal.to_pbn() == str(ours.deal)
            assert (len(theirs.auction), theirs.board_num) == (len(ours.auction), ours.number)
            assert [
                f"{card.rank.abbr}{card.suit.name[0].upper()}" for card in theirs.play
            ] == texts(ours.play)
            if ours.tricks is not None and ours.auction and (form == "pbn" or len(ours.play) < 52):
                assert theirs.contract.result == ours.tricks - ours.contract.tricks


@pytest.mark.parametrize("name", COUNTS)
def test_real_files_read_replay_and_survive_both_formats(name, sized):
    boards = bridge.read(outside_data(name))
    assert len(boards) == COUNTS[name]
    boards = boards[: sized(40, None)]
    for board in boards:
        state = board.state()
        assert not state.is_over or state.scores[0] == board.score
        if "Score" in board.tags:
            side, points = board.tags["Score"].split()
            assert board.score == int(points) * (1 if side == "NS" else -1)
    for form in ("pbn", "lin"):
        assert whole(bridge.parse(bridge.dumps(boards, form))) == whole(boards)
    assert_is_export_format(bridge.dumps(boards))
    assert_endplay_reads(boards)


def test_a_vugraphs_boards_give_the_results_that_it_lists():
    text = outside_data("lin/bridgebots_vugraph_usbf.lin").read_text()
    listed = re.search(r"rs\|(.*?)\|", text)
    for source in (text, text.replace(listed[0], "")):
        boards = bridge.parse(source)
        assert [
            f"{b.contract[:2]}{b.declarer}{'x' * b.contract.doubled}{b.contract.result(b.tricks)}"
            for b in boards
        ] == listed[1].split(",")
    assert [board.players["S"] for board in boards[:3]] == ["player1", "player5", "player1"]


def test_what_is_read():
    first, second = bridge.parse(PBN)
    assert (first.dealer, first.contract, first.declarer, first.tricks) == ("N", "3NT", "S", 5)
    assert (first.auction[2].note, first.score, first.players) == ("to play", -200, {"N": "Zoë"})
    assert texts(first.play) == ["AH", "TH", "7H", "4H", "5C", "2C", "JC", "TC", "AC"]
    assert (second.tags["Event"], second.passed_out, second.contract) == ("Soirée", True, None)
    assert second.tables["OptimumResultTable"][1] == ["N", "S", "8"]
    assert second.state().is_over


def test_a_lin_play_that_stops_in_mid_trick_keeps_its_cards_and_has_no_result():
    first, _ = bridge.parse(LIN)
    assert (str(first.deal), len(first.play), first.tricks) == (HANDS, 5, None)
    assert (first.auction[2].alert, first.players["S"]) == (True, "Zoë")


RESAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "indented": lambda text: text.replace("\n", " \n\t"),
    "no last newline": str.rstrip,
    "end-of-file mark": lambda text: text + "\x1a",
    "title": lambda text: "Club night; [June] | section A\n\n" + text,
    "tens": lambda text: re.sub(r"T(?=98)|(?<=[HC])T\b", "10", text),
    "short no trump": lambda text: text.replace("3NT", "3N"),
}


@pytest.mark.parametrize("text", [PBN, LIN], ids=["pbn", "lin"])
@pytest.mark.parametrize("way", RESAVED)
def test_a_file_saved_another_way_gives_the_same_boards(text, way):
    assert whole(bridge.parse(RESAVED[way](text))) == whole(bridge.parse(text))


@pytest.mark.parametrize("text", [PBN, LIN], ids=["pbn", "lin"])
def test_case_does_not_matter_and_russian_names_are_read_from_8_bits(text):
    def facts(text):
        return [
            dataclasses.replace(b, tags={"Board": b.number}, tables={}) for b in bridge.parse(text)
        ]

    assert facts(text.lower()) == facts(text.upper()) == facts(text)
    russian = text.replace("Zoë", "Пётр Иванов").replace("é", "e")
    assert bridge.parse(russian.encode("cp1251")) == bridge.parse(russian)
    assert bridge.parse(russian.encode("cp866"), encoding="cp866") == bridge.parse(russian)


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "text", [PBN, PBN.split("\n\n")[0] + "\n", LIN], ids=["table", "play", "lin"]
)
def test_statistics_after_the_last_board_are_left_out_with_a_warning(text, gap):
    with pytest.warns(bridge.ParseWarning, match="Generated"):
        boards = bridge.parse(f"{text}{gap}Generated 100 hands\nProduced 2 hands\n")
    assert boards == bridge.parse(text)


def test_the_import_form():
    first, second, third = bridge.parse(
        f"""% a header
        ; only a comment
        [Site "##Here"] [ Board
        "1" ] {{a comment

        with a gap}} [West "J \\"Jo\\" B"][Deal "{HANDS}"]
        [Auction "W"] - - 1C! $25 X? AP [Result "NS 4"]

        [Board "2"][Contract "?"][Deal "S:765.432.AKQJ.T98 - - -"]

        [Board "3"][Deal "N:K... A... 2... 3..."][Contract "1NT"][Declarer "S"]
        [Play "N"] SK SA S2 S3"""
    )
    assert (first.dealer, first.contract, first.declarer, first.tricks) == ("E", "1CX", "E", 9)
    assert (first.auction[0].alert, len(first.auction), first.players["W"]) == (
        False,
        5,
        'J "Jo" B',
    )
    assert (second.contract, second.deal["N"], second.tags["Site"]) == (None, None, "Here")
    assert (third.leader, third.state().is_over, third.tricks) == ("N", True, None)
    for form in ("pbn", "lin"):
        assert bridge.parse(bridge.dumps([first, second, third], form)) == [first, second, third]


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "words"),
    [
        (PBN, "N:AKQJ", "N:AKQT", 6, "TS is in two hands"),
        (PBN, "N:AKQJ", "N:AKQ", 6, "North has 12 cards"),
        (PBN, "1S Pass 3NT", "2NT 1C 3NT", 11, "1C does not outrank 2NT"),
        (PBN, "1S Pass", "1S Pas", 11, "'Pas' as a call"),
        (PBN, "C5 C2", "C5 SA", 16, "AS is a revoke"),
        (PBN, "C5 C2", "C5 C9", 16, "North is to play, and does not hold 9C"),
        (PBN, "C5 C2", "C5 ^R SA", 16, "marks a revoke"),
        (PBN, '"3NT"', '"4S"', 8, "the auction ends in 3NT"),
        (PBN, '"3NT"', '"7NT+3"', 8, "16 tricks"),
        (PBN, 'Declarer "S"', 'Declarer "N"', 7, "must be S"),
        (PBN, '"5"', '"12"', 9, "the play gives from 0 to 11"),
        (PBN, '[Play "W"]', '[Play "E"]', 14, "cannot make the opening lead"),
        (PBN, '"None"', '"Some"', 5, "Vulnerability is"),
        (PBN, '[Dealer "N"]', '[Dealer "N]', 4, "as a tag"),
        (PBN, '[Auction "N"]\n', "", 10, "under no Auction"),
        (LIN, "pc|HT", "pc|SA", 1, "revoke"),
        (LIN, "mb|1S", "mb|4S", 1, "does not outrank"),
        (LIN, "SAKQJ", "SAKQ7", 1, "7S is in two hands"),
        (LIN, "pc|C5|", "mc|14|", 1, "from 0 to 13"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_truly_wrong_names_the_file_line_board_and_cause(
    text, old, new, line, words, tmp_path
):
    path = tmp_path / "boards.txt"
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(
        cc.ParseError, match=f"boards.txt, line {line}, board 1: .*{words}"
    ) as error:
        bridge.read(path)
    assert error.value.line == line
    with pytest.warns(bridge.ParseWarning, match=words):
        assert bridge.read(path, errors="skip") == bridge.parse(text)[1:]


def test_what_is_no_bridge_file_is_refused():
    for text, words in [("hello", "neither PBN nor LIN"), (PBN.replace("*", "{"), "never closed")]:
        with pytest.raises(cc.ParseError, match=words):
            bridge.parse(text)


def test_damaged_files_give_boards_or_a_parse_error(recwarn):
    rng, outcomes = random.Random(1), set()
    for _ in range(1500):
        text = list(rng.choice([PBN.replace("#", "") + "\n" + PBN, LIN]))
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice(["", *'|[]{}";\\=^$*-#,\n9²Ax'])
        try:
            boards = bridge.parse("".join(text))
        except cc.ParseError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert len(bridge.parse(bridge.dumps(boards, rng.choice(["pbn", "lin"])))) == len(
                boards
            )
    assert outcomes == {"read", "refused"}


def test_a_pass_out_has_no_declarer_and_hands_do_not_rotate():
    text = bridge.dumps(bridge.Board.numbered(1, HANDS, auction="pass pass pass pass"))
    assert f'[Deal "{HANDS}"]\r\n[Scoring "?"]\r\n[Declarer ""]\r\n[Contract "Pass"]' in text
    assert "md|3S765H432" in bridge.dumps(bridge.parse(text), "lin")


@pytest.mark.parametrize(
    "name", ['a"]\n[Deal "x', "a|mb|7N|b", "Doe, J", "#", "##x", "back\\", "{;%"]
)
def test_an_awkward_name_stays_text(name):
    board = bridge.parse(PBN)[0]
    board.tags |= {"West": name, "Mystery": name}
    board.auction[0], board.play_notes[1] = bridge.Call("1S", note=name), name
    assert whole(bridge.parse(bridge.dumps(board, "lin"))) == whole([board])
    (again,) = bridge.parse(bridge.dumps(board, "pbn"))
    assert {again.players["W"], again.tags["Mystery"], again.auction[0].note} == {
        name.replace("\n", " ")
    }
    assert (again.deal, again.auction, again.play) == (board.deal, board.auction, board.play)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path, boards = tmp_path / "boards.lin", bridge.parse(PBN)
    bridge.write(boards, path)
    boards[1].auction = ["1C", "1C"]
    with pytest.raises(cc.OptionError, match=r"Board 2 .* cannot be written"):
        bridge.write(boards, path)
    bridge.write(bridge.stream(path), path)
    assert bridge.read(path) == bridge.parse(PBN)


@pytest.mark.parametrize("text", [PBN + "\n", LIN.replace("\n", "")], ids=["pbn", "lin"])
def test_streaming_takes_no_more_memory_for_a_longer_file(text, monkeypatch, sized):
    # Even the shorter file must fill several reads.
    monkeypatch.setattr(decoding, "_CHUNK", sized(2048, decoding._CHUNK))

    def peak(copies):
        file = io.BytesIO(text.encode() * copies)
        tracemalloc.start()
        assert sum(1 for _ in bridge.stream(file)) == 2 * copies
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # The first file with an accent loads chardet's tables.
    peak(1)
    assert peak(sized(120, 3600)) < 1.5 * peak(sized(40, 1200))


def test_lin_takes_back_calls_and_cards_and_warns_of_a_field_cut_short():
    undone = LIN.replace("mb|1S|", "mb|1N|ub|1|mb|1S|").replace("pc|HT|", "pc|H8|up|1|pc|HT|")
    assert bridge.parse(undone) == bridge.parse(LIN)
    with pytest.warns(bridge.ParseWarning, match="cut short"):
        bridge.parse(LIN.splitlines()[0] + "mc|1")
