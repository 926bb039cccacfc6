"""Published effect sizes beside those in other people."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from conflearn.papers.registry import PAPERS
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import GREY, sample_styles

TITLES = {name: paper.title for name, paper in PAPERS.items()} | {"r": "Correlations over subjects"}
TICKS = (-2, -1, 0, 1, 2, 4, 8, 16, 32)
LINE, LEAST_LINES, GAP = 0.052, 3, 1.6  # inches a sample; a claim's least height, and the gap, in lines


def _lines(rows: pd.DataFrame) -> pd.Series:
    return rows.groupby("id", sort=False).size().clip(lower=LEAST_LINES) + GAP


def _groups(sizes: pd.DataFrame) -> dict[str, pd.DataFrame]:
    group = sizes["paper"].mask(sizes["measure"] == "r", "r")
    return {name: sizes[group == name] for name in TITLES if (group == name).any()}


def draw(canvas: SubFigure, sizes: pd.DataFrame, tests: Tests) -> None:
    groups, styles = _groups(sizes), sample_styles(sizes["sample"].unique())
    heights = [_lines(rows).sum() for rows in groups.values()]
    axes = canvas.subplots(len(groups), 1, height_ratios=heights, squeeze=False)[:, 0]
    handles = {}
    for ax, (name, rows) in zip(axes, groups.items(), strict=True):
        y = _place_claims(ax, rows)
        for sample, own in rows.groupby("sample", sort=False):
            errors = [own["effect_size"] - own["low"], own["high"] - own["effect_size"]]
            handles[sample] = ax.errorbar(
                own["effect_size"],
                y[own.index],
                xerr=errors,
                markersize=3,
                elinewidth=0.8,
                **styles[str(sample)],
            )
        ax.axvline(0, color=GREY, linewidth=0.6)
        ax.set_title(TITLES[name], loc="left", weight="bold")
        if name == "r":
            ax.set(xlim=(-1, 1), xlabel="Pearson's r")
        else:
            ax.set_xscale("asinh")
            ax.set_xticks(TICKS, [f"{tick}".replace("-", "−") for tick in TICKS])
            ax.minorticks_off()
            ax.set_xlim(min(sizes["low"].min(), 0) - 0.2, 1.1 * sizes["high"].max())
            ax.set_xlabel("Cohen's d; above 0 is the published direction")
    canvas.legend(handles.values(), handles, loc="outside upper center", ncols=2)


def _place_claims(ax: Axes, rows: pd.DataFrame) -> pd.Series:
    """Band and label each claim, and give each row its height."""
    lines, claims = _lines(rows), rows.groupby("id", sort=False)
    middles = lines.cumsum() - lines / 2
    for middle, height in zip(middles.iloc[::2], lines.iloc[::2], strict=True):
        ax.axhspan(middle - height / 2, middle + height / 2, color="#F3F3F3", linewidth=0, zorder=0)
    words = claims["claim"].first() + np.where(
        claims["kind"].first() == "no effect", " (no effect published)", ""
    )
    ax.set_yticks(middles, [textwrap.fill(text, 62) for text in words], size=6.5)
    ax.set_ylim(lines.sum(), 0)
    ax.tick_params(axis="y", length=0)
    return rows["id"].map(middles) + claims.cumcount() - (claims["id"].transform("size") - 1) / 2


ROWS = [
    [Panel("", "effect_sizes", draw, height=lambda s: 0.9 + 0.7 * len(_groups(s)) + LINE * _lines(s).sum())]
]
