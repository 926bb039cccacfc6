"""One subject's responses, with the course that the fitted model gives them."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.group.labels import fit_title
from conflearn.plots.group.predictive import VALUES
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREY, INK, PALE


def draw(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    groups = table.groupby("response", sort=False)
    for ax, (response, rows) in zip(canvas.subplots(len(groups), squeeze=False)[:, 0], groups, strict=True):
        start = 0
        for _, block in rows.groupby("block", sort=False):
            x = start + block["trial"].to_numpy()
            if response != "choice":
                ax.fill_between(
                    x, block["low"], block["high"], color=BLUE, alpha=0.18, linewidth=0, gid="band"
                )
            ax.plot(x, block["predicted"], color=BLUE, linewidth=0.9)
            ax.plot(x, block["observed"], "o", color=INK, markersize=1.8, markeredgewidth=0)
            if response == "estimate":
                ax.plot(
                    x,
                    block["learner_estimate"],
                    color=GREY,
                    linewidth=0.5,
                    linestyle="--",
                    zorder=1,
                    gid="belief",
                )
            if start:
                ax.axvline(start + 0.5, color=PALE, linewidth=0.8, zorder=0, gid="block")
            start += block["block_length"].iloc[0]
        ax.set(xlim=(0, start + 1), xlabel="Trial", ylabel=VALUES[str(response)])
        ax.set_title(f"Subject {rows['subject'].iloc[0]}. {fit_title(rows)}", loc="left")


ROWS = [[Panel("", "fitted_course", draw, height=lambda table: 1.9 * table["response"].nunique())]]
