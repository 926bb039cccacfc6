"""Three task structures."""

import numpy as np
import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.style import GREY, INK


def _panel(letter: str, structure: str, title: str) -> Panel:
    def draw(canvas: SubFigure, edges: pd.DataFrame, tests: Tests) -> None:
        ax = canvas.subplots()
        places = {"Stimuli": (0.0, 0)}
        for level, column in enumerate(("probability", "changes"), start=1):
            names = edges[column].unique()
            places |= {
                name: (x, level)
                for name, x in zip(names, np.arange(len(names)) - (len(names) - 1) / 2, strict=True)
            }
        for name, place in places.items():
            ax.text(
                *place,
                name,
                ha="center",
                va="center",
                bbox={"boxstyle": "round,pad=0.5", "facecolor": "#F3F3F3", "edgecolor": GREY},
            )
        for probability, changes in edges[["probability", "changes"]].to_numpy():
            for cause, effect in ((changes, probability), (probability, "Stimuli")):
                ax.annotate(
                    "",
                    places[effect],
                    places[cause],
                    arrowprops={"arrowstyle": "-|>", "color": INK, "shrinkA": 12, "shrinkB": 13},
                )
        ax.set(xlim=(-1, 1), ylim=(-0.3, 2.3), title=title)
        ax.axis("off")

    return Panel(letter, f"structure_{structure}", draw, 1 / 3)


ROWS = [
    [
        _panel("a", "chain", "One probability"),
        _panel("b", "coupled", "Coupled changes"),
        _panel("c", "uncoupled", "Uncoupled changes"),
    ]
]
