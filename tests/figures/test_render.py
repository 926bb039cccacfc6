"""Figures are drawn for whatever the data allow."""

import pytest
from studies import awkward_study

from conflearn.analyses.registry import ANALYSES, run_named
from conflearn.figures.catalogue import drawable
from conflearn.figures.render import render
from conflearn.pipeline.store import save_result
from conflearn.tables import read_table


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
    save_result(
        run_named(awkward_study(name, case), ANALYSES),
        tmp_path / "statistics.tsv",
        tmp_path / "tables",
        "simulated",
    )
    figures = drawable({path.stem for path in tmp_path.glob("tables/*.tsv")})
    for figure in figures:
        render(figure, tmp_path / "tables", read_table(tmp_path / "statistics.tsv"), "Title", tmp_path)
    assert {path.stem for path in tmp_path.glob("*.pdf")} == set(figures) >= {"meyniel2015_fig2", "quality"}
    assert (tmp_path / "meyniel2015_fig2a.tsv").read_bytes() == (
        tmp_path / "tables/example_block.tsv"
    ).read_bytes()
