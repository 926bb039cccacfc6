"""Both models' apparent learning rates under low and high volatility."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.block_plots import legend_above
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, INK, VERMILLION


def draw(canvas: SubFigure, curves: pd.DataFrame, tests: Tests) -> None:
    axes = canvas.subplots(2, 1, sharex=True, sharey=True)
    changes = {level: set(own["trial"]) for level, own in curves[curves["change"] == 1].groupby("volatility")}
    for ax, (model, own) in zip(axes, curves.groupby("model", sort=False), strict=True):
        across = ax.get_xaxis_transform()
        ax.vlines(sorted(changes["low"]), 0, 1, INK, linewidth=0.6, transform=across, label="Change")
        ax.vlines(
            sorted(changes["high"] - changes["low"]),
            0,
            1,
            INK,
            "dashed",
            linewidth=0.4,
            transform=across,
            label="Change, high volatility only",
        )
        for level, colour in (("low", BLUE), ("high", VERMILLION)):
            ax.plot(
                "trial",
                "rate",
                data=own[own["volatility"] == level],
                color=colour,
                label=f"{level.capitalize()} volatility",
            )
        ax.set(ylabel="Apparent learning rate", xlim=(0, own["trial"].max()))
        ax.set_title(f"{str(model).capitalize()} model", loc="left", weight="bold")
    # The first few trials of a block have rates far above the rest.
    settled = curves["rate"][curves["trial"] > 10]
    axes[1].set(xlabel="Trial", ylim=(0.8 * settled.min(), 1.15 * settled.max()))
    legend_above(axes[0])


ROWS = [[Panel("", "volatility", draw, height=4.2)]]
