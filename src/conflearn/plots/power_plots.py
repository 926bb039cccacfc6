"""Rates of significance: one plot a test, one line an account."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.style import BLUE, GREY, INK, MODEL_COLOURS, PALE, SKY, VERMILLION

ACCOUNTS = MODEL_COLOURS | {"mapped": BLUE, "heuristic": VERMILLION, "hits": SKY, "random": GREY}
COLUMNS = 3


def draw_rates(canvas: SubFigure, rates: pd.DataFrame, x: str, xlabel: str) -> None:
    by_test = rates.groupby("label", sort=False)
    axes = canvas.subplots(-(-len(by_test) // COLUMNS), COLUMNS, sharex=True, sharey=True, squeeze=False)
    for ax, (label, rows) in zip(axes.flat, by_test, strict=False):
        for (account, colour), marker in zip(ACCOUNTS.items(), "os^vDPx", strict=True):
            own = rows[rows["account"] == account].sort_values(x)
            ax.plot(
                own[x], own["rate"], marker=marker, markersize=2.8, color=colour, label=account.capitalize()
            )
        published = rows.drop_duplicates(x).sort_values(x)
        ax.plot(
            published[x], published["published_power"], "--", color=INK, label="Published t", gid="implied"
        )
        if x == "subjects":
            ax.axvline(rows[x][rows["is_paper_size"] == 1].iloc[0], color=GREY, linestyle=":")
        ax.axhline(0.8, color=PALE, linewidth=0.6, zorder=0)
        ax.set(title=label, ylim=(-0.04, 1.04))
    for ax in axes[-1]:
        ax.set_xlabel(xlabel)
    for ax in axes[:, 0]:
        ax.set_ylabel("Share significant")
    canvas.legend(
        *axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=len(ACCOUNTS) + 1
    )
