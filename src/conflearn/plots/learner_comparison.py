"""Every learner's evidence in each human dataset."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.group.labels import UNSOUND, responses
from conflearn.plots.panels import Panel, Tests, filled_axes, packed
from conflearn.plots.style import BLUE, GREY, PALE

COLUMNS = 3
FURTHEST = 3  # times the median learner's shortfall; one far behind would flatten all the others


def _rows(table: pd.DataFrame) -> list[list[int]]:
    return packed([1] * table.groupby(["dataset", "response"]).ngroups, COLUMNS)


def draw(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    groups = table.groupby(["dataset", "response"], sort=False)
    for ax, ((_, response), rows) in zip(filled_axes(canvas, _rows(table)), groups, strict=True):
        rows = rows.sort_values("evidence", ascending=False)
        shortfall, places = 0 - rows["evidence"].to_numpy(), np.arange(len(rows))
        errors = np.nan_to_num(
            [rows["evidence_high"] - rows["evidence"], rows["evidence"] - rows["evidence_low"]]
        )
        near = shortfall <= max(FURTHEST * np.median(shortfall), 1)
        ax.errorbar(shortfall[near], places[near], xerr=errors[:, near], fmt="o", color=BLUE, linewidth=0.8)
        for place in places[~near].tolist():
            style = {"transform": ax.get_yaxis_transform(), "ha": "right", "va": "center", "color": BLUE}
            ax.text(0.98, place, f"{shortfall[place]:.0f} →", **style)  # type: ignore[arg-type]
        ax.axvline(0, color=GREY, linewidth=0.5, zorder=0)
        ax.grid(axis="y", color=PALE, linewidth=0.5)
        ax.set_yticks(places, rows["model"].where(rows["converged"].astype(bool), rows["model"] + " *"))
        ax.set(xlabel="Log evidence\nbelow the best", ylim=(len(rows) - 0.5, -0.5), axisbelow=True)
        model, n = rows[["response_model", "n"]].iloc[0]
        title = textwrap.fill(rows["title"].iloc[0], 30)
        doubt = "" if rows["converged"].all() else f"\n* {UNSOUND}"
        ax.set_title(f"{title}\n{responses(response)} ({model}), {n} subjects{doubt}")
        counts = ax.secondary_yaxis("right")
        counts.set_yticks(places, rows["best_in"].astype(str))
        counts.tick_params(length=0, labelcolor=GREY)
        counts.spines[:].set_visible(False)


ROWS = [[Panel("", "learner_comparison", draw, height=lambda table: 3.0 * len(_rows(table)))]]
