"""Builds the manual as a site with Sphinx: `make docs`.

The source is the repository itself, so each page keeps the links that work in plain Markdown. The
README is the front page, and its tables of pages become the menu.
"""

import re
from html import escape
from pathlib import Path
from typing import Any

import cardcore as cc
from cardcore import bots, pictures

project = "cardcore"
release = cc.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
root_doc = "README"
include_patterns = [
    *("README.md", "CHANGELOG.md", "docs/*.md", "docs/site/*.rst", "docs/site/*.md"),
    *("examples/*/README.md", "python/cardcore/_games/*/rules.md"),
]
myst_heading_anchors = 4
default_role = "literal"
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_typehints_format = "short"
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"
# Two modules have a `Mistake`, and `words` means the first.
suppress_warnings = ["ref.python"]
html_theme = "furo"
html_title = "cardcore"
html_show_copyright = False
html_copy_source = False

_TABLE = re.compile(r"(?m)^\| ([^|\n]+) \| \|\n\|---\|---\|\n((?:\| \[.*\n)+)")
# The pages that only the site has, by the part of the menu that they end.
_SITE_PAGES = {"Start": ["docs/site/gallery"], "Look up": ["docs/site/reference"]}
_MOVES_SHOWN = 11


def _menu(pages: list[str], caption: str = "") -> str:
    heading = f":caption: {caption}\n" if caption else ""
    return f"\n```{{toctree}}\n:hidden:\n{heading}\n" + "\n".join(pages) + "\n```\n"


def _shown(info: cc.GameInfo) -> str:
    """A game's heading and link, and a seat's view a few moves into a deal."""
    state = cc.game(info.id).deal(seed=7)
    while len(state.history) < _MOVES_SHOWN and not state.is_over:
        state.play(bots.Heuristic(1).choose(state.view(state.turn)))
    picture = " ".join(pictures.svg(state.view(0), remember=False).split())
    return (
        f"\n## {info.title}\n"
        f"\n[The rules of `{info.id}`](/python/cardcore/_games/{info.id}/rules.md)\n"
        f'\n<div style="max-width:560px" title="{escape(info.title)}">{picture}</div>\n'
    )


def _complete(app: Any, page: str, source: list[str]) -> None:
    if page == "README":
        for caption, rows in _TABLE.findall(source[0]):
            links = re.findall(r"(?m)^\| \[(.*?)]\((.*?)\.md\)", rows)
            pages = [f"{title} <{path}>" for title, path in links]
            source[0] += _menu([*pages, *_SITE_PAGES.get(caption, [])], caption)
    elif page == "docs/games":
        folders = sorted(Path(app.srcdir).glob("python/cardcore/_games/*/rules.md"))
        source[0] += _menu([f"/python/cardcore/_games/{it.parent.name}/rules" for it in folders])
    elif page == "docs/site/gallery":
        source[0] += "".join(map(_shown, cc.games()))


def _add_index(app: Any, error: Exception | None) -> None:
    if error is None:
        (Path(app.outdir) / "index.html").write_bytes(
            (Path(app.outdir) / "README.html").read_bytes()
        )


def setup(app: Any) -> None:
    app.connect("source-read", _complete)
    app.connect("build-finished", _add_index)
