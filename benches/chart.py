"""Draws the figures that `make bench` and `make strength` noted. `python benches/chart.py`."""

from pathlib import Path

import matplotlib.pyplot as plt

import figures

CHART = Path(__file__).parents[1] / "docs" / "performance.png"
PANELS = {
    "times": "Speed, as a multiple of the peer's",
    "wins": "Share of games won",
    "points": "Points a deal saved",
}


def draw(axes, unit, rows):
    places = range(len(rows))
    for place, (_, row) in enumerate(rows):
        axes.plot(row["interval"], [place] * 2, color="tab:blue")
        text = {"times": "{:.3g}", "wins": "{:.1%}", "points": "{:.2f}"}[unit].format(row["value"])
        at = (max(row["interval"][1], row["target"]), place)
        axes.annotate(text, at, xytext=(8, 0), textcoords="offset points", va="center")
    axes.plot([row["value"] for _, row in rows], places, "o", label="cardcore, with 95% interval")
    axes.plot([row["target"] for _, row in rows], places, "k|", markersize=12, label="target")
    axes.set_yticks(places, [title for title, _ in rows])
    axes.set(ylim=(len(rows) - 0.5, -0.5), xscale="log" if unit == "times" else "linear")
    axes.set_title(PANELS[unit], loc="left")
    axes.margins(x=0.15)
    axes.spines[["top", "right"]].set_visible(False)


if __name__ == "__main__":
    noted = figures.read().items()
    panels = {unit: [each for each in noted if each[1]["unit"] == unit] for unit in PANELS}
    heights = [len(rows) + 0.5 for rows in panels.values()]
    figure, stack = plt.subplots(3, figsize=(8, 6.5), height_ratios=heights, layout="constrained")
    for axes, (unit, rows) in zip(stack, panels.items(), strict=True):
        draw(axes, unit, rows)
    figure.legend(*stack[0].get_legend_handles_labels(), loc="outside lower right", ncols=2)
    figure.savefig(CHART, dpi=100)
