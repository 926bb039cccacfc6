"""Each model's cross-validated error, and its fitted parameter."""

import numpy as np
import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import RESPONSES, VERMILLION, model_colour, stacked
from conflearn.plots.subject_plots import strip, zero_line

COLUMNS = 3  # of parameters


def draw_errors(canvas: SubFigure, fits: pd.DataFrame, tests: Tests) -> None:
    ax, (response, reference), labels = canvas.subplots(), fits[["response", "reference"]].iloc[0], []
    for x, (_, own) in enumerate(fits[fits["model"] != reference].groupby("model", sort=False)):
        learner, label, test = own[["learner", "label", "test"]].iloc[0]
        strip(ax, x, own["excess"], model_colour(learner))
        labels.append(f"{stacked(label)}\n{tests.p(test)}")
    zero_line(ax)
    ax.set_xticks(range(len(labels)), labels)
    ax.set(
        xlim=(-0.5, len(labels) - 0.5),
        ylabel=f"Held-out MSE − {reference}",
        title=f"{RESPONSES[response]}: above 0 is a worse fit",
    )


def _shown(fits: pd.DataFrame) -> pd.DataFrame:
    """Models of the task's own statistic, if there are any."""
    return fits[fits["own_statistic"] == fits["own_statistic"].max()]


def _rows(fits: pd.DataFrame) -> int:
    return -(-_shown(fits)["parameter_name"].nunique() // COLUMNS)


def draw_parameters(canvas: SubFigure, fits: pd.DataFrame, tests: Tests) -> None:
    by_name = _shown(fits).groupby("parameter_name", sort=False)
    widths = by_name["model"].nunique() if _rows(fits) == 1 else [1] * COLUMNS
    axes = canvas.subplots(_rows(fits), len(widths), width_ratios=widths, squeeze=False)
    for ax, (name, rows) in zip(axes.flat, by_name, strict=False):
        models = [own for _, own in rows.groupby("model", sort=False)]
        for x, own in enumerate(models):
            strip(ax, x, own["parameter"], model_colour(own["learner"].iloc[0]))
        labels = [
            f"{stacked(own['label'].iloc[0])}\n{own['at_bound'].sum():.0f} at a\nbound"
            + "\nNot re-\ncoverable" * bool(own["unrecoverable"].any())
            for own in models
        ]
        ax.set_xticks(range(len(models)), labels)
        for label, own in zip(ax.get_xticklabels(), models, strict=True):
            label.set_color(VERMILLION if own["unrecoverable"].any() else "black")
        ax.set(xlim=(-0.5, len(models) - 0.5), ylabel=f"Fitted {name}")
        least, most = rows["parameter"].min(), rows["parameter"].max()
        if least > 0 and most > 10 * least and rows["parameter"].quantile(0.1) > most / 1e6:
            ax.set(
                yscale="log",
                ylim=(0.8 * 10 ** np.floor(np.log10(least)), 1.25 * 10 ** np.ceil(np.log10(most))),
            )
            ax.yaxis.set_major_formatter("{x:g}")
            ax.yaxis.set_minor_formatter("")
    for ax in axes.flat[len(by_name) :]:
        ax.remove()


ROWS = [
    [
        Panel(letters[0], f"comparison_{response}", draw_errors, 0.54, 3.1),
        Panel(
            letters[1], f"parameters_{response}", draw_parameters, 0.46, lambda fits: 1 + 2.1 * _rows(fits)
        ),
    ]
    for letters, response in zip(("ab", "cd", "ef", "gh"), RESPONSES, strict=True)
]
