"""Model and parameter recovery, at the fitted populations."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.group.labels import UNSOUND, responses
from conflearn.plots.heat_plots import annotated
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, PALE
from conflearn.wording import parameter_label


def _title(response: object, rows: pd.DataFrame) -> str:
    return responses(str(response)) + ("" if rows["converged"].all() else f"\n{UNSOUND}")


def draw_models(canvas: SubFigure, shares: pd.DataFrame, tests: Tests) -> None:
    groups = shares.groupby("response", sort=False)
    for ax, (response, rows) in zip(canvas.subplots(1, len(groups), squeeze=False)[0], groups, strict=True):
        matrix = rows.pivot(index="generating_model", columns="model", values="share")
        order = [model for model in rows["model"].unique() if model in matrix.index]
        annotated(ax, 100 * matrix.loc[order, order], (0, 100), digits=0)
        ax.set_xticks(range(len(order)), order, rotation=30, ha="right")
        ax.set(xlabel="Most evidence", ylabel="Generating learner", title=_title(response, rows))


def draw_parameters(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    groups = table.groupby("response", sort=False)
    for ax, (response, rows) in zip(canvas.subplots(1, len(groups), squeeze=False)[0], groups, strict=True):
        least = min(rows["r"].fillna(0).min(), 0) - 0.05
        ax.axvspan(least, rows["least_r"].iloc[0], color=PALE, linewidth=0)
        ax.plot(rows["r"], range(len(rows)), "o", color=BLUE, markersize=3.5)
        for place, row in enumerate(rows.itertuples()):
            if pd.isna(row.r):
                ax.text(0, place, row.note, va="center", fontsize="small", clip_on=True)
        ax.set_yticks(range(len(rows)), rows["model"] + ": " + rows["parameter"].map(parameter_label))
        ax.set(xlim=(least, 1), ylim=(len(rows) - 0.5, -0.5), title=_title(response, rows))
        ax.set_xlabel("Rank correlation, true and fitted")


def _height(table: pd.DataFrame) -> float:
    return 1 + 0.18 * table["response"].value_counts().max()


ROWS = [
    [Panel("a", "group_model_recovery", draw_models, height=2.5)],
    [Panel("b", "group_parameter_recovery", draw_parameters, height=_height)],
]
