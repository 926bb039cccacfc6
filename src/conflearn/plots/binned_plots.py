"""Responses in bins of a predictor."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREY, INK, OBSERVER_CONFIDENCE

ESTIMATES = {
    "probability": "estimate of P(A)",
    "line": "estimate of the mean",
    "circle": "estimate, less the subject's last",
}


def means(ax: Axes, bins: pd.DataFrame, colour: str = BLUE, label: str = "Mean and standard error") -> None:
    ax.errorbar(bins["x"], bins["mean"], bins["sem"], fmt="o", color=colour, label=label, zorder=3)


def means_with_line(ax: Axes, bins: pd.DataFrame) -> None:
    means(ax, bins)
    ax.plot(bins["x"], bins["fit"], color=INK, label="Mean of the subjects' fits")


def estimate_axes(ax: Axes, bins: pd.DataFrame) -> None:
    scale = bins["scale"].iloc[0] if "scale" in bins else "probability"
    ends = (0, 1) if scale == "probability" else ax.get_xlim()
    ax.plot(ends, ends, ":", color=GREY, label="Identity")
    ax.set(
        xlim=ends, ylim=ends, xlabel=f"Observer's {ESTIMATES[scale]}", ylabel=f"Subjects' {ESTIMATES[scale]}"
    )
    ax.legend(loc="upper left")


def confidence_axes(ax: Axes) -> None:
    ax.set(xlabel=OBSERVER_CONFIDENCE, ylabel="Subjects' confidence")
    ax.legend(loc="upper left")


def trend_panel(letter: str, table: str, test: str, xlabel: str, ylabel: str, width: float) -> Panel:
    def draw(canvas: SubFigure, bins: pd.DataFrame, tests: Tests) -> None:
        ax = canvas.subplots()
        means_with_line(ax, bins)
        ax.set(xlabel=xlabel, ylabel=ylabel, title=tests.t(test))
        ax.locator_params(axis="x", nbins=6)

    return Panel(letter, table, draw, width)
