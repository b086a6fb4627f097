"""The latest figures. Each benchmark notes its rows here, and the pages take their tables from it.

`python benches/figures.py` writes them into the pages.
"""

import json
import platform
import re
from pathlib import Path

from cardcore._contests.intervals import t_quantile

# Strength is measured on the deals from this seed on. Nothing was tuned on them.
SEED = 20_000

ROOT = Path(__file__).parents[1]
NOTED = ROOT / "benches" / "figures.json"
PAGES = [ROOT / "README.md", ROOT / "docs" / "performance.md"]

# A comment names the table below it. With "some", the table keeps only the rows that it has.
TABLE = re.compile(
    r"(?P<head><!-- (?P<some>some )?figures: (?P<name>.+) -->\n\|.*\n\|.*\n)"
    r"(?P<rows>(\|.*\n)*)(\nMeasured on .*\n)?"
)


def read():
    return json.loads(NOTED.read_text(encoding="utf-8"))


def processor():
    info = Path("/proc/cpuinfo")
    found = info.exists() and re.search(r"model name\s*: (.+)", info.read_text())
    return found[1] if found else platform.processor()


def note(table, title, *cells, chart=None):
    """Prints a row and keeps it. `chart` is a unit, a value and the ends of its interval."""
    print(f"{title}: {'; '.join(map(str, cells))}", flush=True)
    row = {"cells": list(map(str, cells)), "processor": processor()}
    if chart:
        unit, *numbers = chart
        row["chart"] = [unit, *(float(f"{number:.4g}") for number in numbers)]
    noted = read()
    noted.setdefault(table, {})[title] = row
    NOTED.write_text(json.dumps(noted, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def rounded(number):
    """To three figures."""
    short = float(f"{number:.3g}")
    return f"{short:,.0f}" if short >= 100 else f"{short:g}"


def with_interval(value, interval):
    return f"{rounded(value)} ({rounded(interval[0])} to {rounded(interval[1])})"


def with_margin(mean, margin):
    places = 3 if margin < 0.05 and abs(mean) < 0.1 else 2
    return f"{mean:+.{places}f} ± {margin:.{places}f}"


def payoff(result):
    """That of an `ArenaResult`."""
    return with_margin(result.mean, result.interval[1] - result.mean)


def mean_and_interval(samples):
    """The mean, and its 95% interval by Student's t."""
    mean = samples.mean()
    margin = t_quantile(len(samples) - 1) * samples.std(ddof=1) / len(samples) ** 0.5
    return mean, (mean - margin, mean + margin)


def published(page):
    """The text of a page, with the latest figures in its tables."""
    noted = read()

    def filled(table):
        rows = noted[table["name"]]
        titles = re.findall(r"^\| (.+?) \|", table["rows"], re.M) if table["some"] else rows
        lines = [f"| {' | '.join([title, *rows[title]['cells']])} |\n" for title in titles]
        processors = " and ".join(sorted({row["processor"] for row in rows.values()}))
        where = "" if table["some"] else f"\nMeasured on {processors}.\n"
        return table["head"] + "".join(lines) + where

    return TABLE.sub(filled, page)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(published(path.read_text(encoding="utf-8")), encoding="utf-8")
