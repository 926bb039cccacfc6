"""A design's own power, by sample size."""

import textwrap
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests, filled_axes
from conflearn.plots.power_plots import ACCOUNTS
from conflearn.plots.style import BLUE, PALE

COLUMNS, MOST = 3, 18


def _powers(rates: pd.DataFrame) -> pd.DataFrame:
    """A contrast with no planted difference has no power to draw."""
    return rates[rates["planted"].astype(bool)] if "planted" in rates else rates


def _rows(rates: pd.DataFrame) -> list[list[int]]:
    """As evenly filled as they can be."""
    count = min(max(_powers(rates)["label"].nunique(), 1), MOST)
    return [[1] * len(row) for row in np.array_split(range(count), -(-count // COLUMNS))]


def draw(canvas: SubFigure, rates: pd.DataFrame, tests: Tests) -> None:
    rates = _powers(rates)
    if rates.empty:
        canvas.text(0.5, 0.5, "This design allows no test whose power can be simulated.", ha="center")
        return
    if rates["noise"].nunique() > 1:  # each level of noise gets curves of its own
        rates = rates.assign(account=rates["account"] + rates["noise"].map(", noise × {:g}".format))
    handles, markers = {}, dict(zip(rates["account"].unique(), cycle("os^vDx"), strict=False))
    for ax, (label, rows) in zip(
        filled_axes(canvas, _rows(rates)), rates.groupby("label", sort=False), strict=False
    ):
        for account, curve in rows.groupby("account", sort=False):
            colour = ACCOUNTS.get(str(account).partition(",")[0], BLUE)
            (handles[account],) = ax.plot(
                curve["subjects"], curve["rate"], marker=markers[account], markersize=2.8, color=colour
            )
            ax.fill_between(
                curve["subjects"],
                curve["rate_low"],
                curve["rate_high"],
                color=colour,
                alpha=0.15,
                linewidth=0,
            )
        ax.axhline(0.8, color=PALE, linewidth=0.8, zorder=0)
        ax.set(title=textwrap.fill(str(label), 36), ylim=(-0.04, 1.04), xlabel="Subjects in all")
        if (cell := ax.get_subplotspec()) and cell.is_first_col():
            ax.set_ylabel("Share significant")
    canvas.legend(handles.values(), handles, loc="outside lower center", ncols=len(handles))


ROWS = [[Panel("", "power", draw, height=lambda rates: 0.3 + 2 * len(_rows(rates)))]]
