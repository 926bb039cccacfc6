"""Estimates and confidence against the observer's."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.binned_plots import confidence_axes, estimate_axes, means_with_line
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE


def draw_estimates(canvas: SubFigure, bins: pd.DataFrame, tests: Tests) -> None:
    ax = canvas.subplots()
    spread = [bins["median"] - bins["lower_quartile"], bins["upper_quartile"] - bins["median"]]
    ax.errorbar(bins["x"], bins["median"], spread, fmt="o", color=BLUE, label="Median and quartiles")
    estimate_axes(ax, bins)
    ax.set_title(f"Mean r = {tests.value('estimate.correlation'):.2f}; weight: {tests.t('estimate.weight')}")


def draw_confidence(canvas: SubFigure, bins: pd.DataFrame, tests: Tests) -> None:
    ax = canvas.subplots()
    means_with_line(ax, bins)
    confidence_axes(ax)
    ax.set_title(
        f"Mean r = {tests.value('confidence.correlation'):.2f}; weight: {tests.t('confidence.weight')}"
    )


ROWS = [
    [
        Panel("a", "estimate_bins", draw_estimates, 0.5, 3.4),
        Panel("b", "confidence_bins", draw_confidence, 0.5, 3.4),
    ]
]
