"""A group fit at a glance: the learners' evidence, the subjects' parameters, and the effects on them."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator

from conflearn.plots.group.labels import UNSOUND, fit_title, parameter_label, responses
from conflearn.plots.panels import Panel, Tests, filled_axes, packed
from conflearn.plots.style import BLUE, GREY, INK, LEVEL_COLOURS, VERMILLION
from conflearn.plots.subject_plots import plain_log_axis
from conflearn.wording import capitalised, contrast_in_words

COLUMNS = 4
EFFECT = ["response", "factor", "level", "reference"]


def draw_comparison(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    groups = table.groupby("response", sort=False)
    for ax, (response, rows) in zip(canvas.subplots(1, len(groups), squeeze=False)[0], groups, strict=True):
        rows = rows.sort_values("gain")
        ax.errorbar(rows["gain"], range(len(rows)), xerr=2 * rows["gain_error"], fmt="o", color=BLUE, ms=3.5)
        ax.axvline(0, color=GREY, linewidth=0.5, zorder=0)
        labels = [
            f"{row['model']} ({row['best_in']})" + ("" if row["converged"] else f"\n{UNSOUND}")
            for row in rows.to_dict("records")
        ]
        ax.set_yticks(range(len(rows)), labels)
        ax.xaxis.set_major_locator(MaxNLocator(4))
        ax.set(
            ylim=(-0.5, len(rows) - 0.5), xlabel="Log evidence over constant", title=responses(str(response))
        )


def _subject_rows(table: pd.DataFrame) -> list[list[int]]:
    return packed([1] * table.groupby(["response", "parameter"]).ngroups, COLUMNS)


def draw_subjects(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    groups = table.assign(cell=table["cell"].fillna("")).groupby(["response", "parameter"], sort=False)
    for ax, ((response, name), rows) in zip(filled_axes(canvas, _subject_rows(table)), groups, strict=True):
        rank = rows.groupby("subject")["value"].mean().rank(method="first")
        cells = rows.groupby("cell", sort=False)
        for index, (cell, of_cell) in enumerate(cells):
            x, colour = of_cell["subject"].map(rank) + 0.6 * index / len(cells), LEVEL_COLOURS[index % 6]
            ax.vlines(x, of_cell["low"], of_cell["high"], color=colour, alpha=0.4, linewidth=0.7)
            ax.plot(x, of_cell["value"], "o", color=colour, markersize=2, label=f" {cell}")
        if rows["log"].any():
            plain_log_axis(ax, "y")
        ax.set(xticks=[], xlabel="Subjects, in order", title=fit_title(rows))
        ax.set_ylabel(parameter_label(str(name), str(response)))
    if table["cell"].nunique() > 1:
        canvas.axes[-1].legend(loc="center left", bbox_to_anchor=(1, 0.5), handletextpad=0, markerscale=2)


def _effect_rows(table: pd.DataFrame) -> list[list[int]]:
    return packed([1] * table.groupby(EFFECT, dropna=False).ngroups, 3)


def draw_effects(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    groups = table.groupby(EFFECT, sort=False, dropna=False)
    for ax, (keys, rows) in zip(filled_axes(canvas, _effect_rows(table)), groups, strict=True):
        (response, factor, level, reference), y = keys, -np.arange(len(rows))
        colours = np.where((rows["low"] > 0) | (rows["high"] < 0), VERMILLION, INK)
        ax.hlines(y, rows["low"], rows["high"], color=colours, linewidth=0.9)
        ax.scatter(rows["value"], y, s=8, color=colours, gid="clear" * (VERMILLION in colours))
        ax.axvline(0, color=GREY, linewidth=0.5, zorder=0)
        ax.set_yticks(y, [parameter_label(name, str(response)) for name in rows["parameter"]])
        ax.xaxis.set_major_locator(MaxNLocator(4))
        compared = contrast_in_words(
            str(factor), *(each if pd.notna(each) else None for each in (level, reference))
        )
        ax.set(xlabel=textwrap.fill(capitalised(compared), 30), title=fit_title(rows))


ROWS = [
    [
        Panel(
            "a", "group_comparison", draw_comparison, height=lambda table: 1 + 0.2 * table["model"].nunique()
        )
    ],
    [Panel("b", "group_subjects", draw_subjects, height=lambda table: 0.2 + 1.7 * len(_subject_rows(table)))],
    [Panel("c", "group_effects", draw_effects, height=lambda table: 0.2 + 2.1 * len(_effect_rows(table)))],
]
