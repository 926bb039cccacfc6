"""Each learner's streak effect, and how often its subjects pass each test."""

import textwrap

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from conflearn.plots.block_plots import legend_above
from conflearn.plots.heat_plots import annotated
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREY, PALE, VERMILLION


def _embolden_coupled(ax: Axes, table: pd.DataFrame) -> None:
    coupled = set(table["learner"][table["coupled"] == 1])
    for label in ax.get_yticklabels():
        label.set_fontweight("bold" if label.get_text() in coupled else "normal")


def _order(table: pd.DataFrame) -> list[str]:
    """By the streak effect in the first task that has one."""
    free = table.dropna(subset="log_precision")
    return list(free[free["study"] == free["study"].iloc[0]].sort_values("effect")["learner"][::-1])


def draw_effects(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    ax, order = canvas.subplots(), _order(table)
    tasks = table.dropna(subset="log_precision").groupby("study", sort=False)
    for (study, own), shift, colour, marker in zip(
        tasks, (-0.15, 0.15), (VERMILLION, BLUE), "os", strict=False
    ):
        own = own.set_index("learner").loc[order]
        errors = [own["effect"] - own["low"], own["high"] - own["effect"]]
        rows = [row + shift for row in range(len(own))]
        ax.errorbar(own["effect"], rows, xerr=errors, fmt=marker, color=colour, label=study, linewidth=0.8)
    ax.axvline(0, color=GREY, linewidth=0.5, zorder=0)
    ax.grid(axis="y", color=PALE, linewidth=0.5)
    ax.set_yticks(range(len(order)), order)
    ax.set(
        xlabel="Streak effect, in SDs of the learner's confidence",
        ylim=(len(order) - 0.5, -0.5),
        axisbelow=True,
    )
    legend_above(ax)
    _embolden_coupled(ax, table)


def draw_rates(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    studies = table.groupby("study", sort=False)
    axes = canvas.subplots(
        1, len(studies), sharey=True, width_ratios=studies["label"].nunique(), squeeze=False
    )
    for ax, (study, own) in zip(axes[0], studies, strict=True):
        rates = own.pivot_table("rate", "learner", "label", sort=False).reindex(_order(table))
        annotated(ax, 100 * rates.rename(columns=lambda label: textwrap.fill(label, 20)), (0, 100), digits=0)
        ax.tick_params(axis="x", labelrotation=90, labelsize=6.5)
        ax.set_title(f"{study}\n{own['subjects'].iloc[0]} subjects")
    _embolden_coupled(axes[0, 0], table)


ROWS = [
    [Panel("a", "learner_tests", draw_effects, height=2.6)],
    [Panel("b", "learner_tests", draw_rates, height=3.7)],
]
