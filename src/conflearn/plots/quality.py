"""One block, and how estimates follow the stimuli at each lag."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.block_plots import draw_estimates, legend_above
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, INK
from conflearn.plots.subject_plots import zero_line

MEASURES = {
    "update": "Stimulus's weight on the update",
    "level": "Correlation with the observer",
}


def draw_block(canvas: SubFigure, block: pd.DataFrame, tests: Tests) -> None:
    draw_estimates(canvas, block, tests)
    if "reported_change" in block and block["reported_change"].any():
        ax, trials = canvas.axes[0], block["trial"][block["reported_change"] == 1]
        ax.plot(trials, [0.98] * len(trials), "v", color=INK, markersize=3, label="Report")
        legend_above(ax)


def draw_lags(canvas: SubFigure, lags: pd.DataFrame, tests: Tests) -> None:
    ax = canvas.subplots()
    ax.errorbar(lags["lag"], lags["mean"], lags["sem"], fmt="o-", color=BLUE)
    zero_line(ax)
    ax.set(
        xticks=lags["lag"],
        xlabel="Lag (stimuli before the estimate)",
        ylabel=MEASURES[lags["measure"].iloc[0]],
    )


ROWS = [
    [Panel("a", "example_block", draw_block, 0.66, 2.7), Panel("b", "quality_lags", draw_lags, 0.34, 2.7)]
]
