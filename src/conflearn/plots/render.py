"""Save a figure, whole and panel by panel. A panel is cut out of the whole, which is laid out once."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from conflearn.plots.assembly import STYLE, Drawn, assemble, rows_of, stamp_of, write_stamp
from conflearn.plots.lettering import FONT, lettered
from conflearn.plots.panels import Tests
from conflearn.plots.stems import panel_stem
from conflearn.tables import read_table


class Cutout(NamedTuple):
    """A panel on its own. Any stamp takes the place of its letter."""

    stem: Path
    canvas: SubFigure
    area: Bbox  # in pixels
    letter: Text
    stamp: Sequence[Text]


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
            _cutout(stems[panel], part, stamp_of(data[panel.table], title), title)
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


def _cutout(stem: Path, panel: Drawn, stamp: str | None, title: str) -> Cutout:
    canvas, letter = panel
    assert letter
    area, letter_area = canvas.bbox.frozen(), letter.get_window_extent()
    if not stamp:
        return Cutout(stem, canvas, Bbox.from_extents(area.x0, area.y0, area.x1, letter_area.y0), letter, ())
    height = (letter_area.intervaly.mean() - area.y0) / area.height
    return Cutout(stem, canvas, area, letter, write_stamp(canvas, stamp, title, height))


def _save_pngs(figure: Figure, whole: Path, cutouts: Sequence[Cutout]) -> None:
    """All from one drawing, on which go first the letters, and then the stamps instead."""
    letters = [cutout.letter for cutout in cutouts]
    stamps = [text for cutout in cutouts for text in cutout.stamp]
    for text in (*letters, *stamps):
        text.set_visible(False)
    canvas = figure.canvas
    assert isinstance(canvas, FigureCanvasAgg)
    canvas.draw()
    bare = canvas.copy_from_bbox(figure.bbox)

    def picture_with(texts: Sequence[Text]) -> Image.Image:
        canvas.restore_region(bare)
        for text in texts:
            text.set_visible(True)
            figure.draw_artist(text)
        return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")

    pictures = {whole: picture_with(letters)}
    stamped = picture_with(stamps)
    for cutout in cutouts:
        left, bottom, right, top = cutout.area.extents
        pictures[cutout.stem] = stamped.crop((left, stamped.height - top, right, stamped.height - bottom))
    for stem, picture in pictures.items():
        picture.save(stem.with_suffix(".png"), compress_level=3, dpi=(figure.dpi, figure.dpi))


def _save_pdfs(figure: Figure, whole: Path, cutouts: Sequence[Cutout]) -> None:
    def save(stem: Path, area: Bbox | None) -> None:
        # Not the figure's own method, which would set the notebook's style again.
        path = stem.with_suffix(".pdf")
        figure.canvas.print_figure(path, bbox_inches=area, metadata={"CreationDate": None})

    for cutout in cutouts:
        _show(cutout, alone=False)
    save(whole, None)
    for cutout in cutouts:
        _show(cutout, alone=True)
        for strip in figure.subfigs:
            strip.set_visible(cutout.canvas in strip.subfigs)
            for canvas in strip.subfigs:
                canvas.set_visible(canvas is cutout.canvas)
        save(cutout.stem, cutout.area.transformed(figure.dpi_scale_trans.inverted()))


def _show(cutout: Cutout, alone: bool) -> None:
    cutout.letter.set_visible(not alone)
    for text in cutout.stamp:
        text.set_visible(alone)
