"""Save a figure, whole and panel by panel. A panel is cut out of the whole, which is laid out once."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from matplotlib import style
from matplotlib.figure import Figure, SubFigure
from matplotlib.transforms import Bbox

from conflearn.plots.assembly import STYLE, Drawn, assemble, rows_of, stamp_of, write_stamp
from conflearn.plots.fonts import quick_families
from conflearn.plots.panels import Tests
from conflearn.plots.stems import panel_stem
from conflearn.tables import read_table


def render(name: str, module: str, tables: Path, statistics: pd.DataFrame, title: str, folder: Path) -> None:
    """A panel's files keep the letter that it has in the whole figure."""
    panels = [panel for row in rows_of(module) for panel in row]
    paths = {panel.table: tables / f"{panel.table}.tsv" for panel in panels}
    data = {table: read_table(path) for table, path in paths.items() if path.exists()}
    whole = folder / name
    with style.context([STYLE, {"font.family": quick_families()}]):
        figure, drawn = assemble(rows_of(module), data, Tests(statistics), title)
        _save(figure, whole)
        if len(panels) == 1:
            if paths[panels[0].table] != whole.with_suffix(".tsv"):
                shutil.copyfile(paths[panels[0].table], whole.with_suffix(".tsv"))
            return
        for panel, part in zip((panel for panel in panels if panel.table in data), drawn, strict=True):
            stem = folder / panel_stem(name, panel.letter)
            shutil.copyfile(paths[panel.table], stem.with_suffix(".tsv"))
            if len(drawn) == 1:
                for suffix in (".png", ".pdf"):
                    shutil.copyfile(whole.with_suffix(suffix), stem.with_suffix(suffix))
                continue
            with _alone(figure, part, stamp_of(data[panel.table]), title) as area:
                _save(figure, stem, area)


@contextmanager
def _alone(figure: Figure, panel: Drawn, stamp: str | None, title: str) -> Iterator[Bbox]:
    """Show only this panel, with any stamp in its letter's place. It yields the panel's area, in inches."""
    canvas, letter = panel
    assert letter
    area, letter_area = canvas.bbox.frozen(), letter.get_window_extent()
    others: list[SubFigure] = [strip for strip in figure.subfigs if canvas not in strip.subfigs]
    others += [other for strip in figure.subfigs for other in strip.subfigs if other is not canvas]
    if stamp:
        write_stamp(canvas, stamp, title, height=(letter_area.intervaly.mean() - area.y0) / area.height)
    else:
        area = Bbox.from_extents(area.x0, area.y0, area.x1, letter_area.y0)
    letter.set_visible(False)
    for other in others:
        other.set_visible(False)
    yield area.transformed(figure.dpi_scale_trans.inverted())
    for other in others:
        other.set_visible(True)


def _save(figure: Figure, stem: Path, area: Bbox | None = None) -> None:
    # Not the figure's own method, which would set the notebook's style again.
    figure.canvas.print_figure(stem.with_suffix(".png"), bbox_inches=area, pil_kwargs={"compress_level": 3})
    figure.canvas.print_figure(stem.with_suffix(".pdf"), bbox_inches=area, metadata={"CreationDate": None})
