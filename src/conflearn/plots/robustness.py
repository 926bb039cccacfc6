"""Specification curves."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREY, INK, VERMILLION
from conflearn.plots.subject_plots import zero_line

CHOICES = ["inference", "lookahead", "prior", "rate", "window", "metric"]
COLUMNS = 4
OUTCOMES = {
    "significant, as published": (BLUE, "o"),
    "significant, the other way": (VERMILLION, "X"),
    "not significant": (GREY, "d"),
}


def _rows(curves: pd.DataFrame) -> int:
    return -(-curves["label"].nunique() // COLUMNS)


def draw(canvas: SubFigure, curves: pd.DataFrame, tests: Tests) -> None:
    by_test = curves.groupby("label", sort=False)
    levels = [
        (choice, level)
        for choice in CHOICES
        if curves[choice].nunique() > 1
        for level in curves[choice].unique()
    ]
    columns = min(COLUMNS, len(by_test))
    axes = canvas.subplots(
        2 * _rows(curves), columns, height_ratios=[1, max(len(levels), 1) / 9] * _rows(curves), squeeze=False
    )
    for ax in axes.flat:
        ax.set_visible(False)
    for i, (label, own) in enumerate(by_test):
        row, column = divmod(i, columns)
        top, bottom = axes[2 * row : 2 * row + 2, column]
        own, x = own.sort_values("t"), np.arange(len(own))
        _draw_outcomes(top, own)
        top.axhline(own["default_t"].iloc[0], color=INK, linewidth=0.6)
        zero_line(top)
        top.set(visible=True, xticks=[], xlim=(-1, len(own)), ylabel="" if column else "t")
        top.set_title(str(label), size=6.5)
        for y, (choice, level) in enumerate(levels):
            bottom.vlines(x[own[choice] == level], y - 0.35, y + 0.35, color=INK, linewidth=0.6)
        bottom.set(
            visible=True,
            xticks=[],
            xlim=(-1, len(own)),
            ylim=(len(levels), -1),
            xlabel="Specifications, by t",
        )
        bottom.set_yticks(range(len(levels)), ["" if column else level for _, level in levels], size=5.5)
    canvas.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=len(OUTCOMES))


def _draw_outcomes(ax: Axes, curve: pd.DataFrame) -> None:
    for outcome, (colour, marker) in OUTCOMES.items():
        x, label = np.flatnonzero(curve["outcome"] == outcome), outcome.capitalize()
        ax.scatter(x, curve["t"].iloc[x], s=7, color=colour, marker=marker, linewidths=0, label=label)


ROWS = [[Panel("", "robustness", draw, height=lambda curves: 3.3 * _rows(curves) + 0.2)]]
