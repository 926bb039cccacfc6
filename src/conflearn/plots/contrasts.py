"""Each subject's main measures, by group, condition and covariate."""

import re
import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests, p_text
from conflearn.plots.style import BLUE, INK, LEVEL_COLOURS
from conflearn.plots.subject_plots import strip
from conflearn.wording import capitalised

COLOURS = LEVEL_COLOURS * 2


def _label(measure: str) -> str:
    """The same words as in the table of contrasts."""
    return textwrap.fill(capitalised(measure.removeprefix("the ")), 34)


def _in_order(labels: pd.Series) -> list[str]:
    return sorted(labels.unique(), key=lambda text: re.sub(r"\d+", lambda n: n[0].zfill(20), text.casefold()))


def _levels(ax: Axes, points: pd.DataFrame) -> None:
    levels = _in_order(points["level"])
    groups = _in_order(points["group"]) if "group" in points else [None]
    for index, (group, colour) in enumerate(zip(groups, COLOURS, strict=False)):
        own = points[points["group"] == group] if group else points
        wide = own.pivot(index="subject", columns="level", values="value").reindex(columns=levels)
        xs = np.arange(len(levels)) + 0.6 * ((index + 0.5) / len(groups) - 0.5)
        if points["paired"].iloc[0]:
            ax.plot(xs, wide.T, color=colour, alpha=0.2, linewidth=0.5, gid="paired")
        for x, level in zip(xs, levels, strict=True):
            strip(
                ax, x, wide[level].dropna(), colour, "os^v"[index % 4], group if level == levels[0] else None
            )
    is_crowded = sum(map(len, levels)) > 22
    ax.set_xticks(
        range(len(levels)),
        [textwrap.fill(each, 16) for each in levels],
        rotation=45 * is_crowded,
    )
    ax.set_xlim(-0.5, len(levels) - 0.5)


def _covariate(ax: Axes, points: pd.DataFrame) -> None:
    """With one line for each condition, if the covariate is crossed with one."""
    levels = _in_order(points["level"]) if "level" in points else [None]
    for level, colour in zip(levels, COLOURS if levels[0] else [BLUE], strict=False):
        own = points[points["level"] == level] if level else points
        x, y = own["covariate"], own["value"]
        ax.plot(x, y, "o", color=colour, alpha=0.55, markersize=2.6, markeredgewidth=0, label=level)
        if x.nunique() > 1:
            ends = np.array([x.min(), x.max()])
            ax.plot(
                ends,
                y.mean() + x.cov(y) / x.var() * (ends - x.mean()),
                color=colour if level else INK,
                gid="slope",
            )


def draw(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    factors, measures = list(table["factor"].unique()), list(table["test"].unique())
    axes = canvas.subplots(len(factors), len(measures), squeeze=False)
    for (factor, test), points in table.groupby(["factor", "test"], sort=False):
        ax, points = axes[factors.index(factor), measures.index(test)], points.dropna(axis=1, how="all")
        (_covariate if "covariate" in points else _levels)(ax, points)
        p = p_text(points["p_adjusted"].iloc[0] if "p_adjusted" in points else np.nan)
        title = (
            f"{'Least adjusted' if points['pairs'].iloc[0] > 1 else 'Adjusted'} {p}"
            if p[0] == "p"
            else "Not tested"
        )
        note = points["note"].iloc[0] if "note" in points else ""
        doubt = "\nNot recoverable" if "recover" in note else ""
        ax.set(xlabel=str(factor).split(":")[0 if "covariate" in points else -1], title=title + doubt)
        ax.set_ylabel(_label(points["measure"].iloc[0]), size=6.5)
        if ":" in str(factor) and test == measures[-1]:
            ax.legend(
                loc="center left", bbox_to_anchor=(1, 0.5), handletextpad=0, borderaxespad=0, markerscale=1.6
            )
    for ax in (ax for ax in axes.flat if not ax.lines):
        ax.remove()


ROWS = [[Panel("", "contrast_values", draw, height=lambda table: 2.1 * table["factor"].nunique())]]
