"""The task, and responses against the observer's."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.binned_plots import confidence_axes, estimate_axes, means, means_with_line
from conflearn.plots.block_plots import draw_process
from conflearn.plots.panels import Panel, Tests


def _slope(tests: Tests, response: str) -> str:
    return f"Slope {tests.value(f'{response}.slope'):.2f}; {tests.t(f'{response}.slope')}"


def draw_estimates(canvas: SubFigure, bins: pd.DataFrame, tests: Tests) -> None:
    ax = canvas.subplots()
    means(ax, bins)
    estimate_axes(ax, bins)
    ax.set_title(_slope(tests, "estimate"))


def draw_confidence(canvas: SubFigure, bins: pd.DataFrame, tests: Tests) -> None:
    ax = canvas.subplots()
    means_with_line(ax, bins)
    confidence_axes(ax)
    ax.set_title(_slope(tests, "confidence"))


ROWS = [
    [Panel("a", "example_task", draw_process, height=2.3)],
    [
        Panel("b", "estimate_bins", draw_estimates, 0.5, 3),
        Panel("c", "confidence_bins", draw_confidence, 0.5, 3),
    ],
]
