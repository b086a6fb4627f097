"""The double-dummy solver and par, against DDS."""

import json
import random
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import cardcore as cc
import dds
from cardcore import bridge
from cardcore._cli import main
from tables import outside_data, texts

STRAINS = ["S", "H", "D", "C", "NT"]
ENDING = "N:AQ.2.. 43.3.. 2.54.. KJ.A.."


def published(name):
    for block in outside_data(f"dds/{name}.txt").read_text().split("PBN ")[1:]:
        yield {
            line.split()[0]: re.findall(r'"[^"]*"|\S+', line)[1:]
            for line in f"PBN {block}".strip().splitlines()
        }


@pytest.mark.parametrize("part", range(2))
def test_the_published_tables_leads_pars_and_traces(part, sized):
    for record in list(published("list100"))[part : sized(2, 100) : 2]:
        dealer, vulnerable, strain, leader = map(int, record["PBN"][:4])
        deal = bridge.Deal(record["PBN"][4].strip('"'))
        table = bridge.dd_table(deal, threads=1)
        assert [table[seat, s] for s in STRAINS for seat in "NESW"] == list(
            map(int, record["TABLE"])
        )

        count, *numbers = map(int, record["FUT"])
        leads = {
            cc.Card("23456789TJQKA"[rank - 2] + STRAINS[suit]): tricks
            for suit, top, equals, tricks in zip(
                *(numbers[at * count :][:count] for at in range(4)), strict=True
            )
            for rank in range(2, 15)
            if rank == top or equals >> rank & 1
        }
        assert bridge.solve(deal, STRAINS[strain], leader) == leads

        par = bridge.par(table, dealer, ["None", "All", "NS", "EW"][vulnerable])
        score, *contracts = (text.strip('"') for text in record["PAR2"])
        assert par.score == int(score)
        assert {
            f"{c.contract[:2]}{'*' * c.contract.doubled}-{''.join(c.declarers)}"
            f"{c.contract.result(c.tricks).strip('=')}"
            for c in par.contracts
        } == set(contracts)

        play = re.findall("[SHDC].", record["PLAY"][1])
        board = bridge.Board(
            deal, contract=f"1{STRAINS[strain]}", declarer=(leader + 3) % 4, play=play
        )
        # DDS leaves out the last trick, in which no one has a choice.
        assert bridge.analyse_play(board).trace[:49] == list(map(int, record["TRACE"][1:]))


@pytest.mark.parametrize(
    "part", [2, *(pytest.param(n, marks=pytest.mark.thorough) for n in (0, 1, 3))]
)
def test_random_tables_and_their_pars(part, sized):
    for seed in range(part, sized(8, 1000), 4):
        deal = bridge.Deal.random(10**6 + seed)
        table, theirs = dds.table(deal)
        assert bridge.dd_table(deal, threads=1) == table
        for board in map(bridge.Board.numbered, range(1, 17)):
            where = (board.dealer, board.vulnerable)
            assert bridge.par(table, *where).score == dds.par_score(theirs, *where)


@pytest.mark.parametrize("part", range(2))
def test_random_positions_in_mid_play(part, effort, sized):
    rng = random.Random(part)
    for _ in range(sized(100, 5000)):
        deal, strain, declarer = (
            bridge.Deal.random(rng.getrandbits(64)),
            rng.choice(STRAINS),
            rng.choice(list(bridge.Seat)),
        )
        state = cc.game("bridge", contract=f"1{strain}", declarer=declarer).deal(hands=deal)
        for _ in range(rng.randrange(1 if effort == 1 else 10, 48)):
            state.play(rng.choice(state.legal_moves()))
        where = (deal, strain, declarer.left, [move.card for _, move in state.history])
        assert bridge.solve(*where) == dds.solve(*where)


@pytest.mark.parametrize("cpu", ["", "baseline"])
def test_the_position_that_another_solver_got_wrong(cpu, monkeypatch):
    monkeypatch.setenv("CARDCORE_CPU", cpu)
    deal = "N:Q73.AQ52.762.Q83 AT54.K6.KQT43.K9 K9862.873.98.J74 J.JT94.AJ5.AT652"
    assert max(bridge.solve(deal, strain="NT", leader="S", played="KS").values()) == 10


def test_a_finesse_and_the_card_that_threw_it_away():
    assert bridge.solve(ENDING, "NT", "S", "2S JS") == {cc.Card("QS"): 2, cc.Card("AS"): 1}
    assert bridge.tricks(ENDING, "NT", "E") == 1
    board = bridge.Board(ENDING, contract="1NT", declarer="S", leader="S", play="2S JS AS 3S")
    analysis = bridge.analyse_play(board)
    assert analysis.trace == [2, 2, 2, 1, 1]
    assert [(m.place, m.seat, m.cost, texts(m.better)) for m in analysis.mistakes] == [
        (2, "N", 1, ["QS"])
    ]
    assert "AS?" in str(analysis)
    with pytest.raises(cc.OptionError, match="revoke"):
        bridge.solve(ENDING, "NT", "S", "2S AH")


def test_par_goes_to_whoever_can_bid_it_first():
    table = {(seat, strain): 7 if strain == "NT" else 6 for seat in "NESW" for strain in STRAINS}
    assert [bridge.par(table, dealer).score for dealer in "NE"] == [90, -90]
    assert str(bridge.par(dict.fromkeys(table, 6))) == "NS +0: passed out"


def test_tables_are_the_same_however_the_work_is_split_or_cramped(capsys):
    deals = [
        bridge.Deal([hand[::2] + hand[1:2] for hand in bridge.Deal.random(seed)])
        for seed in range(20)
    ]
    tables = bridge.dd_tables(deals, threads=1)
    assert bridge.dd_tables(deals, threads=3, progress=True) == tables
    assert "Solving" in capsys.readouterr().err
    for pool in (ThreadPoolExecutor(4), ProcessPoolExecutor(2)):
        with pool:
            assert bridge.dd_tables(deals, executor=pool) == tables
    deal = bridge.Deal.random(3)
    assert bridge.dd_table(deal, threads=2, megabytes=1) == bridge.dd_table(deal)


@pytest.mark.parametrize("form", ["pbn", "lin"])
def test_the_command_prints_tables_and_writes_them_back(form, tmp_path, capsys):
    deal, path = bridge.Deal.random(1), tmp_path / "boards.txt"
    bridge.write(
        [bridge.Board.numbered(2, deal), bridge.Board.numbered(3, {"N": deal["N"]})], path, form
    )
    assert main(["solve", str(path), "--write", "--json"]) == 0
    solved, hidden = json.loads(capsys.readouterr().out)
    table = bridge.dd_table(deal)
    assert (solved["table"], hidden["table"]) == (table.to_dict(), None)
    board = bridge.read(path)[0]
    assert ("md|" in path.read_text()) == (form == "lin")
    assert board.tags["OptimumScore"] == f"NS {bridge.par(table, 'E', 'NS').score}"
    assert board.tables["OptimumResultTable"][0] == ["N", "NT", str(table["N", "NT"])]
    assert main(["solve", str(path)]) == 0
    assert str(table) in capsys.readouterr().out
