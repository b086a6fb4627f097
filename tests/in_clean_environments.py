"""Each way to install cardcore, tried outside the checkout. `make test-packages` runs this file.

The wheel and the sdist are built from the working tree, and git installs the last commit.
"""

import os
import re
import signal
import subprocess
import sys
import tarfile
import urllib.request
import venv
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

# Whatever would lead a new environment back to the checkout.
OURS = ("PYTHONPATH", "PYO3_PYTHON", "VIRTUAL_ENV")
OUTSIDE = {name: value for name, value in os.environ.items() if name not in OURS}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=OUTSIDE, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def committed(*folders):
    return set(run("git", "ls-files", *folders, cwd=ROOT).splitlines())


def built(folder, *command):
    run(sys.executable, "-m", "maturin", *command, "--out", folder, cwd=ROOT)
    [package] = folder.iterdir()
    return package


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return built(tmp_path_factory.mktemp("wheel"), "build", "--release", "--locked")


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    return built(tmp_path_factory.mktemp("sdist"), "sdist")


@pytest.fixture(scope="module")
def git():
    return f"git+{ROOT.as_uri()}"


class Environment:
    """A new virtual environment with one requirement installed, and not even pip besides."""

    def __init__(self, folder, requirement):
        self.folder = folder
        self.bin = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        venv.create(self.bin.parent)
        pip = (sys.executable, "-m", "pip", "--python", self.bin.parent)
        run(*pip, "install", "--no-compile", requirement, cwd=folder)
        run(*pip, "check", cwd=folder)

    def run(self, program, *arguments):
        return run(self.bin / program, *arguments, cwd=self.folder)

    def python(self, script):
        (self.folder / "script.py").write_text(script, encoding="utf-8")
        return self.run("python", "script.py").strip()


def test_the_wheel_holds_the_package_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    about = {name for name in names if ".dist-info/" in name}
    [extension] = (name for name in names if re.fullmatch(r"cardcore/_core.*\.(so|pyd)", name))
    assert {f"python/{name}" for name in names - about - {extension}} == committed("python")
    assert {"cardcore/py.typed", "cardcore/_core.pyi", "cardcore/_games/durak/rules.md"} <= names
    assert any(name.endswith("/licenses/LICENSE") for name in about)
    assert "-cp310-abi3-" in wheel.name


def test_the_sdist_holds_the_sources_and_the_manual_and_nothing_else(sdist):
    with tarfile.open(sdist) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    at_the_top = {"Cargo.lock", "Cargo.toml", "LICENSE", "PKG-INFO", "README.md", "pyproject.toml"}
    assert names == at_the_top | committed("docs", "examples", "python", "rust")


# The rule books are files of the package. The bidder's table and bots' weights are compiled in.
USES_ITS_DATA = """
import cardcore as cc
assert all(info.rules for info in cc.games())
assert "15-17" in str(cc.bridge.explain("1NT")[0])
assert cc.patience.hint(cc.game("klondike").deal(1).view(0))
print(cc.__file__)
"""


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_it_installs_and_runs_the_demo(source, request, tmp_path):
    installed = Environment(tmp_path, request.getfixturevalue(source))
    assert "random deals a second" in installed.run("cardcore", "demo")
    assert Path(installed.python(USES_ITS_DATA)).is_relative_to(tmp_path)


def test_without_extras_each_says_how_to_get_it(wheel, tmp_path):
    bare = Environment(tmp_path, wheel)
    for extra in ("gymnasium", "pettingzoo"):
        with pytest.raises(AssertionError, match=rf'pip install "\.\[{extra}\]"'):
            bare.python(f"import cardcore as cc; cc.rl.{extra}_env(cc.game('hearts'))")
    with pytest.raises(AssertionError, match=r'pip install "\.\[png\]"'):
        bare.python("from cardcore import pictures; pictures.png('AS')")
    with pytest.raises(AssertionError, match=r'pip install "\.\[web\]"'):
        bare.run("python", ROOT / "examples" / "web_table", "--port", "0")


USES_EXTRA = {
    "dask": """
import cardcore as cc
from dask.distributed import Client
if __name__ == "__main__":
    meeting = (cc.game("durak"), cc.bots.Heuristic(), cc.bots.Random(), 20)
    with Client(n_workers=1, host="127.0.0.1", dashboard_address=None) as client:
        there = cc.arena(*meeting, seed=1, executor=client.get_executor())
    print(there == cc.arena(*meeting, seed=1))
""",
    "gymnasium": """
import cardcore as cc
env = cc.rl.gymnasium_env(cc.game("hearts"))
_, info = env.reset(seed=1)
tensor, *_ = env.step(info["action_mask"].argmax())
print(tensor in env.observation_space)
""",
    "png": """
import cardcore as cc
from cardcore import pictures
print(pictures.png(cc.game("durak").deal(1).view(0), language="ru")[1:4] == b"PNG")
""",
    "pettingzoo": """
import cardcore as cc
env = cc.rl.pettingzoo_env(cc.game("hearts"))
env.reset(seed=1)
while not env.deal.is_over:
    env.step(env.last()[0]["action_mask"].argmax())
print(all(env.terminations.values()))
""",
}

OPENS_A_TABLE = """
import json
from websockets.sync.client import connect
with connect("ws://{address}/socket", proxy=None) as socket:
    request = dict(type="open", name="Ann", game="durak", options={{}}, bots=[1], level=1)
    socket.send(json.dumps(request))
    print(json.loads(socket.recv(30))["type"])
"""


def test_every_extra_is_tried(wheel):
    about = zipfile.Path(wheel, f"cardcore-{wheel.name.split('-')[1]}.dist-info/")
    assert set(PathDistribution(about).metadata.get_all("Provides-Extra")) == {*USES_EXTRA, "web"}


@pytest.mark.parametrize("extra", USES_EXTRA)
def test_an_extra_works_alone(extra, wheel, tmp_path):
    assert Environment(tmp_path, f"{wheel}[{extra}]").python(USES_EXTRA[extra]) == "True"


def test_the_web_extra_serves_the_table(wheel, tmp_path):
    installed = Environment(tmp_path, f"{wheel}[web]")
    command = [installed.bin / "python", ROOT / "examples" / "web_table", "--port", "0"]
    command += ["--database", tmp_path / "tables.sqlite"]
    with subprocess.Popen(command, env=OUTSIDE, stdout=subprocess.PIPE, text=True) as server:
        try:
            [address] = re.findall(r"127\.0\.0\.1:\d+", server.stdout.readline())
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"http://{address}/") as page:
                assert b"<title>cardcore</title>" in page.read()
            assert installed.python(OPENS_A_TABLE.format(address=address)) == "seated"
        finally:
            server.send_signal(signal.SIGTERM)
