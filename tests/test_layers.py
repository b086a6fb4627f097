"""Imports point one way, in Python and in Rust. Each layer uses only itself and those before it."""

import ast
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import cardcore as cc

ROOT = Path(__file__).parent.parent
PYTHON = ROOT / "python" / "cardcore"
RUST = ROOT / "rust" / "core" / "src"

PYTHON_LAYERS = [
    "_core _public _errors _values _columns _drawn schema",
    "_deck _moves _disk _analysis _guided",
    "_work",
    "_catalog",
    "_tracker",
    "_game",
    "bots",
    "_lineup _solve",
    "_matches",
    "_saving _contests",
    "bridge patience rl words",
    "pictures",
    "__init__",
    "_cli",
    "__main__",
]

# These point back, so they are made inside a function, when it is called.
PYTHON_CALLS_BACK = {
    # Bridge's options and its scorer are written in bridge's own terms.
    ("_catalog", "bridge"),
    ("_matches", "bridge"),
    # A notebook asks the thing itself for its picture.
    ("_drawn", "pictures"),
    # A pickle or an error holds a saved game, which `from_json` reads.
    ("_errors", "__init__"),
    ("_matches", "__init__"),
    ("_tracker", "__init__"),
}

RUST_LAYERS = [
    "cpu error",
    "threads",
    "cards",
    "game",
    "knowledge",
    "table",
    "bridge",
    "games",
    "policy search patience",
    "bot",
    "batch",
    "engine",
    "learning",
]


def part_of(path, root):
    return path.relative_to(root).parts[0].removesuffix(path.suffix)


def heights(layers):
    return {part: height for height, layer in enumerate(layers) for part in layer.split()}


def pointing_back(arrows, layers):
    height = heights(layers)
    return {(user, used) for user, used in arrows if height[used] > height[user]}


def imported(node, in_a_call=False):
    """The dotted names imported at run time, each with whether a function does it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, in_a_call) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, "Imports are absolute."
        yield from ((f"{node.module}.{alias.name}", in_a_call) for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported(child, in_a_call or isinstance(node, ast.FunctionDef))


def test_python_imports_point_one_way():
    files = [*PYTHON.rglob("*.py"), *PYTHON.glob("*.pyi")]
    parts = {part_of(path, PYTHON) for path in files}
    assert parts == heights(PYTHON_LAYERS).keys(), "Give each module a layer."
    at_import, in_calls = set(), set()
    for path in PYTHON.rglob("*.py"):
        for name, in_a_call in imported(ast.parse(path.read_bytes())):
            package, used, *_ = f"{name}.".split(".")
            if package == "cardcore":
                arrow = part_of(path, PYTHON), used if used in parts else "__init__"
                (in_calls if in_a_call else at_import).add(arrow)
    assert pointing_back(at_import, PYTHON_LAYERS) == set()
    assert pointing_back(in_calls, PYTHON_LAYERS) == PYTHON_CALLS_BACK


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


def rust_arrows():
    for path in RUST.rglob("*.rs"):
        if path != RUST / "lib.rs":
            code = re.sub("//.*", "", path.read_text(encoding="utf-8"))
            assert "crate::{" not in code, f"{path} needs a `use` for each module."
            yield from ((part_of(path, RUST), used) for used in re.findall(r"crate::(\w+)", code))


def test_rust_modules_point_one_way():
    parts = {part_of(path, RUST) for path in RUST.rglob("*.rs")} - {"lib"}
    assert parts == heights(RUST_LAYERS).keys(), "Give each module a layer."
    assert pointing_back(rust_arrows(), RUST_LAYERS) == set()


def test_search_and_learning_name_no_game():
    used = {used for user, used in rust_arrows() if user in ("search", "learning")}
    assert used & {"games", "bridge", "patience"} == set()
