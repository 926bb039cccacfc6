"""One dot a subject, with the group's quartiles."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREY, INK, VERMILLION, stacked

KINDS = {"suspicious": ("Suspicious", VERMILLION, "o"), "non_suspicious": ("Non-suspicious", BLUE, "s")}


def strip(
    ax: Axes, x: float, values: pd.Series, colour: str, marker: str = "o", label: str | None = None
) -> None:
    offsets = np.linspace(-0.09, 0.09, len(values) + 2)[1:-1]
    ax.plot(
        x + offsets, values, marker, color=colour, alpha=0.55, markersize=2.6, markeredgewidth=0, label=label
    )
    low, middle, high = values.quantile([0.25, 0.5, 0.75])
    ax.errorbar(
        x,
        middle,
        [[middle - low], [high - middle]],
        fmt="_",
        color=INK,
        markersize=9,
        capsize=2,
        linewidth=0.9,
        zorder=3,
        gid="quartiles",
    )


def zero_line(ax: Axes) -> None:
    ax.axhline(0, color=GREY, linewidth=0.5, zorder=0)


def plain_log_axis(ax: Axes, which: str) -> None:
    """A logarithmic x or y axis, labelled with plain numbers however short it is."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    low, high = axis.get_view_interval()
    if high < 4 * low:
        axis.set_major_locator(MaxNLocator(3))
    elif high < 40 * low:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(NullLocator())


def streak_strips(ax: Axes, table: pd.DataFrame, notes: dict[str, str], ylabel: str) -> None:
    """Both kinds of streak for each `who`, with a note under its name."""
    for x, who in enumerate(notes):
        for shift, (kind, (label, colour, marker)) in zip((-0.2, 0.2), KINDS.items(), strict=True):
            strip(ax, x + shift, table.loc[table["who"] == who, kind], colour, marker, None if x else label)
    zero_line(ax)
    labels = table.groupby("who")["label"].first()
    ax.set_xticks(
        range(len(notes)), [f"{stacked(labels.get(who, who))}\n{note}" for who, note in notes.items()]
    )
    ax.set(xlim=(-0.5, len(notes) - 0.5), ylabel=ylabel)
    ax.legend(
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=2,
        markerscale=1.6,
        columnspacing=0.8,
        handletextpad=0,
        borderaxespad=0,
    )


def streak_panel(
    letter: str, table: str, ylabel: str, width: float = 0.5, xlabel: str = "", prefix: str = ""
) -> Panel:
    def draw(canvas: SubFigure, rows: pd.DataFrame, tests: Tests) -> None:
        groups = rows[["who", "quantity"]].drop_duplicates().to_numpy()
        ax = canvas.subplots()
        streak_strips(
            ax,
            rows,
            {who: tests.p(f"{prefix}streak.{who}.{quantity}.difference") for who, quantity in groups},
            ylabel,
        )
        ax.set_xlabel(xlabel)

    return Panel(letter, table, draw, width, 2.6)
