"""Parameter and model recovery."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.heat_plots import annotated
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import INK, model_colour, stacked
from conflearn.wording import parameter_label


def draw_parameters(canvas: SubFigure, fits: pd.DataFrame, tests: Tests) -> None:
    groups = fits.groupby(["model", "response"], sort=False)
    axes = canvas.subplots(fits["response"].nunique(), fits["model"].nunique(), squeeze=False)
    for ax, ((model, response), own) in zip(axes.T.flat, groups, strict=True):
        ends, name = [own["truth"].min(), own["truth"].max()], own["parameter"].iloc[0]
        ax.loglog(own["truth"], own["value"], "o", color=model_colour(own["learner"].iloc[0]), markersize=2)
        ax.plot(ends, ends, color=INK, linewidth=0.6)
        r = tests.value(f"recovery.{response}.{model}.log_correlation")
        ax.set(
            xlabel=f"True {parameter_label(name)}",
            ylabel=f"Fitted {parameter_label(name)}",
            title=f"{own['label'].iloc[0]}, {response}: r = {r:.2f}",
        )
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter("")


def draw_models(canvas: SubFigure, shares: pd.DataFrame, tests: Tests) -> None:
    groups, order = shares.groupby("response"), shares["model"].unique()
    labels = shares.groupby("model")["label"].first().map(stacked)
    for ax, (response, own) in zip(
        canvas.subplots(1, len(groups), squeeze=False)[0], list(groups)[::-1], strict=True
    ):
        matrix = own.pivot(index="generating_model", columns="model", values="share")
        matrix = matrix.loc[[model for model in order if model in matrix.index], order]
        annotated(ax, matrix.rename(index=labels, columns=labels), (0, 1))
        ax.tick_params(labelsize=6)
        ax.set(xlabel="Most evidence", ylabel="Generating model", title=f"Fitted to {response}")


ROWS = [
    [Panel("a", "recovery_parameters", draw_parameters, height=4)],
    [Panel("b", "recovery_models", draw_models, height=2.3)],
]
