"""Files of travellers, and `cardcore score`."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

import cardcore as cc
from cardcore import bridge
from cardcore._cli import main
from tables import outside_data

SAMPLE = Path(__file__).parent / "bridge_files" / "travellers.csv"
TEXT = SAMPLE.read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(TEXT)))
# Board 3 has two real results, worth 3.5 and 0.5. Pair 5 has 0 elsewhere, so its A- is 0 too.
POINTS = {1: 4.4, 2: 6.5, 3: 7.5, 4: 11.5, 5: 0, 6: 4.5}


def read(text, **options):
    data = text.encode() if isinstance(text, str) else text
    return bridge.read_travellers(io.BytesIO(data), **options)


def written(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def without(*names):
    kept = [at for at, name in enumerate(ROWS[0]) if name not in names]
    return [[row[at] for at in kept] for row in ROWS]


def with_results(plus):
    """With "+1" under Result in place of the tricks, and no score to check it by."""
    rows = without("NS score")
    for row in rows[1:]:
        row[5] = row[5] and bridge.Contract(row[3]).result(int(row[5])).replace("+", plus)
    rows[0][5] = "Result"
    return written(rows)


def test_the_sample_is_ranked_in_two_fields():
    ranking = bridge.read_travellers(SAMPLE).ranking()
    assert {p.entrant: p.points for p in ranking} == pytest.approx(POINTS)
    assert [(p.field, p.name) for p in ranking if p.place == 1] == [
        (1, "Zoë & Finn"),
        (2, "Gül & Hugo"),
    ]


def test_an_event_that_was_saved_by_an_earlier_release_opens():
    ranking = cc.load(SAMPLE.with_name("event-0.2.json")).ranking()
    assert ranking == bridge.read_travellers(SAMPLE).ranking()


WAYS = {
    "utf-16 with tabs": written(ROWS, delimiter="\t").encode("utf-16"),
    "a mark and semicolons": "\ufeffsep=;\r\n" + written(ROWS, delimiter=";"),
    "all quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "old line ends": TEXT.replace("\n", "\r"),
    "a title, gaps and a footer": '"Monday" pairs\n,,,\n'
    + TEXT.replace("\n2,", "\n\n2,")
    + "By Al",
    "a header for each board": re.sub(r"\n(?=\d,1,)", "\n" + ",".join(ROWS[0]) + "\n", TEXT),
    "each board's number once": re.sub(r"\n\d(?=,[23],)", "\n", TEXT),
    "boards as headings": re.sub(r"(\d),1,", r"Board \1\n\1,1,", TEXT).replace("Board,", "x,"),
    "other headings": TEXT.replace("Board,NS,EW", "Bd #,N/S pair,E-W").replace("Declarer", "BY"),
    "columns reversed": written(row[::-1] for row in ROWS),
    "rows reversed": written([ROWS[0], *ROWS[:0:-1]]),
    "spaces": TEXT.replace(",", " , "),
    "decimals": re.sub(r"\b(\d+),", r"\1.0,", TEXT),
    "thousands": TEXT.replace("1100", '"1,100"').replace("-1370", "−1.370"),
    "thousands with spaces": TEXT.replace("1100", "1\xa0100").replace("-1370", "-1 370"),
    "a row of sums": TEXT + "Total,,,,,,-270,,\n",
    "signs and small letters": TEXT.replace("4S", "4♠").replace("3NT", "3n").replace("HX", "h*"),
    "scores alone": written(without("Declarer", "Tricks")),
    "no scores": written(without("NS score")),
    "no tricks": written(without("Tricks")),
    "overtricks": with_results("+"),
    "overtricks that lost their plus": with_results(""),
    "percentages": TEXT.replace("A+/A-", "60%-40%"),
    "a sit-out": TEXT + "3,7,,,,,,,\n",
}


@pytest.mark.parametrize("way", WAYS)
def test_a_file_that_is_saved_or_typed_another_way_gives_the_same_ranking(way):
    assert read(WAYS[way]).ranking() == read(TEXT).ranking()


def test_east_west_may_be_numbered_from_one():
    text = re.sub(r"(?m)^(\d,\d,)(\d)", lambda found: found[1] + str(int(found[2]) - 3), TEXT)
    event = cc.from_json(read(text).to_json())
    assert {p.entrant + 3 * (p.field - 1): p.points for p in event.ranking()} == pytest.approx(
        POINTS
    )
    event.record(1, pairs=(2, 3), contract="pass")
    assert [(line.ns, line.ew, line.score) for line in event.traveller(1)][1] == ((2,), (3,), 0)
    names = "Pair,Direction,Names\n1,NS,Mo\n1,EW,Nell\n"
    named = read(text, names=io.StringIO(names)).ranking()
    assert [(p.field, p.name) for p in named if p.entrant == 1] == [(1, "Mo"), (2, "Nell")]
    with pytest.raises(cc.ParseError, match=r"line 2: Two pairs .* Direction"):
        read(text, names=io.StringIO("Pair,Names\n1,Mo\n"))


def test_pairs_may_go_by_their_names_alone():
    ranking = read(written(without("NS", "EW")).replace("Ada & Bram", "bram and ada", 1)).ranking()
    assert [p.points for p in ranking] == [p.points for p in read(TEXT).ranking()]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("4S,N,11,450", "4S,N,14,450", "line 3: tricks must be"),
        ("4S,N,11,450", "4S,N,11,650", r"line 3: .* 4S\+1 by N scores NS \+450, not \+650"),
        ("4S,N,11,450", "4S,E,11,450", "line 3: .* scores NS -450"),
        ("4S,N,11,450", "8S,N,11,450", "line 3: Cannot read '8S'"),
        ("4S,N,11,450", "4S,,11,", "line 3: .* the declarer"),
        ("4S,N,11,450", ",,,455", "line 3: No contract scores"),
        ("1,2,6,", "1,1,6,", "line 3: Pair 1 has played board 1 already, on line 2"),
        ("1,2,6,", "1,2,2,", "line 3: Pair 2 cannot play against itself"),
        ("1,2,6,", "1,2,,", "line 3: The result lacks its EW pair"),
        ("1,2,6,", "1,2,b,", "line 3: Cannot read 'b' as the EW pair"),
        ("1,2,6,", "one,2,6,", "line 3: Cannot read 'one' as a board"),
        ("1,2,6,", "#REF!,2,6,", "line 3: Cannot read '#REF!' as a board"),
        ("4S,N,11,450", "4-1,N,,", "line 3: Cannot read '4-1' as a contract"),
        ("A+/A-", "A+", "line 8: .* both sides"),
        ("Cleo & Dev", "Cleo, Dev", "line 3: It has more cells"),
        ("Cleo & Dev", '"Cleo & Dev', "line 3: A quote"),
        ("1,2,6,4S,N,11,450,Cleo & Dev,", "1;2;6;4S;N;11;450;Cleo & Dev;", "line 3: Its cells"),
        ("NS score", "NS", "line 1: The columns 'NS' and 'NS'"),
        ("Board,NS,EW,Contract,Declarer,Tricks,NS score,", "", "A header must name"),
    ],
)
def test_a_line_that_cannot_be_true_is_named(old, new, words):
    with pytest.raises(cc.ParseError, match=words):
        read(TEXT.replace(old, new, 1))


def test_a_small_number_among_overtricks_is_not_guessed():
    with pytest.raises(cc.ParseError, match="line 2: The result 4 may be"):
        read(with_results("+").replace("=", "4", 1))


def test_bad_lines_are_told_together_or_skipped():
    text = TEXT.replace("4S", "4Z")
    with pytest.raises(cc.ParseError, match=r"line 2: .* Line 3: "):
        read(text)
    with pytest.warns(bridge.ParseWarning) as caught:
        assert len(read(text, errors="skip").boards) == 7
    assert [warning.message.line for warning in caught] == [2, 3]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("4S,N,11,450", ",,,", "line 3: It has no result"), ("0,Cleo", "0,Clio", "but 'Clio")],
)
def test_what_is_in_doubt_gets_a_warning(old, new, words):
    with pytest.warns(bridge.ParseWarning, match=words):
        read(TEXT.replace(old, new, 1))


@pytest.mark.parametrize("scoring", ["matchpoints", "butler", "imps"])
def test_an_events_own_pbn_gives_its_ranking_again(scoring):
    event = bridge.Event(bridge.howell(3, 1), scoring=scoring, names=list("ABCDEF"), seed=1)
    event.adjust(1, 1, 60, 45)
    event.record(2, 1, score=-90)
    event.play(cc.bots.Heuristic(1))
    assert read(bridge.dumps(event.boards)).ranking() == event.ranking()


SCORE_TABLE = r"""[Board "1"]
[Vulnerable "All"]
[ScoreTable "+PairId_NS\2R;PairId_EW;Names_NS;Contract;Declarer;Result;Score_NS;IMP_NS;IMP_EW"]
1 5 "Ada;Bram" 4S N 10 620 - -
2 6 - 4S N 9 ^650 - -
3 7 - - - - - 3 0
4 8 - Pass - - 0 - -
"""


def test_a_score_table_has_its_own_vulnerability_and_a_directors_scores():
    event = read(SCORE_TABLE)
    assert [(line.score, line.award) for line in event.traveller(1)] == [
        (620, None),
        (650, None),
        (0, (60, 50)),
        (0, None),
    ]
    assert event.names[1] == "Ada & Bram"
    with pytest.raises(cc.ParseError, match=r"line 5: .* scores NS -100"):
        read(SCORE_TABLE.replace("^", ""))


def published(board, name):
    columns = [column.partition("\\")[0] for column in board.tags[name].split(";")]
    return [dict(zip(columns, row, strict=True)) for row in board.tables[name]]


@pytest.mark.parametrize(("name", "unit"), [("butler", "IMP"), ("matchpoints", "MP")])
def test_published_score_tables_are_reproduced(name, unit):
    """From github.com/rkcb/pbnparser: `butler.pbn`, and the first three boards of `sm1.pbn`."""
    path = outside_data(f"scores/{name}.pbn")
    event = bridge.read_travellers(path)
    for board in bridge.read(path):
        theirs = {
            int(row["PairId_NS"]): (float(row[f"{unit}_NS"]), float(row[f"{unit}_EW"]))
            for row in published(board, "ScoreTable")
            if "Bye" not in row["Score_NS"]
        }
        lines = event.traveller(board.number)
        assert {line.ns[0]: (line.ns_points, line.ew_points) for line in lines} == theirs


def test_the_imps_of_a_published_team_event_are_reproduced():
    tables = {}
    for board in bridge.read(outside_data("pbn/endplay_example2.pbn")):
        meeting = frozenset(board.tags[team] for team in ("HomeTeam", "VisitTeam"))
        tables.setdefault(meeting, {}).setdefault(board.number, []).append(board)
    checked = 0
    for boards in tables.values():
        event = bridge.Event(bridge.teams(max(boards)))
        for number, both in boards.items():
            if len(both) == 2:
                for table, board in enumerate(both, 1):
                    result = [board.contract, board.declarer, board.tricks]
                    event.record(number, table, *(["pass"] if board.passed_out else result))
                theirs = [int(board.tags["ScoreIMP"].split()[1]) for board in both]
                assert [line.ns_points for line in event.traveller(number)] == theirs
                checked += 1
    assert checked > 100


def test_a_published_ranking_is_reproduced():
    """Its totals give a pair its own average on the boards that it sat out."""
    path = outside_data("scores/butler.pbn")
    theirs = published(bridge.read(path)[0], "TotalScoreTable")
    assert [
        (str(p.place), str(p.entrant), f'"{p.name}"', f"{28 * p.average:.1f}")
        for p in bridge.read_travellers(path).ranking()
    ] == [(row["Rank"], row["PairId"], row["Names"], row["TotalScoreIMP"]) for row in theirs]


@pytest.fixture
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(TEXT, encoding="utf-8")


@pytest.mark.usefixtures("in_a_folder")
def test_the_command_writes_each_form_and_reads_its_own(capsys):
    outputs = [flag for end in ("txt", "html", "csv", "json") for flag in ("--output", f"o.{end}")]
    assert main(["score", "in.csv", *outputs]) == 0
    shown = capsys.readouterr().out
    assert shown == Path("o.txt").read_text(encoding="utf-8")
    assert re.search(r"East-West\n.*\n +1 +4 +Gül & Hugo +11.50 +95.83%", shown)
    assert "<td>95.83%</td>" in Path("o.html").read_text(encoding="utf-8")
    for again in ("o.csv", "o.json"):
        assert (main(["score", again]), capsys.readouterr().out) == (0, shown)
    assert main(["score", "o.json", "--scoring", "butler", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["travellers"][2]["ns_points"] == 12


@pytest.mark.usefixtures("in_a_folder")
@pytest.mark.parametrize("name", ["=1+1", "@A1", "+44", "3/4", "a;=1+1", "<b>\x1b[2J", "-x"])
def test_names_stay_text(name, capsys):
    Path("names.csv").write_text(written([["Pair", "Names"], [1, name]]), encoding="utf-8")
    assert (
        main(["score", "in.csv", "--names", "names.csv", "--output", "o.csv", "--output", "o.html"])
        == 0
    )
    assert "\x1b" not in capsys.readouterr().out
    assert "<b>" not in Path("o.html").read_text(encoding="utf-8")
    text = Path("o.csv").read_text(encoding="utf-8")
    assert next(row[3] for row in csv.reader(io.StringIO(text)) if row[2] == "1")[0] in "'a"
    assert not re.search(r'[,;]"?[=+@]', text)


@pytest.mark.usefixtures("in_a_folder")
@pytest.mark.parametrize("last", ["in.csv", "o.pdf", "nowhere/o.txt"])
def test_one_bad_output_stops_them_all(last):
    assert main(["score", "in.csv", "--output", "o.txt", "--output", last]) == 2
    assert [path.name for path in Path().iterdir()] == ["in.csv"]
    assert Path("in.csv").read_text(encoding="utf-8") == TEXT
