"""One block along its stimuli."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Tests
from conflearn.plots.style import BLUE, GREEN, GREY, INK, PALE, PURPLE, STIMULUS_COLOURS, VERMILLION

MEAN_CURVES = {"generative": ("True mean", GREEN), "observer_estimate": ("Observer's estimate", BLUE)}


def time_axes(canvas: SubFigure, block: pd.DataFrame, ylabel: str) -> Axes:
    """With the true changes marked, where they are known."""
    ax = canvas.subplots()
    for i, trial in enumerate(block["trial"][block["change"] == 1] if "change" in block else ()):
        ax.axvline(trial - 0.5, color=PALE, linewidth=2.5, zorder=0, label=None if i else "Change")
    ax.set(xlim=(0, len(block) + 1), xlabel="Stimulus", ylabel=ylabel)
    return ax


def legend_above(ax: Axes) -> None:
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=6, borderaxespad=0, columnspacing=1.2)


def plot_responses(ax: Axes, block: pd.DataFrame, column: str, label: str) -> None:
    if column in block:
        size = 3.5 if block[column].count() < 80 else 1.2
        ax.plot(
            block["trial"],
            block[column],
            "D",
            color=VERMILLION,
            markersize=size,
            markeredgewidth=0,
            label=label,
            clip_on=False,
        )


def draw_process(canvas: SubFigure, block: pd.DataFrame, tests: Tests) -> None:
    """The hidden probabilities, the stimuli that they produce, and the questions."""
    ax = time_axes(canvas, block, "Generative probability")
    ax.step(block["trial"], block["generative_a_after_a"], where="mid", color=GREEN, label="P(A|A)")
    ax.step(
        block["trial"], 1 - block["generative_a_after_b"], "--", where="mid", color=PURPLE, label="P(B|B)"
    )
    for height, (stimulus, colour) in zip((-0.1, -0.2), STIMULUS_COLOURS.items(), strict=True):
        ax.vlines(
            block["trial"][block["stimulus"] == stimulus],
            height - 0.04,
            height + 0.04,
            color=colour,
            linewidth=0.7,
        )
    asked = block["trial"][block.filter(["estimate", "confidence"]).notna().any(axis=1)]
    ax.plot(asked, [-0.31] * len(asked), "o", color=INK, markersize=2.5, label="Question")
    ax.set_yticks([-0.2, -0.1, 0, 0.5, 1], ["B", "A", "0", "0.5", "1"])
    ax.set_ylim(-0.38, 1)
    legend_above(ax)


def draw_mean(canvas: SubFigure, block: pd.DataFrame, columns: list[str]) -> None:
    """These of a changing mean's columns. A line breaks where it passes the end of a circle."""
    period = block["period"].iloc[0]
    ax = time_axes(canvas, block, "Place on the circle" if period else "Value")
    if "stimulus" in columns:
        ax.plot(block["trial"], block["stimulus"], ".", color=GREY, markersize=3, label="Outcome")
    for column, (label, colour) in MEAN_CURVES.items():
        if column in columns and column in block:
            breaks = np.flatnonzero(np.abs(np.diff(block[column])) > (period / 2 or np.inf)) + 1
            trials, values = (
                np.insert(block[name].to_numpy(float), breaks, np.nan) for name in ("trial", column)
            )
            ax.plot(trials, values, "_-", color=colour, markersize=3, label=label)
    if "estimate" in columns:
        plot_responses(ax, block, "estimate", "Subject")
    if period:
        ax.set_ylim(0, period)
    legend_above(ax)


def draw_estimates(canvas: SubFigure, block: pd.DataFrame, tests: Tests) -> None:
    """The observer's estimates, with the subject's."""
    if "period" in block:
        draw_mean(canvas, block, ["stimulus", "observer_estimate", "estimate"])
        return
    ax = time_axes(canvas, block, "Estimate of P(A)")
    curves = {"observer_p_a_given_a": ("P(A|A)", "A"), "observer_p_a_given_b": ("P(A|B)", "B")}
    for column, (label, stimulus) in (
        curves if curves.keys() <= set(block) else {"observer_estimate": ("P(A)", "A")}
    ).items():
        ax.plot(block["trial"], block[column], color=STIMULUS_COLOURS[stimulus], label=f"Observer's {label}")
    plot_responses(ax, block, "estimate", "Subject")
    ax.set_ylim(0, 1)
    legend_above(ax)
