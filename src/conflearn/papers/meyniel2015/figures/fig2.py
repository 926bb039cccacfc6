"""The time course of one block."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.block_plots import draw_estimates, draw_mean, legend_above, plot_responses, time_axes
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import INK, STIMULUS_COLOURS


def draw_stimuli(canvas: SubFigure, block: pd.DataFrame, tests: Tests) -> None:
    if "period" in block:
        draw_mean(canvas, block, ["stimulus", "generative"])
        return
    known = "generative" in block
    height = block["generative"] if known else (block["stimulus"] == "A").astype(float)
    ax = time_axes(canvas, block, "True P(next is A)" if known else "P(A); stimuli at 0, 1")
    for stimulus, colour in STIMULUS_COLOURS.items():
        shown = block["stimulus"] == stimulus
        # One probability would put both stimuli on one line.
        nudge = (0.015 if stimulus == "A" else -0.015) * ("generative_a" in block)
        ax.plot(
            block["trial"][shown],
            height[shown] + nudge,
            ".",
            color=colour,
            markersize=2.5,
            label=f"Stimulus {stimulus}",
            clip_on=False,
            in_layout=False,  # unclipped and empty, it would collapse the axes
        )
    if known and "estimate" in block and block["estimate"].count() < len(block) / 4:
        asked = block.dropna(subset="estimate")
        ax.vlines(asked["trial"], asked["generative"], asked["estimate"], color=INK, linewidth=0.5)
    plot_responses(ax, block, "estimate", "Subject's estimate")
    ax.set_ylim(0, 1)
    legend_above(ax)


def draw_posteriors(canvas: SubFigure, posteriors: pd.DataFrame, tests: Tests) -> None:
    snapshots = posteriors.groupby("trial")
    low, high = (
        round(edge, 1) for edge in (posteriors["p_a_given_a"].min(), posteriors["p_a_given_a"].max())
    )
    for i, (ax, (trial, own)) in enumerate(
        zip(canvas.subplots(1, len(snapshots), squeeze=False)[0], snapshots, strict=True)
    ):
        ax.imshow(
            own.pivot(index="p_a_given_a", columns="p_a_given_b", values="probability"),
            origin="lower",
            extent=(low, high, low, high),
        )
        ax.set(title=str(trial), xticks=[], yticks=[])
        if not i:
            ax.set_xticks([low, high], [f"{low:g}", f"{high:g}"])
            ax.set_yticks([low, high], [f"{low:g}", f"{high:g}"])
            ax.set(xlabel="P(A|B)", ylabel="P(A|A)")


def draw_confidence(canvas: SubFigure, block: pd.DataFrame, tests: Tests) -> None:
    ax = time_axes(canvas, block, "Log-precision")
    curves = {"A": "P(A|A)", "B": "P(A|B)"} if "observer_irrelevant_confidence" in block else {"A": "P(A)"}
    for stimulus, label in ({"A": "the mean"} if "period" in block else curves).items():
        curve = block["observer_confidence"]
        if len(curves) > 1:
            curve = curve.where(block["stimulus"] == stimulus, block["observer_irrelevant_confidence"])
        ax.plot(
            block["trial"], curve, color=STIMULUS_COLOURS[stimulus], label=f"Observer's confidence in {label}"
        )
    plot_responses(ax, block, "matched_confidence", "Subject (mean and SD matched)")
    ax.yaxis.set_major_formatter("{x:.1f}")
    legend_above(ax)


def draw_change_map(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    ax, edge = canvas.subplots(), len(table) + 0.5
    image = ax.imshow(
        table.filter(regex="^at_"), vmin=0, vmax=1, aspect="auto", extent=(0.5, edge, edge, 0.5)
    )
    if table["reported_position"].notna().any():
        ax.plot(
            table["reported_position"],
            table["trial"],
            "X",
            color="white",
            markeredgecolor=INK,
            markeredgewidth=0.5,
            markersize=7,
            label="Subject's report",
        )
        ax.legend(loc="center right", bbox_to_anchor=(0.97, 0.55))
    canvas.colorbar(
        image,
        ax.inset_axes((0.68, 0.92, 0.28, 0.05)),
        orientation="horizontal",
        label="P(a change at or near there)",
    )
    ax.set(xlabel="Position of the change", ylabel="Stimuli seen")


ROWS = [
    [Panel("a", "example_block", draw_stimuli, height=1.75)],
    [Panel("b", "example_posterior", draw_posteriors, height=1.4)],
    [Panel("c", "example_block", draw_estimates, height=1.75)],
    [Panel("d", "example_block", draw_confidence, height=1.75)],
    [Panel("e", "example_change_map", draw_change_map, height=2.3)],
]
