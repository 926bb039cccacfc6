"""Lay a figure's panels out, and draw them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from io import BytesIO
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib import rcParams, style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from conflearn.plots.heading import Heading
from conflearn.plots.lettering import FONT, lettered
from conflearn.plots.panels import JOURNAL_WIDTH, Panel, Tests
from conflearn.plots.style import GREY

STYLE = Path(__file__).with_name("conflearn.mplstyle")
SCALES = {"log": "log scale", "asinh": "compressed scale"}


class ShownFigure(Figure):
    """A notebook shows it, though pyplot does not know of it."""

    families = [FONT]

    def savefig(self, *arguments: Any, **named: Any) -> None:
        # The style in which it was laid out, since the choice of ticks depends on it.
        with style.context([STYLE, {"font.family": self.families}]):
            super().savefig(*arguments, **named)

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png", dpi=130)
        return image.getvalue()


class Drawn(NamedTuple):
    canvas: SubFigure
    letter: Text | None  # a lone panel has none


class Assembled(NamedTuple):
    figure: Figure
    panels: list[Drawn]  # those that have their table, in order


def rows_of(module: str) -> list[list[Panel]]:
    return import_module(module).ROWS


def draw(
    module: str, data: Mapping[str, pd.DataFrame], statistics: pd.DataFrame | None, title: str
) -> Figure:
    """The panels that have their table."""
    fallbacks, data, title = lettered(data, title)
    with style.context([STYLE, {"font.family": [FONT, *fallbacks]}]):
        return assemble(rows_of(module), data, Tests(statistics), title).figure


def assemble(
    rows: list[list[Panel]], data: Mapping[str, pd.DataFrame], tests: Tests, title: str
) -> Assembled:
    rows = _laid_out(rows, data)
    heights = [max(p.height(data[p.table]) if callable(p.height) else p.height for p in row) for row in rows]
    width = sum(panel.width for panel in rows[0]) * JOURNAL_WIDTH
    heading = Heading.of(data[rows[0][0].table], title, width)
    heights = [heading.height, *heights] if heading else heights
    figure = ShownFigure(figsize=(width, sum(heights)), layout="constrained")
    figure.families = rcParams["font.family"]
    FigureCanvasAgg(figure)
    strips = list(figure.subfigures(len(heights), 1, height_ratios=heights, squeeze=False)[:, 0])
    if heading:
        heading.write(strips.pop(0), 0, sum(heights))
    drawn = []
    for strip, row in zip(strips, rows, strict=True):
        canvases = strip.subfigures(1, len(row), width_ratios=[panel.width for panel in row], squeeze=False)
        for canvas, panel in zip(canvases[0], row, strict=True):
            drawn.append(_draw_panel(canvas, panel, data[panel.table], tests))
    # Laid out once and then fixed; otherwise each save would draw the figure twice.
    ConstrainedLayoutEngine().execute(figure)
    figure.set_layout_engine(None)
    return Assembled(figure, drawn)


def _draw_panel(canvas: SubFigure, panel: Panel, table: pd.DataFrame, tests: Tests) -> Drawn:
    canvas.set_facecolor("none")
    letter = None
    if panel.letter:
        x = 0.06 / (panel.width * JOURNAL_WIDTH)
        letter = canvas.suptitle(panel.letter, x=x, ha="left", weight="bold", size=10)
    panel.draw(canvas, table, tests)
    _mark_what_is_missing(canvas)
    _name_scales(canvas)
    return Drawn(canvas, letter)


def _laid_out(rows: list[list[Panel]], data: Mapping[str, pd.DataFrame]) -> list[list[Panel]]:
    """Lettered without gaps. A row that has lost panels takes in the next if it fits; all are filled."""
    present: list[list[Panel]] = []
    for row in filter(None, ([panel for panel in row if panel.table in data] for row in rows)):
        if present and sum(panel.width for panel in (*present[-1], *row)) < 1.1:
            present[-1] += row
        else:
            present.append(row)
    letters = iter(ascii_uppercase if sum(map(len, present)) > 1 else [""])
    widths = [sum(panel.width for panel in row) for row in present]
    whole = min(max(widths), 1) if len(present) == 1 else 1
    return [
        [replace(panel, letter=next(letters), width=panel.width * whole / own) for panel in row]
        for row, own in zip(present, widths, strict=True)
    ]


def _name_scales(canvas: SubFigure) -> None:
    """An axis that is not linear says so."""
    for axis in (axis for ax in canvas.axes for axis in (ax.xaxis, ax.yaxis)):
        if (scale := SCALES.get(axis.get_scale())) and axis.get_label_text():
            axis.label.set_text(f"{axis.get_label_text()}\n({scale})")


def _mark_what_is_missing(canvas: SubFigure) -> None:
    for ax in canvas.axes:
        ax.title.set_text(re.sub(r"(Mean r =|r =|Slope) nan[;,] ", "", ax.get_title()))
        points = [
            np.isfinite(np.asarray(line.get_xydata(), dtype=float)).all(axis=1).any() for line in ax.lines
        ]
        if points and not (any(points) or ax.images or ax.patches):
            ax.text(0.5, 0.5, "Too few data to draw", transform=ax.transAxes, ha="center", color=GREY)
