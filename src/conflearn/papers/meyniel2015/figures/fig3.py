"""The observer's change probability at hits, misses, false alarms and correct rejections."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, VERMILLION

PAIRS = {
    "hit_minus_miss": ("A change occurred", "hit", "miss"),
    "false_alarm_minus_rejection": ("No change occurred", "false_alarm", "correct_rejection"),
}


def draw(canvas: SubFigure, curves: pd.DataFrame, tests: Tests) -> None:
    axes = canvas.subplots(1, 2, sharey=True)
    for ax, (test, (title, *categories)) in zip(axes, PAIRS.items(), strict=True):
        for category, colour, line in zip(categories, (VERMILLION, BLUE), ("-", "--"), strict=True):
            own = curves[curves["category"] == category]
            ax.plot(
                own["lag"], own["mean"], line, color=colour, label=category.replace("_", " ").capitalize()
            )
            ax.fill_between(
                own["lag"],
                own["mean"] - own["sem"],
                own["mean"] + own["sem"],
                color=colour,
                alpha=0.2,
                linewidth=0,
            )
        ax.set(
            xlabel="Position relative to the sorted trial",
            title=f"{title}; at 0, {tests.t(f'reports.{test}')}",
            xticks=range(-15, 1, 5),
        )
        ax.legend(loc="upper left")
    axes[0].set(ylabel="Observer's change probability", ylim=(0, None))


ROWS = [[Panel("", "report_evidence", draw, height=2.8)]]
