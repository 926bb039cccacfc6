"""How well each parameter of each learner is found again."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, HABITS, PALE, VERMILLION


def draw(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    names = table["model"] + ": " + table["parameter"]
    table = table.assign(row=names.factorize()[0])
    responses = table.groupby("response", sort=False)
    axes = canvas.subplots(1, len(responses), sharey=True, sharex=True, squeeze=False)[0]
    for ax, (response, own) in zip(axes, responses, strict=True):
        for (habits, words), shift, colour, marker in zip(
            HABITS.items(), (-0.15, 0.15), (BLUE, VERMILLION), "os", strict=True
        ):
            points = own[own["habits"] == habits]
            ax.plot(points["r"], points["row"] + shift, marker, color=colour, label=words, alpha=0.8)
        left = min(table["r"].min() - 0.05, 0)
        ax.axvspan(
            left, table["least_r"].iloc[0], color=PALE, alpha=0.5, linewidth=0, label="Not recoverable"
        )
        ax.grid(axis="y", color=PALE, linewidth=0.5)
        ax.set(
            title=f"Fitted to {response}",
            xlabel="Rank correlation with the truth",
            xlim=(left, 1.03),
            axisbelow=True,
        )
    axes[0].set_yticks(range(names.nunique()), names.unique())
    axes[0].set_ylim(names.nunique() - 0.5, -0.5)
    canvas.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)


ROWS = [[Panel("", "parameter_recovery", draw, height=5)]]
