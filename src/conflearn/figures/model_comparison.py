"""Each model's cross-validated error, and its fitted parameter."""

import numpy as np
import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.figures.panels import Panel, Tests
from conflearn.figures.style import model_colour, model_label
from conflearn.figures.subject_plots import strip, zero_line


def draw_errors(canvas: SubFigure, fits: pd.DataFrame, tests: Tests) -> None:
    ax, response, labels = canvas.subplots(), fits["response"].iloc[0], []
    for x, (model, own) in enumerate(fits[fits["model"] != "hierarchical"].groupby("model", sort=False)):
        strip(ax, x, own["excess"], model_colour(str(model)))
        labels.append(f"{model_label(str(model))}\n{tests.p(f'cv.{response}.{model}.minus_hierarchical')}")
    zero_line(ax)
    ax.set_xticks(range(len(labels)), labels)
    ax.set(
        xlim=(-0.5, len(labels) - 0.5),
        ylabel="Held-out MSE − hierarchical",
        title=f"{response.capitalize()}: above 0 is a worse fit",
    )


def draw_parameters(canvas: SubFigure, fits: pd.DataFrame, tests: Tests) -> None:
    own_statistic = fits[~fits["model"].str.contains("_")].groupby("parameter_name", sort=False)
    axes = canvas.subplots(
        1, len(own_statistic), width_ratios=own_statistic["model"].nunique(), squeeze=False
    )[0]
    for ax, (name, rows) in zip(axes, own_statistic, strict=True):
        models = rows.groupby("model", sort=False)
        for x, (model, own) in enumerate(models):
            strip(ax, x, own["parameter"], model_colour(str(model)))
        ax.set_xticks(
            range(len(models)),
            [f"{model_label(str(model))}\n{own['at_bound'].sum():.0f} at a\nbound" for model, own in models],
        )
        ax.set(xlim=(-0.5, len(models) - 0.5), yscale="log", ylabel=f"Fitted {name}")
        ax.yaxis.set_major_formatter("{x:g}")
        decades = np.floor(np.log10(rows["parameter"].min())), np.ceil(np.log10(rows["parameter"].max()))
        ax.set_ylim(0.8 * 10 ** decades[0], 1.25 * 10 ** decades[1])
        ax.yaxis.set_minor_formatter("")


ROWS = [
    [
        Panel(letters[0], f"comparison_{response}", draw_errors, 0.54, 3.1),
        Panel(letters[1], f"parameters_{response}", draw_parameters, 0.46, 3.1),
    ]
    for letters, response in (("ab", "estimate"), ("cd", "confidence"))
]
