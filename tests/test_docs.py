"""The manual's examples run, its links lead somewhere, and it covers the catalog."""

import inspect
import re
from pathlib import Path

import pytest

import cardcore as cc
from tables import EVERY_INFO

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
    *sorted(ROOT.glob("python/cardcore/_catalog/pages/*.md")),
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {})


def test_the_example_of_the_format_loads():
    deal, match = map(cc.from_json, blocks(ROOT / "docs" / "saving.md", "json"))
    assert len(deal.history) == 3
    assert match.state.hands == cc.match("joker", players=2, seed=1).state.hands


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()


@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_a_games_page_gives_every_option_with_its_default_first(info):
    assert f"/{info.id}.md" in (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    for name, option in [*info.options.items(), *((o.name, o) for o in info._match_options)]:
        default = repr(option.default).replace("'", '"')
        assert f"| `{name}` | {default}" in info.rules


def test_every_public_name_has_a_docstring():
    public = [
        getattr(module, name)
        for module in (cc, cc.bots, cc.bridge, cc.patience, cc.pictures, cc.rl, cc.words)
        for name in module.__all__
    ]
    members = [
        member
        for owner in public
        if inspect.isclass(owner)
        for name, member in vars(owner).items()
        if not name.startswith("_") and (inspect.isroutine(member) or isinstance(member, property))
    ]
    assert [thing for thing in public + members if not thing.__doc__] == []
