"""The task, drawn from one block."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.patches import Rectangle

from conflearn.plots.block_plots import draw_process
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import GREY, INK, STIMULUS_COLOURS, VERMILLION

SHOWN = 18  # stimuli


def draw_screens(canvas: SubFigure, block: pd.DataFrame, tests: Tests) -> None:
    """The stimuli that lead up to a question, and what is then asked."""
    asked = block.index[block.filter(["estimate", "confidence"]).notna().any(axis=1)]
    last = asked[min(1, len(asked) - 1)] if len(asked) else block.index[-1]
    question, ax = block.loc[last], canvas.subplots()
    excerpt = block.loc[:last].tail(SHOWN)
    for x, (trial, stimulus) in enumerate(excerpt[["trial", "stimulus"]].to_numpy()):
        ax.add_patch(Rectangle((x + 0.08, 3.3), 0.84, 0.8, color=STIMULUS_COLOURS[stimulus]))
        ax.text(
            x + 0.5,
            3.68,
            stimulus,
            ha="center",
            va="center",
            weight="bold",
            color="white" if stimulus == "A" else INK,
        )
        ax.text(x + 0.5, 4.2, trial, ha="center", size=6, color=GREY)
    ax.annotate(
        "Question",
        (len(excerpt), 3.7),
        (len(excerpt) + 0.7, 3.7),
        va="center",
        arrowprops={"arrowstyle": "<-"},
    )
    screens = [
        ("estimate", f"The last stimulus was {question['stimulus']}.\nWhich comes next?", ("B", "A")),
        ("confidence", "How sure are you?", ("Not at all", "Completely")),
    ]
    screens = [screen for screen in screens if screen[0] in block]
    for i, (column, prompt, ends) in enumerate(screens):
        _screen(ax, 7 * i, f"Question {i + 1}", prompt, ends, question[column])
    if "reported_position" in block:
        _screen(
            ax,
            7 * len(screens),
            "At any time",
            "A change! How many\nstimuli ago was it?",
            ("Long ago", "Just now"),
            float("nan"),
        )
    ax.set(xlim=(-0.1, 20.5), ylim=(-0.1, 4.6))
    ax.axis("off")


def _screen(ax: Axes, left: float, title: str, prompt: str, ends: tuple[str, str], answer: float) -> None:
    ax.add_patch(Rectangle((left, 0), 6.2, 2.4, facecolor="#F3F3F3", edgecolor=GREY, linewidth=0.6))
    ax.text(left, 2.55, title, weight="bold")
    ax.text(left + 3.1, 1.75, prompt, ha="center", va="center")
    ax.plot([left + 1.1, left + 5.1], [0.85, 0.85], "|-", color=INK)
    ax.plot(left + 1.1 + 4 * answer, 0.85, "D", color=VERMILLION, markersize=5)
    for x, label in zip((1.1, 5.1), ends, strict=True):
        ax.text(left + x, 0.25, label, ha="center", size=6.5)


ROWS = [
    [Panel("a", "example_task", draw_process, height=2.3)],
    [Panel("b", "example_task", draw_screens, height=2.2)],
]
