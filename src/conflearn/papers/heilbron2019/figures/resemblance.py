"""Simulated subjects beside people."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import GREY, sample_styles, stacked

COLUMNS = 3


def draw(canvas: SubFigure, measures: pd.DataFrame, tests: Tests) -> None:
    by_measure, styles = measures.groupby("label", sort=False), sample_styles(measures["sample"].unique())
    axes = canvas.subplots(-(-len(by_measure) // COLUMNS), COLUMNS, squeeze=False)
    for ax, (label, rows) in zip(axes.flat, by_measure, strict=False):
        for y, row in enumerate(rows.itertuples()):
            ax.errorbar(row.mean, y, xerr=row.sd, **styles[row.sample])
        ax.axvline(0, color=GREY, linewidth=0.5, zorder=0)
        ax.set_yticks(range(len(rows)), rows["sample"].map(stacked))
        ax.set(title=label, ylim=(len(rows) - 0.5, -0.5))
    for ax in axes[-1]:
        ax.set_xlabel("Mean, and SD\nbetween subjects")
    for ax in axes.flat[len(by_measure) :]:
        ax.remove()


ROWS = [[Panel("", "resemblance", draw, height=4.6)]]
