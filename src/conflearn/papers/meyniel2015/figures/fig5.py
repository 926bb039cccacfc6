"""Signs that estimates and confidence come from one inference."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.binned_plots import means
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, GREY, INK, VERMILLION
from conflearn.plots.subject_plots import strip, zero_line

# The paper's own test of each, and the one on which verdicts from other people rest.
SHUFFLES = {
    "Shuffled\nin pairs": ("shuffled_pairs", "shuffled_pairs.excess"),
    "Fully\nshuffled": ("above_zero", "shuffled_full.excess"),
}


def draw_u_shape(canvas: SubFigure, bins: pd.DataFrame, tests: Tests) -> None:
    ax = canvas.subplots()
    for half, colour, line in (("high", VERMILLION, "-"), ("low", BLUE, "--")):
        own = bins[bins["half"] == half]
        means(ax, own, colour, half.capitalize())
        ax.plot(own["x"], own["fit"], line, color=colour)
    ax.set(xlim=(0, 1), xlabel="Subjects' estimate of P(A)", ylabel="Subjects' confidence")
    ax.set_title(
        f"U shape: {tests.p('confidence.u_shape')}\nObserver beyond it: "
        f"{tests.p('confidence.beyond_u_shape')}"
    )
    ax.margins(y=0.3)
    ax.legend(title="Observer's confidence", title_fontsize=6.5, ncols=2, loc="upper center", borderaxespad=0)


def draw_between(canvas: SubFigure, subjects: pd.DataFrame, tests: Tests) -> None:
    ax, subjects = canvas.subplots(), subjects.sort_values("estimate")
    ax.plot(subjects["estimate"], subjects["confidence"], "o", color=BLUE)
    ax.plot(subjects["estimate"], subjects["fit"], color=INK)
    ax.set(xlabel="Accuracy of estimates (r)", ylabel="Accuracy of confidence (r)")
    ax.set_title(
        f"Between subjects\nr = {tests.value('accuracy.between_subjects'):.2f}, "
        f"{tests.p('accuracy.between_subjects')}"
    )


def draw_within(canvas: SubFigure, subjects: pd.DataFrame, tests: Tests) -> None:
    ax = canvas.subplots()
    for x, (column, colour) in enumerate((("observed", BLUE), ("pairs", GREY), ("full", GREY))):
        strip(ax, x, subjects[column], colour)
    zero_line(ax)
    labels = ["Observed\n\nPaper's test:\nt-test:"]
    for shuffle, names in SHUFFLES.items():
        labels.append("\n".join([shuffle, *(tests.p(f"accuracy.within_subjects.{name}") for name in names)]))
    ax.set_xticks(range(3), labels)
    ax.set(xlim=(-0.5, 2.5), ylabel="Correlation of the two accuracies")
    ax.set_title(
        f"Within subjects\nMean r = {tests.value('accuracy.within_subjects'):.2f}, "
        f"{tests.p('accuracy.within_subjects')}"
    )


ROWS = [
    [
        Panel("a", "u_shape", draw_u_shape, 0.34, 2.9),
        Panel("b", "accuracy_between", draw_between, 0.31, 2.9),
        Panel("c", "accuracy_within", draw_within, 0.35, 2.9),
    ]
]
