"""Assemble a figure, and save it whole and panel by panel."""

import re
import shutil
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from io import BytesIO
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd
from fontTools import subset
from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from conflearn.plots.catalogue import panel_stem
from conflearn.plots.panels import JOURNAL_WIDTH, Panel, Tests
from conflearn.plots.style import GREY, VERMILLION
from conflearn.tables import read_table

STYLE = Path(__file__).with_name("conflearn.mplstyle")
BANNER = 0.22  # inches
STAMPS = {("simulated",): "SIMULATED", ("human", "simulated"): "SIMULATED, BESIDE HUMAN DATA"}


class ShownFigure(Figure):
    """A notebook shows it, though pyplot does not know of it."""

    def savefig(self, *arguments: Any, **named: Any) -> None:
        with style.context(STYLE):  # in which it was laid out; the choice of ticks depends on it
            super().savefig(*arguments, **named)

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png", dpi=130)
        return image.getvalue()


def rows_of(module: str) -> list[list[Panel]]:
    return import_module(module).ROWS


def draw(module: str, data: Mapping[str, pd.DataFrame], statistics: pd.DataFrame, title: str) -> Figure:
    """The panels that have their table."""
    with style.context(STYLE):
        return _assemble(_laid_out(rows_of(module), data), data, Tests(statistics), title)


def render(name: str, module: str, tables: Path, statistics: pd.DataFrame, title: str, folder: Path) -> None:
    """A panel's files keep the letter that it has in the whole figure."""
    panels = [panel for row in rows_of(module) for panel in row]
    paths = {panel.table: tables / f"{panel.table}.tsv" for panel in panels}
    data = {table: read_table(path) for table, path in paths.items() if path.exists()}
    tests = Tests(statistics)
    with style.context(STYLE), _lean_fonts():
        for panel in panels if len(panels) > 1 else ():
            stem = folder / panel_stem(name, panel.letter)
            for suffix in (".png", ".pdf", ".tsv"):  # a panel that the data no longer allow must not linger
                stem.with_suffix(suffix).unlink(missing_ok=True)
            if panel.table in data:
                shutil.copyfile(paths[panel.table], stem.with_suffix(".tsv"))
                _save(_assemble([[replace(panel, letter="")]], data, tests, title), stem)
        if len(panels) == 1 and paths[panels[0].table] != folder / f"{name}.tsv":
            shutil.copyfile(paths[panels[0].table], folder / f"{name}.tsv")
        _save(draw(module, data, statistics, title), folder / name)


@contextmanager
def _lean_fonts() -> Iterator[None]:
    """A PDF's text is already shaped, and to subset its font's shaping tables takes a third of the time."""
    dropped = getattr(subset.Options, "_drop_tables_default", [])  # matplotlib has no setting for it
    usual = dropped[:]
    dropped += ["GSUB", "GPOS", "GDEF", "MATH"]
    try:
        yield
    finally:
        dropped[:] = usual


def _save(figure: Figure, stem: Path) -> None:
    figure.savefig(stem.with_suffix(".png"), pil_kwargs={"compress_level": 3})
    figure.savefig(stem.with_suffix(".pdf"), metadata={"CreationDate": None})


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


def _assemble(rows: list[list[Panel]], data: Mapping[str, pd.DataFrame], tests: Tests, title: str) -> Figure:
    heights = [max(p.height(data[p.table]) if callable(p.height) else p.height for p in row) for row in rows]
    stamp = STAMPS.get(tuple(sorted(data[rows[0][0].table]["source"].unique())))
    heights = [BANNER, *heights] if stamp else heights
    width = sum(panel.width for panel in rows[0]) * JOURNAL_WIDTH
    figure = ShownFigure(figsize=(width, sum(heights)), layout="constrained")
    FigureCanvasAgg(figure)
    strips = list(figure.subfigures(len(heights), 1, height_ratios=heights, squeeze=False)[:, 0])
    if stamp:
        banner = strips.pop(0)
        banner.text(0.06 / width, 0.45, stamp, color=VERMILLION, weight="bold", va="center")
        fitting = textwrap.shorten(title, max(int((width - 1) * 19), 8), placeholder="…")
        banner.text(1 - 0.06 / width, 0.45, fitting, ha="right", va="center", color="#555555", size=6.5)
    for strip, row in zip(strips, rows, strict=True):
        widths = [panel.width for panel in row]
        for canvas, panel in zip(
            strip.subfigures(1, len(row), width_ratios=widths, squeeze=False)[0], row, strict=True
        ):
            canvas.set_facecolor("none")
            if panel.letter:
                x = 0.06 / (panel.width * JOURNAL_WIDTH)
                canvas.suptitle(panel.letter, x=x, ha="left", weight="bold", size=10)
            panel.draw(canvas, data[panel.table], tests)
            _mark_what_is_missing(canvas)
    # Laid out once and then fixed; otherwise each save would draw the figure twice.
    ConstrainedLayoutEngine().execute(figure)
    figure.set_layout_engine(None)
    return figure


def _mark_what_is_missing(canvas: SubFigure) -> None:
    for ax in canvas.axes:
        ax.title.set_text(re.sub(r"(Mean r =|r =|Slope) nan[;,] ", "", ax.get_title()))
        points = [
            np.isfinite(np.asarray(line.get_xydata(), dtype=float)).all(axis=1).any() for line in ax.lines
        ]
        if points and not (any(points) or ax.images or ax.patches):
            ax.text(0.5, 0.5, "Too few data to draw", transform=ax.transAxes, ha="center", color=GREY)
