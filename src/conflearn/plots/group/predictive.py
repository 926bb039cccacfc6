"""The subjects' responses, beside those that the fitted model gives."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.group.labels import fit_title
from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, INK, VERMILLION

VALUES = {
    "estimate": "Estimate",
    "confidence": "Confidence",
    "choice": "Share of A",
    "stimulus_rt": "Reaction time (s)",
}
TURNED = {"estimate": "Estimate of the likelier", "choice": "Choices of the likelier"}
SIGNALS = {"confidence": "Learner's confidence (z)", "stimulus_rt": "Learner's surprise"}


def _axis_labels(check: str, response: str) -> tuple[str, str]:
    value = VALUES[response]
    return {
        "after_change": ("Stimuli since a change", TURNED.get(response, value)),
        "after_surprise": ("Stimuli since a surprise", TURNED.get(response, value)),
        "against_belief": (SIGNALS.get(response, "Learner's estimate"), value),
        "against_observer": ("Observer's estimate", value),
        "against_surprise": ("Observer's surprise", value),
        "error_after_change": ("Stimuli since a change", "Distance from the observer"),
        "error_after_surprise": ("Stimuli since a surprise", "Distance from the observer"),
        "move_against_jump": ("Distance between outcomes", "Distance between estimates"),
        "around_outcome": ("Estimate less the outcome", "Share of all"),
        "stay_after_reward": ("Reward", "Share of choices repeated"),
        "after_reward": ("Last reward", value),
        "reward_memory": ("Trials since a reward", "More repeats if it was high"),
        "best_after_change": ("Trials since the best changed", "Choices of the best"),
        "spread": ("Share of A in ten choices" if response == "choice" else value, "Share of all"),
        "repeats": ("Subjects, in order", "Share of repeats"),
    }[check]


def draw(canvas: SubFigure, table: pd.DataFrame, tests: Tests) -> None:
    by_response = table.groupby("response", sort=False)
    for axes, (response, rows) in zip(
        canvas.subplots(len(by_response), 4, squeeze=False), by_response, strict=True
    ):
        checks = rows.groupby("check", sort=False)
        for ax, (check, points) in zip(axes, checks, strict=False):
            ax.fill_between(points["x"], points["low"], points["high"], color=BLUE, alpha=0.25, linewidth=0)
            ax.plot(points["x"], points["simulated"], color=BLUE, linewidth=0.8)
            colours = [VERMILLION if is_outside else INK for is_outside in points["outside"]]
            ax.scatter(points["x"], points["observed"], s=7, color=colours, zorder=3, linewidth=0)
            xlabel, ylabel = _axis_labels(str(check), str(response))
            ax.set(xlabel=xlabel, ylabel=ylabel)
            if check == "repeats":
                ax.set(xticks=[], ylim=(-0.03, 1.03))
        axes[0].set_title(fit_title(rows), loc="left")
        for ax in axes[len(checks) :]:
            ax.remove()


ROWS = [[Panel("", "predictive_checks", draw, height=lambda table: 1.9 * table["response"].nunique())]]
