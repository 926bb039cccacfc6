"""Figures are drawn for whatever the data allow."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image
from studies import awkward_study, simulated

from conflearn import analyse, plot
from conflearn.papers.claims import load_claims
from conflearn.pipeline.store import save_tables
from conflearn.plots.assembly import rows_of
from conflearn.plots.catalogue import Entry
from conflearn.plots.heading import Heading
from conflearn.plots.panels import JOURNAL_WIDTH, p_text
from conflearn.plots.render import render
from conflearn.plots.style import VERMILLION
from conflearn.report.catalogue import FIGURES, drawable
from conflearn.tables import table_paths


@pytest.mark.filterwarnings("ignore::conflearn.errors.MiscodingWarning")
@pytest.mark.parametrize(
    ("name", "case"),
    [
        pytest.param("sim2019", "one subject", marks=pytest.mark.slow),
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
        render(
            figure, FIGURES[figure].module, table_paths([tmp_path / "tables"]), statistics, "Title", tmp_path
        )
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


def test_a_caption_describes_only_the_marks_that_are_drawn():
    entry = Entry("", "", (), "Points. <fit: The line is a fit.> <band: The band is its error.>")
    assert entry.caption_of("", {"band"}) == "Points. The band is its error."


@pytest.mark.parametrize("width", [1.7, 2.4, JOURNAL_WIDTH])
def test_a_heading_is_whole_and_inside_its_figure(width):
    title = "Simulated subjects of a study with a long name, in the 2019 paper's control task"
    heading = Heading.of(pd.DataFrame({"source": ["simulated"]}), title, width)
    figure = Figure(figsize=(width, 2))
    stamp, written = heading.write(figure, 0, 2)
    assert written.get_text().split() == title.split()
    boxes = [text.get_window_extent() for text in (stamp, written)]
    assert not boxes[0].overlaps(boxes[1])
    assert all(box.x0 >= 0 and box.x1 <= width * figure.dpi for box in boxes)
    assert boxes[1].y0 >= (2 - heading.height) * figure.dpi


def stamped(path):
    """Is the stamp's colour in the top left corner?"""
    corner = np.asarray(Image.open(path))[:45, :150]
    return (np.abs(corner - 255 * np.array(to_rgb(VERMILLION))).max(axis=2) < 5).any()


@pytest.mark.parametrize("source", ["simulated", "human"])
def test_a_panel_is_cut_out_alone_and_says_if_it_is_simulated(source, tmp_path):
    statistics, tables = analyse(simulated("sim2015", 2), ["estimates", "confidence"], tables=True)
    save_tables(tables, tmp_path / "tables", source)
    figure = "meyniel2015_fig4"
    render(
        figure, FIGURES[figure].module, table_paths([tmp_path / "tables"]), statistics, "Étude Ж", tmp_path
    )
    whole, left, right = (
        np.asarray(Image.open(tmp_path / f"{figure}{letter}.png")) for letter in ("", "a", "b")
    )
    body = len(left) - 60  # below the letter or the stamp
    for panel, place in ((left, whole[:, : left.shape[1]]), (right, whole[:, -right.shape[1] :])):
        assert any(np.array_equal(panel[-body:], place[top : top + body]) for top in range(150))
    assert {stamped(path) for path in tmp_path.glob("*.png")} == {source == "simulated"}
    page = re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", (tmp_path / f"{figure}b.pdf").read_bytes())
    assert float(page[1]) == pytest.approx(72 * JOURNAL_WIDTH / 2, rel=0.02)


def test_a_figure_of_shuffles_gives_the_p_of_each_claim_for_its_own_people_and_for_others():
    study = simulated("sim2015", 4)
    p = analyse(study).set_index("test").p
    labels = plot(study, "meyniel2015_fig5").axes[-1].get_xticklabels()[1:]
    claims = {claim.id: claim for claim in load_claims()}
    for label, shuffle in zip(labels, ("pairs", "full"), strict=True):
        claim = claims[f"m15.accuracy.shuffle_{shuffle}"]
        tests = [each.removesuffix(":+") for each in (claim.tests, claim.stand_ins)]
        assert label.get_text().splitlines()[-2:] == [p_text(p[test]) for test in tests]
