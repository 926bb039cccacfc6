"""The observer's informedness at each threshold on the change map."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREEN, ORANGE

READINGS = {
    "": ("As configured", BLUE, "o-"),
    ".unmerged": ("Fragments not merged", ORANGE, "s--"),
    ".coverage": ("False alarms by coverage", GREEN, "^:"),
}


def draw(canvas: SubFigure, curves: pd.DataFrame, tests: Tests) -> None:
    ax = canvas.subplots()
    for reading, (label, colour, line) in READINGS.items():
        best = tests.value(f"detection.best_threshold{reading}")
        ax.plot(
            curves["threshold"],
            curves[f"informedness{reading}"],
            line,
            color=colour,
            markersize=2.5,
            label=f"{label}: best at {best:g}",
        )
    ax.set(xlim=(0, 1), xlabel="Threshold on the change probability", ylabel="Hit rate less false-alarm rate")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0)


ROWS = [[Panel("", "threshold_search", draw, 0.5, 3)]]
