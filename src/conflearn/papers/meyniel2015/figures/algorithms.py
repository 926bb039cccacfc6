"""The Gibbs sampler and the grid against exact inference."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import BLUE, INK, ORANGE


def _panel(letter: str, quantity: str, label: str) -> Panel:
    def draw(canvas: SubFigure, values: pd.DataFrame, tests: Tests) -> None:
        ax = canvas.subplots()
        for algorithm, colour, marker in (("gibbs", ORANGE, "o"), ("grid", BLUE, "+")):
            r = tests.value(f"algorithms.{quantity}.{algorithm}_exact.correlation")
            name = f"{algorithm.capitalize()}, r = {r:.4f}"
            ax.plot(
                values["exact"],
                values[algorithm],
                marker,
                color=colour,
                markersize=1.8,
                markeredgewidth=0.4,
                label=name,
                rasterized=True,
            )
        ends = [values["exact"].min(), values["exact"].max()]
        ax.plot(ends, ends, color=INK, linewidth=0.4)
        ax.set(xlabel="Exact", ylabel="Approximate", title=label)
        ax.margins(y=0.12)
        ax.legend(loc="upper left", markerscale=2.5, handletextpad=0, borderaxespad=0)

    return Panel(letter, f"algorithms_{quantity}", draw, 1 / 3, 2.8)


ROWS = [
    [
        _panel("a", "estimate", "Estimate"),
        _panel("b", "confidence", "Confidence (log-precision)"),
        _panel("c", "change", "P(change within the window)"),
    ]
]
