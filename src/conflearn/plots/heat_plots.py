"""Small tables of numbers as annotated heat maps."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests


def annotated(ax: Axes, matrix: pd.DataFrame, limits: tuple[float, float], digits: int = 2) -> None:
    ax.imshow(matrix, vmin=limits[0], vmax=limits[1], aspect="auto")
    for row, values in enumerate(matrix.to_numpy()):
        for column, value in enumerate(values):
            colour = "black" if value > limits[0] + 0.6 * (limits[1] - limits[0]) else "white"
            ax.text(column, row, f"{value:.{digits}f}", ha="center", va="center", color=colour, size=6.5)
    ax.set_xticks(range(matrix.shape[1]), map(str, matrix.columns))
    ax.set_yticks(range(matrix.shape[0]), map(str, matrix.index))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def similarity_panel(
    letter: str, table: str, column: str, title: str, width: float, limits: tuple[float, float] = (0, 1)
) -> Panel:
    def draw(canvas: SubFigure, cells: pd.DataFrame, tests: Tests) -> None:
        ax = canvas.subplots()
        annotated(ax, cells.pivot(index="step_size", columns="volatility", values=column)[::-1], limits)
        ax.set(
            xlabel="Volatility (probability of a change)",
            ylabel="Step size (fold change in odds)",
            title=title,
        )

    return Panel(letter, table, draw, width, 2.7)
