"""Imports point one way, in Python and in Rust. Each layer uses only itself and those before it."""

import ast
import graphlib
import pickle
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

import cardcore as cc
from cardcore import _hooks

ROOT = Path(__file__).parent.parent
PYTHON = ROOT / "python" / "cardcore"
RUST = ROOT / "rust"

PYTHON_LAYERS = [
    "_hooks",
    "_public",
    "_refusals",
    "_errors",
    "_values",
    "_core",
    "_typed",
    "schema",
    "_columns",
    "_drawn",
    "_deck",
    "_moves",
    "_disk",
    "_reasons",
    "_analysis",
    "_arrays",
    "_guided",
    "_work",
    "_scoring",
    "_rules",
    "_catalog",
    "_tracker",
    "_game",
    "_network",
    "_weights",
    "bots",
    "_named_bots",
    "_lineup",
    "_solve",
    "_match",
    "_review",
    "_saving",
    "_conformance",
    "_contests",
    "bridge",
    "_games",
    "patience",
    "rl",
    "words",
    "pictures",
    "__init__",
    "_cli",
    "__main__",
]

CRATES = [
    "core",
    "model",
    "search",
    "learn",
    "bridge",
    "games",
    "train",
    "bindings",
]


def part_of(path, root):
    return path.relative_to(root).parts[0].removesuffix(path.suffix)


def heights(layers):
    return {part: height for height, part in enumerate(layers)}


def pointing_back(arrows, layers):
    height = heights(layers)
    return {(user, used) for user, used in arrows if height[used] > height[user]}


def imported(node):
    """The dotted names that are imported at run time, at the top or inside a function."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, "Imports are absolute."
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


def layer_of(dotted_name):
    _package, part, *_ = f"{dotted_name}.".split(".")
    return part if part in PYTHON_LAYERS else "__init__"


def test_python_imports_point_one_way():
    files = [*PYTHON.rglob("*.py"), *PYTHON.glob("*.pyi")]
    parts = {part_of(path, PYTHON) for path in files}
    assert sorted(parts) == sorted(PYTHON_LAYERS), "Give each module a row of its own."
    arrows = {
        (part_of(path, PYTHON), layer_of(name))
        for path in PYTHON.rglob("*.py")
        for name in imported(ast.parse(path.read_bytes()))
        if name.partition(".")[0] == "cardcore"
    }
    assert pointing_back(arrows, PYTHON_LAYERS) == set(), "Move the code, or go through `_hooks`."


def test_the_hooks_lead_to_the_public_functions():
    state = cc.game("durak").deal(seed=7)
    move = state.legal_moves()[0]
    assert _hooks.loaders.keys() == _hooks.__annotations__.keys() - {"loaders"}
    assert _hooks.svg(state) == cc.pictures.svg(state)
    assert _hooks.html(state) == cc.pictures.html(state)
    assert _hooks.move_label(move) == cc.words.language("en").move(move)
    assert pickle.dumps(_hooks.from_json, 0).startswith(b"ccardcore\nfrom_json\n")


def test_importing_cardcore_loads_no_layer_above_a_game():
    command = [sys.executable, "-c", "import cardcore, sys; print(*sys.modules)"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    loaded = {name.split(".")[1] for name in modules if name.startswith("cardcore.")}
    assert max(loaded, key=heights(PYTHON_LAYERS).get) == "_game"


def test_names_that_load_late_are_listed_and_pickle_by_their_public_home():
    things = [getattr(cc, name) for name in dir(cc) if name != "__version__"]
    assert {it.__module__ for it in things if not isinstance(it, ModuleType)} == {"cardcore"}
    assert {*cc.__all__, "bridge", "rl"} <= set(dir(cc))
    assert not hasattr(cc, "tournamnet")


def test_the_extension_imports_only_the_layers_beneath_it():
    names = set()
    for path in (ROOT / "rust" / "bindings" / "src").rglob("*.rs"):
        # A class's `module = "cardcore"` is the name that it shows, and imports nothing.
        code = re.sub(r'//.*|module = "[\w.]+"', "", path.read_text(encoding="utf-8"))
        names.update(re.findall(r'"(cardcore(?:\.\w+)*)"', code))
        names.update(re.findall(r"import_exception!\(\s*(cardcore[\w.]*)", code))
    beneath = PYTHON_LAYERS[: PYTHON_LAYERS.index("_core")]
    assert "cardcore._errors" in names
    assert {name for name in names if layer_of(name) not in beneath} == set()


def manifest_of(crate):
    """Without the dev-dependencies: the core's doctests play a real game."""
    manifest = (RUST / crate / "Cargo.toml").read_text(encoding="utf-8")
    return manifest.partition("[dev-dependencies]")[0]


def test_crates_point_one_way_so_no_search_can_name_a_game():
    assert sorted(path.name for path in RUST.iterdir()) == sorted(CRATES)
    arrows = {
        (crate, used or "core")
        for crate in CRATES
        for used in re.findall(r"(?m)^cardcore-?(\w*)\.", manifest_of(crate))
    }
    assert ("games", "search") in arrows
    assert pointing_back(arrows, CRATES) == set()


def code_of(path):
    return re.sub("//.*", "", path.read_text(encoding="utf-8"))


def module_arrows(source):
    """By top-level module of a crate, the others that it uses, also through `lib.rs`."""
    paths = [path for path in source.rglob("*.rs") if path.stem not in ("lib", "tests")]
    arrows = {part_of(path, source): set() for path in paths}
    homes = {module: module for module in arrows}
    for module, names in re.findall(r"use (\w+)::([^;]*);", code_of(source / "lib.rs")):
        homes |= dict.fromkeys(re.findall(r"\w+", names), module) if module in arrows else {}
    for path in paths:
        depth = len(path.relative_to(source).parts) - (path.stem == "mod")
        root = rf"(?:\bcrate::|(?m:^use )(?:super::){{{depth}}})"
        for names in re.findall(root + r"(\w+|\{[^}]*\})", code_of(path)):
            used = {homes[name] for name in re.findall(r"\w+", names) if name != "self"}
            arrows[part_of(path, source)] |= used - {part_of(path, source)}
    return arrows


@pytest.mark.parametrize("crate", sorted({*CRATES} - {"train"}))
def test_no_crate_has_a_cycle_of_modules(crate):
    arrows = module_arrows(RUST / crate / "src")
    assert any(arrows.values())
    graphlib.TopologicalSorter(arrows).prepare()


def test_no_game_uses_another():
    used = set().union(*module_arrows(RUST / "games" / "src").values())
    assert used == {"bouts", "common", "patience"}
