"""The streak test."""

from dataclasses import replace

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.papers.heilbron2019.figures.published import draw_published, note_below, published_effect
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import VERMILLION
from conflearn.plots.subject_plots import KINDS, streak_panel
from conflearn.wording import fixed


def draw_beliefs(canvas: SubFigure, beliefs: pd.DataFrame, tests: Tests) -> None:
    axes = canvas.subplots(2, 2, sharey=True)
    for ax, ((kind, model), own) in zip(
        axes.flat, beliefs.groupby(["kind", "model"], sort=False), strict=True
    ):
        density = own.pivot(index="p_b_given_b", columns="position", values="density")
        image = ax.pcolormesh(
            density.columns, density.index, density, vmin=0, vmax=beliefs["density"].max(), rasterized=True
        )
        trials = own.drop_duplicates("position")
        asked = trials["position"][trials["question"] == 1]
        ax.plot(
            asked,
            [0.93] * len(asked),
            "*",
            color="white",
            markeredgecolor=VERMILLION,
            markeredgewidth=0.5,
            markersize=9,
            transform=ax.get_xaxis_transform(),
        )
        ax.set_xticks(trials["position"], trials["stimulus"])
        ax.tick_params(axis="x", length=0)
        ax.set_title(f"{KINDS[kind][0]} streak, {model} model")
    for left, bottom in zip(axes[:, 0], axes[1], strict=True):
        left.set_ylabel("P(B|B)")
        bottom.set_xlabel("Stimuli (stars mark the questions)")
    canvas.colorbar(image, ax=axes, label="Posterior density", aspect=30, pad=0.02)


SUBJECTS = streak_panel("c", "streak_subjects_confidence", "Change in confidence", 0.42)


def draw_subjects(canvas: SubFigure, subjects: pd.DataFrame, tests: Tests) -> None:
    SUBJECTS.draw(canvas, subjects, tests)
    (ax,), effect = canvas.axes, tests.value("streak.subjects.confidence.difference")
    draw_published(ax, 0)
    note_below(ax, [f"Streak effect: {fixed(effect)}\n{published_effect('h19.streaks.interaction')}"])


ROWS = [
    [Panel("a", "streak_example", draw_beliefs, height=3.4)],
    [
        streak_panel("b", "streak_models", "Change in log-precision", 0.58),
        replace(SUBJECTS, draw=draw_subjects),
    ],
]
