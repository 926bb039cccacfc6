"""A design's own power, by sample size."""

import textwrap

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.power_plots import ACCOUNTS
from conflearn.plots.style import BLUE, PALE

COLUMNS, MOST = 3, 18


def _rows(rates: pd.DataFrame) -> int:
    return -(-min(rates["label"].nunique(), MOST) // COLUMNS)


def draw(canvas: SubFigure, rates: pd.DataFrame, tests: Tests) -> None:
    by_test, handles = list(rates.groupby("label", sort=False))[:MOST], {}
    axes = canvas.subplots(_rows(rates), min(len(by_test), COLUMNS), sharey=True, squeeze=False)
    markers = dict(zip(rates["account"].unique(), "os^vDx", strict=False))
    for ax, (label, rows) in zip(axes.flat, by_test, strict=False):
        for account, own in rows.groupby("account", sort=False):
            style = {"marker": markers[account], "markersize": 2.8, "color": ACCOUNTS.get(str(account), BLUE)}
            (handles[account],) = ax.plot(own["subjects"], own["rate"], **style)
        ax.axhline(0.8, color=PALE, linewidth=0.8, zorder=0)
        ax.set(title=textwrap.fill(str(label), 36), ylim=(-0.04, 1.04), xlabel="Subjects in all")
    for ax in axes[:, 0]:
        ax.set_ylabel("Share significant")
    for ax in axes.flat[len(by_test) :]:
        ax.remove()
    canvas.legend(handles.values(), handles, loc="outside lower center", ncols=len(handles))


ROWS = [[Panel("", "power", draw, height=lambda rates: 0.3 + 1.8 * _rows(rates))]]
