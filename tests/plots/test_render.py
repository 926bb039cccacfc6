"""Figures are drawn for whatever the data allow."""

import pytest
from studies import awkward_study

from conflearn import analyse
from conflearn.pipeline.store import save_tables
from conflearn.plots.assembly import rows_of
from conflearn.plots.catalogue import Entry
from conflearn.plots.render import render
from conflearn.report.catalogue import FIGURES, drawable


@pytest.mark.filterwarnings("ignore::conflearn.errors.MiscodingWarning")
@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("sim2019", "one subject"),
        ("sim2015", "short blocks"),
        ("sim2015", "constant ratings"),
        ("sim2015", "reports alone"),
    ],
)
def test_awkward_data_are_drawn(name, case, tmp_path):
    statistics, tables = analyse(awkward_study(name, case), tables=True)
    save_tables(tables, tmp_path / "tables")
    figures = drawable(set(tables))
    for figure in figures:
        render(figure, FIGURES[figure].module, tmp_path / "tables", statistics, "Title", tmp_path)
    pdfs, pngs, data = ({path.stem for path in tmp_path.glob(f"*.{kind}")} for kind in ("pdf", "png", "tsv"))
    assert pdfs == pngs == data | set(figures) and set(figures) >= {"meyniel2015_fig2", "quality"}
    assert (tmp_path / "meyniel2015_fig2a.tsv").read_bytes() == (
        tmp_path / "tables/example_block.tsv"
    ).read_bytes()


@pytest.mark.parametrize("name", FIGURES)
def test_a_caption_describes_each_panel_of_its_figure(name):
    letters = [panel.letter.lower() for row in rows_of(FIGURES[name].module) for panel in row]
    assert FIGURES[name].letters == (letters if len(letters) > 1 else [])


def test_a_caption_is_lettered_as_the_panels_that_are_present():
    entry = Entry("", "", (), "Three. [a: One.] [b: Two.] [c: Three.] Dots.")
    assert entry.caption_of("ac") == "Three. (A) One. (B) Three. Dots."
    assert entry.caption_of("b") == "Three. Two. Dots."
