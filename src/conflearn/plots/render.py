"""Save a figure, whole and panel by panel. A panel is cut out of the whole, which is laid out once."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from conflearn.plots.assembly import STYLE, Drawn, assemble, rows_of
from conflearn.plots.catalogue import MARKS
from conflearn.plots.heading import Heading
from conflearn.plots.lettering import FONT, lettered
from conflearn.plots.panels import Tests
from conflearn.plots.stems import panel_stem
from conflearn.tables import read_table


class Cutout(NamedTuple):
    """A panel on its own, without its letter and under a heading of its own."""

    stem: Path
    canvas: SubFigure
    area: Bbox  # in pixels
    letter: Text
    heading: Heading | None


def render(
    name: str,
    module: str,
    tables: Mapping[str, Path],
    statistics: pd.DataFrame | None,
    title: str,
    folder: Path,
) -> None:
    """A panel's files keep the letter that it has in the whole figure. Its table is copied beside it."""
    panels, whole = [panel for row in rows_of(module) for panel in row], folder / name
    stored = {panel.table: read_table(tables[panel.table]) for panel in panels if panel.table in tables}
    fallbacks, data, title = lettered(stored, title)
    stems = {panels[0]: whole}
    if len(panels) > 1:
        stems = {panel: folder / panel_stem(name, panel.letter) for panel in panels}
    present = [panel for panel in panels if panel.table in data]
    with style.context([STYLE, {"font.family": [FONT, *fallbacks]}]):
        figure, drawn = assemble(rows_of(module), data, Tests(statistics), title)
        cutouts = [
            _cutout(stems[panel], part, data[panel.table], title)
            for panel, part in zip(present, drawn, strict=True)
            if part.letter
        ]
        _save_pngs(figure, whole, cutouts)
        _save_pdfs(figure, whole, cutouts)
    for panel in present:
        _copy(tables[panel.table], stems[panel].with_suffix(".tsv"))
        if panel.is_main:
            _copy(tables[panel.table], whole.with_suffix(".tsv"))
    if len(present) == 1:
        for suffix in (".png", ".pdf"):
            _copy(whole.with_suffix(suffix), stems[present[0]].with_suffix(suffix))


def _copy(source: Path, target: Path) -> None:
    if source != target:
        shutil.copyfile(source, target)


def _cutout(stem: Path, panel: Drawn, table: pd.DataFrame, title: str) -> Cutout:
    canvas, letter = panel
    assert letter
    whole = canvas.bbox
    area = Bbox.from_extents(whole.x0, whole.y0, whole.x1, letter.get_window_extent().y0)
    return Cutout(stem, canvas, area, letter, Heading.of(table, title, area.width / canvas.dpi))


def _picture(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _save_pngs(figure: Figure, whole: Path, cutouts: Sequence[Cutout]) -> None:
    """All from one drawing. The whole lists the marks that were drawn, for its caption to keep to."""
    drawing, marks = _picture(figure), PngInfo()
    marks.add_text(MARKS, " ".join(sorted({each.get_gid() or "" for each in figure.findobj()})))
    usual: dict[str, Any] = {"compress_level": 3, "dpi": (figure.dpi, figure.dpi)}
    drawing.save(whole.with_suffix(".png"), pnginfo=marks, **usual)
    for cutout in cutouts:
        left, bottom, right, top = cutout.area.extents
        picture = panel = drawing.crop((left, drawing.height - top, right, drawing.height - bottom))
        if heading := cutout.heading:
            heading.write(banner := Figure((heading.width, heading.height)), 0, heading.height)
            above = _picture(banner)
            picture = Image.new("RGB", (panel.width, above.height + panel.height), "white")
            picture.paste(above)
            picture.paste(panel, (0, above.height))
        picture.save(cutout.stem.with_suffix(".png"), **usual)


def _save_pdfs(figure: Figure, whole: Path, cutouts: Sequence[Cutout]) -> None:
    def save(stem: Path, area: Bbox | None) -> None:
        # Not the figure's own method, which would set the notebook's style again.
        path = stem.with_suffix(".pdf")
        figure.canvas.print_figure(path, bbox_inches=area, metadata={"CreationDate": None})

    save(whole, None)
    for cutout in cutouts:
        cutout.letter.set_visible(False)
        for strip in figure.subfigs:
            strip.set_visible(cutout.canvas in strip.subfigs)
            for canvas in strip.subfigs:
                canvas.set_visible(canvas is cutout.canvas)
        area = cutout.area.transformed(figure.dpi_scale_trans.inverted())
        if cutout.heading:
            area.y1 += cutout.heading.height
            cutout.heading.write(cutout.canvas, area.x0, area.y1)
        save(cutout.stem, area)
