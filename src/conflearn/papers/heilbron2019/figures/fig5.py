"""The control task, beside the main one."""

from dataclasses import replace

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.papers.heilbron2019.figures.published import draw_published, note_below, published_effect
from conflearn.plots.binned_plots import confidence_axes, estimate_axes, means, means_with_line
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.subject_plots import streak_panel, streak_strips
from conflearn.wording import fixed


def draw_subjects(canvas: SubFigure, subjects: pd.DataFrame, tests: Tests) -> None:
    ax, test = canvas.subplots(), "streak.subjects.confidence.difference"
    streak_strips(
        ax,
        subjects,
        {"control": tests.p(f"control.{test}"), "main": tests.p(f"main.{test}")},
        "Change in confidence",
    )
    draw_published(ax, 1)
    claims = {"control": "h19.control.interaction", "main": "h19.streaks.interaction"}
    note_below(
        ax,
        [
            f"Streak effect: {fixed(tests.value(f'{task}.{test}'))}\n{published_effect(claim)}"
            for task, claim in claims.items()
        ],
    )
    ax.set_xlabel(f"Control against main: {tests.t('streak.control_minus_main')}")


def draw_tracking(canvas: SubFigure, bins: pd.DataFrame, tests: Tests) -> None:
    responses = bins.groupby("response", sort=False)
    for ax, (response, own) in zip(
        canvas.subplots(1, len(responses), squeeze=False)[0], responses, strict=True
    ):
        if response == "estimate":
            means(ax, own)
            estimate_axes(ax, own)
        else:
            means_with_line(ax, own)
            confidence_axes(ax)
        ax.set_title("Control task")


MODELS = streak_panel(
    "a", "control_models", "Change in log-precision", 0.55, "Models on the control sequences", "control."
)


def draw_models(canvas: SubFigure, models: pd.DataFrame, tests: Tests) -> None:
    MODELS.draw(canvas, models, tests)
    claims = [
        f"h19.control.{'coupled' if who == 'hierarchical' else who}_model" for who in models["who"].unique()
    ]
    note_below(canvas.axes[0], list(map(published_effect, claims)))


ROWS = [
    [replace(MODELS, draw=draw_models), Panel("b", "control_subjects", draw_subjects, 0.45, 3.1)],
    [Panel("c", "control_tracking", draw_tracking, height=2.9)],
]
