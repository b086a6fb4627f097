"""The latest headline figures, which the benchmarks note and `chart.py` draws."""

import json
from pathlib import Path

NOTED = Path(__file__).parent / "figures.json"


def read():
    return json.loads(NOTED.read_text(encoding="utf-8")) if NOTED.exists() else {}


def note(title, unit, value, interval, target):
    figure = [float(f"{number:.4g}") for number in (value, *interval)]
    entry = {"unit": unit, "value": figure[0], "interval": figure[1:], "target": target}
    NOTED.write_text(json.dumps(read() | {title: entry}, indent=1) + "\n", encoding="utf-8")
