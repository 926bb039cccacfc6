"""Assemble a figure, and save it whole and panel by panel."""

import shutil
import textwrap
from collections.abc import Mapping
from importlib import import_module
from io import BytesIO
from pathlib import Path

import pandas as pd
from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from conflearn.plots.panels import JOURNAL_WIDTH, Panel, Tests
from conflearn.plots.style import BLUE, VERMILLION
from conflearn.tables import read_table

STYLE = Path(__file__).with_name("conflearn.mplstyle")
BANNER = 0.22  # inches
TAGS = {
    ("simulated",): ("SIMULATED", VERMILLION),
    ("human",): ("HUMAN DATA", BLUE),
    ("human", "simulated"): ("SIMULATED, BESIDE HUMAN DATA", VERMILLION),
}


class ShownFigure(Figure):
    """A notebook shows it, though pyplot does not know of it."""

    def _repr_png_(self) -> bytes:
        image = BytesIO()
        self.savefig(image, format="png", dpi=130)
        return image.getvalue()


def rows_of(module: str) -> list[list[Panel]]:
    return import_module(module).ROWS


def draw(module: str, data: Mapping[str, pd.DataFrame], statistics: pd.DataFrame, title: str) -> Figure:
    """The panels that have their table."""
    rows = [
        row for row in ([panel for panel in row if panel.table in data] for row in rows_of(module)) if row
    ]
    with style.context(STYLE):
        return _assemble(rows, data, Tests(statistics), title)


def render(name: str, module: str, tables: Path, statistics: pd.DataFrame, title: str, folder: Path) -> None:
    panels = [panel for row in rows_of(module) for panel in row]
    paths = {panel.table: tables / f"{panel.table}.tsv" for panel in panels}
    data = {table: read_table(path) for table, path in paths.items() if path.exists()}
    tests = Tests(statistics)
    with style.context(STYLE):
        for panel in panels if len(panels) > 1 else ():
            stem = folder / f"{name}{'' if name[-1].isdigit() else '_'}{panel.letter}"
            for suffix in (".png", ".tsv"):  # a panel that the data no longer allow must not linger
                stem.with_suffix(suffix).unlink(missing_ok=True)
            if panel.table in data:
                shutil.copyfile(paths[panel.table], stem.with_suffix(".tsv"))
                _assemble([[panel]], data, tests, title).savefig(stem.with_suffix(".png"))
        if len(panels) == 1:
            shutil.copyfile(paths[panels[0].table], folder / f"{name}.tsv")
        figure = draw(module, data, statistics, title)
        figure.savefig(folder / f"{name}.png")
        figure.savefig(folder / f"{name}.pdf", metadata={"CreationDate": None})


def _assemble(rows: list[list[Panel]], data: Mapping[str, pd.DataFrame], tests: Tests, title: str) -> Figure:
    heights = [max(p.height(data[p.table]) if callable(p.height) else p.height for p in row) for row in rows]
    share = max(sum(panel.width for panel in row) for row in rows)
    width, height = share * JOURNAL_WIDTH, sum(heights) + BANNER
    figure = ShownFigure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    banner, *strips = figure.subfigures(len(rows) + 1, 1, height_ratios=[BANNER, *heights], squeeze=False)[
        :, 0
    ]
    tag, colour = TAGS[tuple(sorted(data[rows[0][0].table]["source"].unique()))]
    banner.text(0.06 / width, 0.45, tag, color=colour, weight="bold", va="center")
    fitting = textwrap.shorten(title, max(int((width - 1) * 19), 8), placeholder="…")
    banner.text(1 - 0.06 / width, 0.45, fitting, ha="right", va="center", color="#555555", size=6.5)
    for strip, row in zip(strips, rows, strict=True):
        widths = [panel.width for panel in row]
        widths += [share - sum(widths)] if share - sum(widths) > 0.01 else []
        for canvas, panel in zip(
            strip.subfigures(1, len(widths), width_ratios=widths, squeeze=False)[0], row, strict=False
        ):
            canvas.set_facecolor("none")
            if panel.letter:
                canvas.suptitle(
                    panel.letter.upper(),
                    x=0.06 / (panel.width * JOURNAL_WIDTH),
                    ha="left",
                    weight="bold",
                    size=10,
                )
            panel.draw(canvas, data[panel.table], tests)
    # Laid out once and then fixed; otherwise each save would draw the figure twice.
    ConstrainedLayoutEngine().execute(figure)
    figure.set_layout_engine(None)
    return figure
