"""Each model's cross-validated error, and its fitted parameter."""

import numpy as np
import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests, filled_axes, packed
from conflearn.plots.style import RESPONSES, model_colour, stacked
from conflearn.plots.subject_plots import strip, zero_line
from conflearn.wording import parameter_label

COLUMNS, CROWDED = 3, 5  # of parameters; of models, past which their names are turned
MAPPINGS = r"choice_(slope|bias.*)|surprise_slope"


def draw_errors(canvas: SubFigure, fits: pd.DataFrame, tests: Tests) -> None:
    ax, (response, reference), labels = canvas.subplots(), fits[["response", "reference"]].iloc[0], []
    is_crowded = fits["model"].nunique() > CROWDED + 1
    for x, (_, own) in enumerate(fits[fits["model"] != reference].groupby("model", sort=False)):
        learner, label, test = own[["learner", "label", "test"]].iloc[0]
        strip(ax, x, own["excess"], model_colour(learner))
        labels.append(f"{label}, {tests.p(test)}" if is_crowded else f"{stacked(label)}\n{tests.p(test)}")
    zero_line(ax)
    ax.set_xticks(range(len(labels)), labels, rotation=90 * is_crowded)
    ax.set(
        xlim=(-0.5, len(labels) - 0.5),
        ylabel=f"Held-out MSE − {reference}",
        title=f"{RESPONSES[response]}: above 0 is a worse fit",
    )


def _shown(fits: pd.DataFrame) -> pd.DataFrame:
    """The learners' own parameters; and of models of the task's own statistic, if there are any."""
    own = fits[fits["own_statistic"] == fits["own_statistic"].max()]
    of_learners = own[~own["parameter"].str.fullmatch(MAPPINGS)]
    return of_learners if len(of_learners) else own


def _rows(fits: pd.DataFrame) -> list[list[int]]:
    return packed(list(_shown(fits).groupby("parameter", sort=False)["model"].nunique()), COLUMNS)


def draw_parameters(canvas: SubFigure, fits: pd.DataFrame, tests: Tests) -> None:
    by_name = _shown(fits).groupby("parameter", sort=False)
    for ax, (name, rows) in zip(filled_axes(canvas, _rows(fits)), by_name, strict=True):
        models = [own for _, own in rows.groupby("model", sort=False)]
        for x, own in enumerate(models):
            strip(ax, x, own["value"], model_colour(own["learner"].iloc[0]))
        labels = [
            stacked(own["label"].iloc[0])
            + (f"\n{own['at_bound'].sum():.0f} at a\nbound" if own["at_bound"].any() else "")
            for own in models
        ]
        ax.set_xticks(range(len(models)), labels)
        ax.set(xlim=(-0.5, len(models) - 0.5), ylabel=f"Fitted {parameter_label(str(name))}")
        least, most = rows["value"].min(), rows["value"].max()
        if 0 < most / 1e6 < least < most / 10:
            ax.set(
                yscale="log",
                ylim=(0.8 * 10 ** np.floor(np.log10(least)), 1.25 * 10 ** np.ceil(np.log10(most))),
            )
            ax.yaxis.set_major_formatter("{x:g}")
            ax.yaxis.set_minor_formatter("")


ROWS = [
    [
        Panel(letters[0], f"comparison_{response}", draw_errors, 0.54, 3.1),
        Panel(
            letters[1],
            f"parameters_{response}",
            draw_parameters,
            0.46,
            lambda fits: 1 + 2.1 * len(_rows(fits)),
        ),
    ]
    for letters, response in zip(("ab", "cd", "ef", "gh"), RESPONSES, strict=True)
]
