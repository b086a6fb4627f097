"""Draws the figures that `make bench` and `make strength` noted. `python benches/chart.py`."""

import matplotlib.pyplot as plt

import figures

CHART = figures.ROOT / "docs" / "performance.png"
# Each unit's title, and the value at which the two sides are level.
PANELS = {
    "times": ("Speed, as a multiple of the peer's", 1),
    "lead": ("Lead, in points a seat or IMPs a board", 0),
}


def draw(axes, unit, rows):
    heading, level = PANELS[unit]
    for place, (value, low, high) in enumerate(rows.values()):
        axes.errorbar(value, place, xerr=[[value - low], [high - value]], fmt="o", color="tab:blue")
        text = figures.rounded(value)
        axes.annotate(text, (high, place), xytext=(8, 0), textcoords="offset points", va="center")
    axes.axvline(level, color="grey", linewidth=1)
    axes.set_yticks(range(len(rows)), rows)
    axes.set(ylim=(len(rows) - 0.5, -0.5), xscale="log" if unit == "times" else "linear")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_title(heading, loc="left")
    axes.margins(x=0.15)
    axes.spines[["top", "right"]].set_visible(False)


if __name__ == "__main__":
    panels = {unit: {} for unit in PANELS}
    for table in figures.read().values():
        for title, row in table.items():
            if "chart" in row:
                unit, *numbers = row["chart"]
                panels[unit][title.replace("`", "")] = numbers
    heights = [len(rows) + 0.5 for rows in panels.values()]
    figure, stack = plt.subplots(2, figsize=(8, 4.5), height_ratios=heights, layout="constrained")
    for axes, (unit, rows) in zip(stack, panels.items(), strict=True):
        draw(axes, unit, rows)
    figure.savefig(CHART, dpi=100)
