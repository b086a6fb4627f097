import json
import os
import pickle
import random
import signal

import pytest

import cardcore as cc
from apart import on_linux, run_apart
from tables import positions, snapshot


@pytest.fixture
def state():
    state = cc.game("durak", players=3, transfer=True).deal(seed=1)
    for _ in range(20):
        state.play(state.legal_moves()[0])
    return state


@pytest.fixture(params=["deal", "match", "tracker"])
def kept(request, state):
    """One of each kind that can be saved."""
    match = cc.match("joker", seed=1, points={"made": 5})
    for _ in range(20):
        match.play(match.legal_moves()[0])
    tracker = cc.game("durak").track(0, "6C 7C 9H JS QS AD", turned="8S", first=0)
    tracker.play_all(["6C", "pass"])
    return {"deal": state, "match": match, "tracker": tracker}[request.param]


def test_a_file_round_trips(state, tmp_path):
    cc.save(state, tmp_path / "игра.json")
    assert snapshot(cc.load(str(tmp_path / "игра.json"))) == snapshot(state)
    assert os.listdir(tmp_path) == ["игра.json"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_file_saved_again_by_an_editor_loads_the_same(kept, tmp_path, encoding):
    text = json.dumps(json.loads(kept.to_json()), indent=4, sort_keys=True).replace("\n", "\r\n")
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert cc.load(tmp_path / "game.json").to_json() == kept.to_json()
    assert cc.from_json("\ufeff" + text).to_json() == kept.to_json()


def test_a_save_from_a_newer_format_says_so_whatever_else_has_changed(kept):
    for saved in (json.loads(kept.to_json()) | {"format": 2}, {"format": 2, "table": []}):
        with pytest.raises(cc.ParseError, match="format 2, from a newer cardcore"):
            cc.from_json(json.dumps(saved))


def test_a_failed_save_leaves_the_old_file(state, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text("old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(cc.CardcoreError, match="No space left"):
        cc.save(state, path)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["game.json"])


WRITERS = """
    import resource, signal
    import cardcore as cc
    from cardcore import bridge, pictures
    state = cc.game("bridge").deal(1)
    writers = {
        "game.json": lambda path: cc.save(state, path),
        "board.pbn": lambda path: bridge.write(bridge.Board.from_state(state), path),
        "table.svg": lambda path: pictures.save(state, path),
    }
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
"""


@on_linux
def test_a_disk_that_fills_in_mid_write_leaves_every_old_file(tmp_path):
    old = dict.fromkeys(("game.json", "board.pbn", "table.svg"), "old")
    for name in old:
        (tmp_path / name).write_text("old")
    script = """
        for path, write in writers.items():
            try:
                write(path)
            except cc.CardcoreError as error:
                print(error)
    """
    said = run_apart(WRITERS, script, folder=tmp_path)
    assert said.splitlines() == [f"Cannot write {name}: File too large." for name in old]
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == old


@on_linux
def test_a_save_killed_in_mid_write_leaves_the_old_file(state, tmp_path):
    cc.save(state, tmp_path / "game.json")
    # The system now kills the process at the hundredth byte, and none of its code runs after.
    script = "signal.signal(signal.SIGXFSZ, signal.SIG_DFL); cc.save(state, 'game.json')"
    run_apart(WRITERS, script, folder=tmp_path, status=-signal.SIGXFSZ)
    assert [draft.stat().st_size for draft in tmp_path.glob(".*")] == [100]
    assert snapshot(cc.load(tmp_path / "game.json")) == snapshot(state)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")
def test_saving_keeps_a_files_mode_and_follows_a_link(state, tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(0o600)
    link.symlink_to(real)
    cc.save(state, link)
    assert link.is_symlink()
    assert (real.stat().st_mode & 0o777, cc.load(real).to_json()) == (0o600, state.to_json())


def test_a_missing_file_is_both_our_error_and_pythons(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nowhere\.json") as error:
        cc.load(tmp_path / "nowhere.json")
    assert isinstance(error.value, cc.CardcoreError)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda saved: saved.update(format=2), "newer cardcore"),
        (lambda saved: saved.pop("format"), "not a cardcore game"),
        (lambda saved: saved.update(format="1"), "format must be a whole number from 1, not '1'"),
        (lambda saved: saved.pop("moves"), "'moves' is missing"),
        (lambda saved: saved.update(game="durrak"), "Did you mean 'durak'"),
        (lambda saved: saved["options"].update(cap=0), "cap must be"),
        (lambda saved: saved["start"].update(dealer=3), "dealer must be"),
        (lambda saved: saved["start"].update(delaer=1), r"unknown field `delaer`.*`moves`\.$"),
        (lambda saved: saved["start"].update(deck="6C 6C"), "dealt twice"),
        (lambda saved: saved["start"].pop("deck"), "needs 'deck'"),
        (lambda saved: saved["moves"].insert(0, [1, "take"]), "Move 1 is illegal"),
        (lambda saved: saved["moves"].append([0, "fold"]), "Move 21 cannot be read"),
        (lambda saved: saved["moves"].append([9, "pass"]), "seat must be"),
        (lambda saved: saved["moves"].append("pass"), "misshapen"),
    ],
)
def test_a_damaged_save_names_the_cause(state, damage, cause):
    saved = json.loads(state.to_json())
    damage(saved)
    with pytest.raises(cc.ParseError, match=cause):
        cc.from_json(json.dumps(saved))


def test_an_illegal_saved_move_names_no_card_of_the_hand():
    state = cc.game("hearts").deal(hands=["3C 4D", "4C 5D", "5C 6D", "6C 7D"])
    state.play_all(["3C", "4C"])
    with pytest.raises(cc.ParseError, match=r"Move 2 is illegal \(must follow\)\.$"):
        cc.from_json(state.to_json().replace('[1,"4C"]', '[1,"5D"]'))


def test_a_shuffle_that_the_rules_would_not_let_stand_is_refused():
    saved = cc.game("durak", redeal=True).deal(deck=cc.Deck(36).cut(32)).to_json()
    with pytest.raises(cc.ParseError, match="stand"):
        cc.from_json(saved.replace('"shuffled":false', '"shuffled":true'))


@pytest.mark.parametrize(
    "text",
    ["", "[]", "[" * 10**5, '{"format": 1, "format": 1}', "9" * 5000, b"\xff\xfe\xfd", None],
    ids=lambda text: repr(text)[:12],
)
def test_what_is_no_saved_game_is_refused(text):
    with pytest.raises(cc.ParseError):
        cc.from_json(text)


def test_an_empty_file_says_so():
    with pytest.raises(cc.ParseError, match="It is empty"):
        cc.from_json(b"\r\n")


def test_broken_json_gives_its_line():
    with pytest.raises(cc.ParseError) as error:
        cc.from_json('{\n"format": 1,\n"game": durak\n}')
    assert error.value.line == pickle.loads(pickle.dumps(error.value)).line == 3


@pytest.mark.parametrize("name", [info.id for info in cc.games()])
def test_no_random_damage_gets_past_as_another_error(name, sized):
    rng = random.Random(name)
    *_, state = positions(cc.game(name), 1, share=0, most=sized(60, 10**6))
    refused, tries = 0, sized(60, 1000)
    for text in (state.to_json(), state.view(0).sample(seed=1).to_json()):
        for _ in range(tries):
            at = rng.randrange(len(text))
            damaged = (
                text[:at] + rng.choice(["", *'019-"[]{},:ACS']) + text[at + rng.randrange(3) :]
            )
            try:
                cc.from_json(damaged).view(0).sample(seed=1).to_json()
            except cc.ParseError:
                refused += 1
    assert refused > sized(1.2, 1.4) * tries


def test_a_damaged_pickle_of_a_view_is_refused(state):
    pickled = pickle.dumps(state.view(0))
    with pytest.raises(cc.ParseError, match="damaged"):
        pickle.loads(pickled.replace(b'"count":6', b'"count":9'))


def test_load_does_not_echo_a_save_that_was_given_as_its_path():
    with pytest.raises(cc.OptionError, match=r"Use from_json\.$"):
        cc.load(cc.game("durak").deal(1).to_json())


def test_a_save_of_another_kind_than_is_expected_is_refused(tmp_path):
    cc.save(cc.match("durak", seed=1), tmp_path / "match.json")
    assert cc.load(tmp_path / "match.json", expect=cc.Match).totals == [0, 0]
    with pytest.raises(cc.ParseError, match="It is a saved Match, not a State"):
        cc.load(tmp_path / "match.json", expect=cc.State)
