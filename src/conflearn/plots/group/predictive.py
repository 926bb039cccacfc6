"""The subjects' responses, beside those that the fitted model gives."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.checks import CHECKS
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
    words = {
        "value": value,
        "turned": TURNED.get(response, value),
        "signal": SIGNALS.get(response, "Learner's estimate"),
        "spread": "Share of A in ten choices" if response == "choice" else value,
    }
    return CHECKS[check].x.format(**words), CHECKS[check].y.format(**words)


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
            ax.scatter(
                points["x"],
                points["observed"],
                s=7,
                color=colours,
                zorder=3,
                linewidth=0,
                gid="outside" * bool(points["outside"].any()),
            )
            xlabel, ylabel = _axis_labels(str(check), str(response))
            ax.set(xlabel=xlabel, ylabel=ylabel, gid=check)
            ax.yaxis.set_gid("turned" if ylabel in TURNED.values() else None)
            if check == "repeats":
                ax.set(xticks=[], ylim=(-0.03, 1.03))
        axes[0].set_title(fit_title(rows), loc="left")
        for ax in axes[len(checks) :]:
            ax.remove()


ROWS = [[Panel("", "predictive_checks", draw, height=lambda table: 1.9 * table["response"].nunique())]]
