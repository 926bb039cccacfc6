"""Every learner's held-out error in each human dataset."""

import numpy as np
import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests, filled_axes, packed
from conflearn.plots.style import BLUE, GREY, PALE

COLUMNS, FURTHEST = 3, 50  # percent; one wild held-out prediction would flatten all the others


def _rows(table: pd.DataFrame) -> list[list[int]]:
    return packed([1] * table.groupby(["dataset", "response"]).ngroups, COLUMNS)


def draw(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    groups = table.groupby(["dataset", "response"], sort=False)
    for ax, ((dataset, response), own) in zip(filled_axes(canvas, _rows(table)), groups, strict=True):
        own, rows = own.sort_values("excess"), range(len(own))
        errors = (
            100 * pd.concat([own["excess"] - own["low"], own["high"] - own["excess"]], axis=1).fillna(0).T
        )
        percent = 100 * own["excess"].to_numpy()
        near = percent <= FURTHEST
        ax.errorbar(
            percent[near], np.flatnonzero(near), xerr=errors.loc[:, near], fmt="o", color=BLUE, linewidth=0.8
        )
        for row in np.flatnonzero(~near).tolist():
            ax.text(
                0.98,
                row,
                f"{percent[row]:.0f} →",
                transform=ax.get_yaxis_transform(),
                ha="right",
                va="center",
                color=BLUE,
            )
        ax.axvline(0, color=GREY, linewidth=0.5, zorder=0)
        ax.grid(axis="y", color=PALE, linewidth=0.5)
        ax.set_yticks(rows, own["model"])
        ax.set(xlabel="Error above the best (%)", ylim=(len(own) - 0.5, -0.5), axisbelow=True)
        ax.set_title(f"{dataset}\n{response.capitalize()}, {own['n'].iloc[0]} subjects")
        counts = ax.secondary_yaxis("right")
        counts.set_yticks(rows, own["best_in"].astype(str))
        counts.tick_params(length=0, labelcolor=GREY)
        counts.spines[:].set_visible(False)


ROWS = [[Panel("", "learner_comparison", draw, height=lambda table: 2.7 * len(_rows(table)))]]
