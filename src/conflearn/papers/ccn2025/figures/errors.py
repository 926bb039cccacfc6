"""Published held-out errors beside those of each reading."""

from typing import Any

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREEN, INK, ORANGE, PALE, PURPLE

READINGS: dict[str, tuple[str, dict[str, Any]]] = {
    "published": ("Published", {"marker": "D", "color": INK, "markerfacecolor": "none", "markersize": 6}),
    "stated": ("Its search and timing", {"marker": "o", "color": ORANGE}),
    "global_search": ("Global search", {"marker": "s", "color": BLUE}),
    "right_timing": ("Global search, estimate after the stimulus", {"marker": "^", "color": GREEN}),
    "narrow_prior": ("Its search, prior on 0.1 to 0.9", {"marker": "v", "color": PURPLE}),
}


def draw(canvas: SubFigure, errors: pd.DataFrame, tests: Tests) -> None:
    by_dataset, handles = errors.groupby("dataset", sort=False), {}
    for ax, (dataset, own) in zip(
        canvas.subplots(1, len(by_dataset), sharey=True, squeeze=False)[0], by_dataset, strict=True
    ):
        for column, (label, style) in READINGS.items():
            if column in own and own[column].notna().any():
                below = 0.22 * (column in ("global_search", "right_timing"))
                rows = [row + below for row in range(len(own))]
                (handles[label],) = ax.plot(own[column], rows, linestyle="", markeredgewidth=0.6, **style)
        ax.set_yticks(range(len(own)), own["model"])
        ax.grid(axis="y", color=PALE, linewidth=0.5)
        ax.set(title=dataset, xlabel="Held-out squared error", ylim=(len(own) - 0.4, -0.6), axisbelow=True)
    canvas.legend(handles.values(), handles, loc="outside lower center", ncols=3)


ROWS = [[Panel("", "benchmark", draw, height=3.4)]]
