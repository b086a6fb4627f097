"""mypy and pyright reject mistakes in calls, and accept every example in the manual."""

import json
import re
import subprocess
import sys

import pytest

import typed_games
from test_docs import PAGES, blocks, name_of

WRONG = [
    'cc.game("durk")',
    'cc.game("durak", transfr=True, players="four")',
    'cc.game("durak", transfr=True)',
    'cc.game("durak", players="four")',
    'cc.game("hearts", passing="lift")',
    'cc.game("durak", deals=3)',
    'cc.match("joker", seed=1, playrs=3)',
    'cc.load("deal.json").sheet',
    'cc.load("deal.json", expect=cc.State).sheet',
    'phase: cc.schema.Phase = "defence"',
    'kind: cc.schema.EventKind = cc.game("durak").move(0).kind',
]
RIGHT = [
    'cc.game("дурак", transfer=True, players=4, cap=None, throwers="all")',
    'cc.match("hearts", 7, passing="rotate", target=50)',
    "[cc.match(info.id, deals=2) for info in cc.games()]",
    "cc.Game(input(), players=3)",
    'cc.load("match.json", expect=cc.Match).sheet',
    'now: cc.schema.Phase = cc.game("durak").deal().phase',
]


def by_mypy(folder):
    # Dask's client has no annotations.
    flags = ["--strict", "--config-file=", "--untyped-calls-exclude=distributed"]
    printed = run(["mypy", *flags, "."], folder)
    return re.findall(r"(?m)^(.+?)\.py:(\d+): error: (.*)", printed)


def by_pyright(folder):
    printed = run(["pyright", "--outputjson", "--pythonpath", sys.executable, "."], folder)
    return [
        (re.split(r"[/\\]", it["file"])[-1][:-3], it["range"]["start"]["line"] + 1, it["message"])
        for it in json.loads(printed)["generalDiagnostics"]
        if it["severity"] == "error"
    ]


def run(command, folder):
    done = subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True)
    return done.stdout.decode()


@pytest.mark.parametrize("check", [by_mypy, by_pyright])
def test_a_checker_rejects_the_wrong_calls_and_nothing_else(check, tmp_path):
    files = {"calls": "\n".join(["import cardcore as cc", *WRONG, *RIGHT])}
    for page in PAGES:
        name = "page_" + re.sub(r"\W", "_", f"{page.parent.name}_{name_of(page)}")
        scripts = [it for it in blocks(page, "python") if "__main__" in it]
        files[name] = "\n".join(it for it in blocks(page, "python") if it not in scripts)
        files |= {f"{name}_{number}": script for number, script in enumerate(scripts)}
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    errors = check(tmp_path)
    lines = {name: text.splitlines() for name, text in files.items()}
    found = [(name, lines[name][int(line) - 1], why) for name, line, why in errors]
    assert [it for it in found if it[1] not in WRONG] == []
    assert {line for _, line, _ in found} == set(WRONG)


def test_the_overloads_are_those_of_the_catalog():
    assert typed_games.FILE.read_text(encoding="utf-8") == typed_games.text(), "Run `make pin`."
