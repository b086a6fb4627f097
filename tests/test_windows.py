"""The command line's ways on Windows, with that system's answers stood in for."""

import ctypes
from types import SimpleNamespace

import pytest

from cardcore._cli import flags, host


@pytest.fixture
def _on_windows(monkeypatch):
    monkeypatch.setattr(host, "sys", SimpleNamespace(platform="win32"))
    russian = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x419))
    monkeypatch.setattr(ctypes, "windll", russian, raising=False)
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.usefixtures("_on_windows")
def test_the_language_is_the_systems_unless_the_shell_names_one(monkeypatch):
    assert flags.default_language() == "ru"
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    assert flags.default_language() == "en"


@pytest.mark.usefixtures("_on_windows")
def test_a_path_is_quoted_only_where_it_must_be():
    paths = [r"C:\Игры\durak.json", r"C:\My Games\it's.json", "a&b.json"]
    assert host.as_typed(paths) == f'{paths[0]} "{paths[1]}" "{paths[2]}"'
