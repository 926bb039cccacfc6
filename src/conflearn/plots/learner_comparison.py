"""Every learner's held-out error in each human dataset."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREY, PALE

COLUMNS = 3


def _rows(table: pd.DataFrame) -> int:
    return -(-table.groupby(["dataset", "response"]).ngroups // COLUMNS)


def draw(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    groups = table.groupby(["dataset", "response"], sort=False)
    axes = canvas.subplots(_rows(table), min(len(groups), COLUMNS), squeeze=False)
    for ax, ((dataset, response), own) in zip(axes.flat, groups, strict=False):
        own, rows = own.sort_values("excess"), range(len(own))
        errors = (
            100 * pd.concat([own["excess"] - own["low"], own["high"] - own["excess"]], axis=1).fillna(0).T
        )
        ax.errorbar(100 * own["excess"], rows, xerr=errors, fmt="o", color=BLUE, linewidth=0.8)
        ax.axvline(0, color=GREY, linewidth=0.5, zorder=0)
        ax.grid(axis="y", color=PALE, linewidth=0.5)
        ax.set_yticks(rows, own["model"])
        ax.set(xlabel="Error above the best (%)", ylim=(len(own) - 0.5, -0.5), axisbelow=True)
        ax.set_title(f"{dataset}\n{response.capitalize()}, {own['n'].iloc[0]} subjects")
        counts = ax.secondary_yaxis("right")
        counts.set_yticks(rows, own["best_in"].astype(str))
        counts.tick_params(length=0, labelcolor=GREY)
        counts.spines[:].set_visible(False)
    for ax in axes.flat[len(groups) :]:
        ax.remove()


ROWS = [[Panel("", "learner_comparison", draw, height=lambda table: 2.7 * _rows(table))]]
