"""ARM under emulation, and other systems and Pythons. `make test-platforms` runs this file.

It needs rustup, and Debian's qemu-user, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and
mmdebstrap. `$CARDCORE_OLDEST` and `$CARDCORE_NEWEST` name the two interpreters.
"""

import os
import subprocess
import sys
from importlib.metadata import requires

import pytest

from in_clean_environments import OUTSIDE, ROOT, built, run

ARM = "aarch64-unknown-linux-gnu"
FOR_ARM = {
    "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc",
    "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER": "qemu-aarch64 -L /usr/aarch64-linux-gnu",
}
PYTEST = ("-m", "pytest", "--quiet", "-p", "no:cacheprovider")
WHAT_LASTS = ["tests/test_seeds.py", "tests/test_format_1.py"]


@pytest.fixture
def arm(monkeypatch):
    run("rustup", "target", "add", ARM, cwd=ROOT)
    for name, value in FOR_ARM.items():
        monkeypatch.setitem(OUTSIDE, name, value)


@pytest.mark.parametrize("target", ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"])
def test_the_rust_passes_clippy_for(target, monkeypatch):
    run("rustup", "target", "add", target, cwd=ROOT)
    monkeypatch.setitem(OUTSIDE, "PYO3_NO_PYTHON", "1")
    checked = ("--workspace", "--all-targets", "--target", target)
    run("cargo", "clippy", *checked, "--", "--deny", "warnings", cwd=ROOT)


def test_the_rust_tests_pass_on_arm(arm):
    run("make", "test-rust", f"CARGO_BUILD_TARGET={ARM}", cwd=ROOT)


def test_seeds_saves_and_networks_are_the_same_on_arm(arm, tmp_path):
    wheel = built(tmp_path / "wheel", "build", "--profile", "checked", "--target", ARM)
    root = tmp_path / "debian"
    wanted = ("--variant=extract", "--arch=arm64", "--include=python3,libstdc++6")
    run("mmdebstrap", *wanted, "bookworm", root, cwd=ROOT)
    tags = [f"--platform=manylinux_2_{minor}_aarch64" for minor in range(17, 40)]
    pip = (sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--python-version=3.11")
    run(*pip, *tags, "--target", root / "packages", wheel, "pytest", "safetensors", cwd=ROOT)
    python = ("env", f"PYTHONPATH={root / 'packages'}", "qemu-aarch64", "-L", root)
    python += (root / "usr/bin/python3.11",)
    assert run(*python, "-c", "import os; print(os.uname().machine)", cwd=ROOT) == "aarch64\n"
    # An emulated process cannot start another.
    chosen = (*WHAT_LASTS, "tests/test_networks.py", "-k", "not two_processes")
    print(run(*python, *PYTEST, *chosen, cwd=ROOT))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return built(tmp_path_factory.mktemp("wheel"), "build", "--profile", "checked")


# These need none of the peers, which have no wheels for some Pythons.
AREAS = "bots cards cli disk durak hearts matches networks patience saving vector_env"


@pytest.mark.parametrize("which", ["OLDEST", "NEWEST"])
def test_another_python(which, wheel, tmp_path):
    """The oldest gets the least version of each dependency that cardcore allows."""
    if not (given := os.environ.get(f"CARDCORE_{which}")):
        pytest.skip(f"set CARDCORE_{which} to an interpreter")
    subprocess.run([given, "-m", "venv", tmp_path], check=True)
    python = tmp_path / "bin" / "python"
    least = [need.replace(">=", "==") for need in requires("cardcore") if "extra" not in need]
    tools = ["hypothesis", "pytest", "safetensors", *(least if which == "OLDEST" else [])]
    run(python, "-m", "pip", "install", "--no-compile", wheel, *tools, cwd=ROOT)
    files = [f"tests/test_{area}.py" for area in AREAS.split()]
    print(run(python, *PYTEST, *WHAT_LASTS, *files, cwd=ROOT))
