"""The task, and what each observer makes of it."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREEN, INK, ORANGE, PALE

OBSERVERS = {
    "hierarchical": ("Hierarchical observer: expects changes", GREEN, "-"),
    "flat": ("Flat observer: slowly forgets", ORANGE, "--"),
}


def draw(canvas: SubFigure, block: pd.DataFrame, tests: Tests) -> None:
    shown, estimates, confidence = canvas.subplots(3, 1, sharex=True, height_ratios=[0.9, 3, 2.2])
    for height, stimulus in enumerate("BA"):
        shown.vlines(
            block["trial"][block["stimulus"] == stimulus],
            height - 0.35,
            height + 0.35,
            color=BLUE,
            linewidth=0.8,
        )
    shown.set_yticks([0, 1], ["B", "A"])
    shown.set_title("People see two stimuli, one at a time", loc="left", weight="bold")
    estimates.step(block["trial"], block["truth"], where="mid", color=INK, label="The hidden truth")
    for name, (label, colour, line) in OBSERVERS.items():
        estimates.plot(block["trial"], block[f"{name}_estimate"], line, color=colour, label=label)
        confidence.plot(block["trial"], block[f"{name}_confidence"], line, color=colour)
    estimates.set(ylim=(0, 1), ylabel="Probability of A")
    estimates.set_title(
        "They estimate how likely A is, which changes without warning", loc="left", weight="bold"
    )
    confidence.set(xlabel="Stimuli seen", ylabel="Confidence", xlim=(0, len(block) + 1))
    confidence.set_title(
        "They also say how sure they are; suspecting a change makes an observer unsure",
        loc="left",
        weight="bold",
    )
    for trial in block["trial"][block["truth"].diff().fillna(0) != 0]:
        for ax in (estimates, confidence):
            ax.axvline(trial - 0.5, color=PALE, linewidth=2.5, zorder=0)
    canvas.legend(*estimates.get_legend_handles_labels(), loc="outside lower center", ncols=3, fontsize=7.5)


ROWS = [[Panel("", "primer", draw, height=3.9)]]
