"""From a plan, through the browser, to a report."""

import re
import shutil

import numpy as np
import pytest
from pages import OPEN_ALL, check_phone, check_print, check_text_and_links, opened
from projects import small_checkout, snakemake, write_yaml
from scripted import example_server, go_on, meant, play, reloaded, screen, serving

import conflearn
from conflearn.errors import InputError
from conflearn.tables import read_table

pytestmark = pytest.mark.slow
SHORT_2019 = {
    "role": "heilbron2019_main",
    "task": {"statistic": "transitions", "p_change": "1/75", "max_chunk": 300},
    "simulate": {
        "design": "streaks",
        "subjects": 4,
        "blocks": 2,
        "stimuli": 150,
        "responses": ["estimate", "confidence"],
    },
    "exclude_below": 0.18,
    "group_fit": {"in_report": False},
    "experiment": {"consent": "May we?", "stimulus_ms": 3, "gap_ms": 1, "training": {"stimuli": 30}}
    | {"send_to": "save", "completion": {"finished": "C0DE"}, "bonus": {"most": 2, "currency": "GBP"}},
}
OWN = {
    "title": "Our <b>own</b> sequences",
    "file": "sequences.csv",
    "columns": {"subject": None, "block": None, "stimulus": "ring"},
    "stimulus_a": "red",
    "task": {"statistic": "frequency", "p_change": 0.03},
    "simulate": {
        "design": "optimised",
        "subjects": 4,
        "responses": "estimate",
        "question_interval": 6,
        "spread": 0.3,
    },
    "models": ["hierarchical", "delta"],
}
CONFIG = {
    "design": {"questions": 24, "streaks_of_each_kind": 2, "least_drop": 0.2, "length_tolerance": 2},
    "power": {"pool": 12, "recovery_subjects": 8, "own_recovery_subjects": 4},
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = small_checkout(tmp_path_factory.mktemp("experiment"))
    write_yaml(lab / "data/again/dataset.yaml", SHORT_2019)
    write_yaml(lab / "data/own/dataset.yaml", OWN)
    rng = np.random.default_rng(0)
    rings = np.where(rng.random(150) < np.repeat(rng.random(5), 30), "red", "green")
    (lab / "data/own/sequences.csv").write_text("\n".join(["ring", *rings]))
    snakemake(lab, "experiment", **CONFIG)
    return lab


def test_three_scripted_subjects_go_from_one_link_to_a_report_and_a_payment_table(lab, browser):
    site, data = lab / "results/again/experiment", lab / "data/collected"
    ids = [f"5f3c9a{number}b7e2d4a1c0e8b6d2f4" for number in range(3)]
    in_last_block = "(screen, seen) => screen == 'estimate' && seen.block == 2"
    with serving(example_server(site, data)) as address:
        pages = [
            play(browser.new_context(), f"{address}/?PROLIFIC_PID={each}&STUDY_ID=s", stops_at=in_last_block)
            for each in ids
        ]
        go_on(pages[0])
        reloaded(pages[1])
        pages[2].context.set_offline(True)
        assert screen(go_on(pages[2])) == "not_sent"
        pages[2].context.set_offline(False)
        pages[2].wait_for_selector("[data-screen=sent]")
    assert [page.inner_text("code") for page in pages] == ["C0DE"] * 3
    shutil.copy(site / "dataset.yaml", data)
    snakemake(lab, "results/collected/report.html", "payments", **CONFIG)

    payments = read_table(lab / "payments/collected.tsv").set_index("recruit_id").loc[ids]
    assert payments.finished.all() and payments.bonus.between(1, 2).all()
    assert set(payments.source) == {"simulated"} and payments.attention_checks.tolist() == [2, 2, 2]
    for path in (path for path in (lab / "results").rglob("*") if path.is_file()):
        assert not any(each.encode() in path.read_bytes() + bytes(path) for each in ids), path
    trials, design = (
        read_table(lab / "results" / name) for name in ("collected/trials.tsv", "again/design.tsv")
    )
    for turn, subject, page in zip("123", payments.subject, pages, strict=True):
        rows = trials[trials.subject == subject].reset_index(drop=True)
        planned = design[design.subject == turn].reset_index(drop=True)
        answers = meant(page).query("block > 0").reset_index(drop=True)
        assert rows.stimulus.tolist() == answers.stimulus.tolist() == planned.stimulus.tolist()
        np.testing.assert_allclose(
            rows[["estimate", "confidence"]], answers[["estimate", "confidence"]], atol=1e-12
        )
        assert (
            rows.estimate.notna().tolist() == planned.question.astype(bool).tolist()
            and planned.question.sum() == 24
        )
        assert (answers.shown_as_last == answers.stimulus)[rows.estimate.notna()].all()
        assert rows[["streak", "modality", "change"]].equals(planned[["streak", "modality", "change"]])

    statistics = read_table(lab / "results/collected/statistics.tsv").set_index("test")
    assert statistics.n["streak.subjects.confidence.difference"] == 3
    assert set(trials.source) == set(statistics.source) == {"simulated"}
    assert opened(browser, lab / "results/collected/report.html").inner_text("h1 .tag") == "SIMULATED"
    with pytest.raises(InputError, match="simulated, and so give no verdict"):
        conflearn.verdicts(str(data), models=False)


@pytest.mark.parametrize("check", [check_phone, check_print, check_text_and_links])
@pytest.mark.parametrize("name", ["again", "own"])
def test_the_protocol_is_a_sound_page(lab, browser, name, check):
    check(browser, lab / f"results/{name}/protocol.html")


def test_a_replications_protocol_has_its_power_and_its_departures(lab, browser):
    page = opened(browser, lab / "results/again/protocol.html")
    streaks = page.locator("tr", has_text="Suspicious streaks cost subjects more confidence").first
    # A t of 3.7 in 23 subjects. The sizes are those of statsmodels' TTestPower.
    assert [streaks.locator("td").nth(column).inner_text() for column in (1, 3, 5)] == [
        "d = 0.77",
        "16",
        "55",
    ]
    text = page.inner_text("main")
    assert "correlate below .18" in text and "“blocks” is 2, where the paper's was 4" in text
    assert "With 4 subjects, power is under 80%" in text and "One who leaves early is replaced" in text
    assert "of at least one of the two at least 4-fold" in text and "the others are not" in text
    page.evaluate(OPEN_ALL)
    text = page.inner_text("main").partition("Provenance")[0]
    assert "Which wheel draws the next stimulus?" in text and not re.search(r"\{\w+\}", text)


def test_own_sequences_are_planned_with_optimised_and_exported(lab, browser):
    folder = lab / "results/own"
    given = (lab / "data/own/sequences.csv").read_text().split()[1:]
    for _, rows in read_table(folder / "design.tsv").groupby("subject"):
        assert rows.stimulus.map({"A": "red", "B": "green"}).tolist() == given
    assert len(list(folder.glob("sequences/*.csv"))) == 4
    page = opened(browser, folder / "protocol.html")
    assert page.inner_text("h1") == "Protocol: Our <b>own</b> sequences"
    assert page.locator("tr", has_text="follow a surprising stimulus").count() == 1


def test_new_wording_rebuilds_the_page_and_nothing_simulated(lab):
    write_yaml(lab / "data/own/dataset.yaml", OWN | {"experiment": {"wording": {"start": "Los"}}})
    (kept := lab / "results/own/experiment/own_subject-1.csv").touch()
    before = {path: path.stat().st_mtime for path in (lab / "results/own").glob("*.tsv")}
    snakemake(lab, "experiment", **CONFIG)
    assert '"start": "Los"' in (lab / "results/own/experiment/assets/study.js").read_text()
    assert kept.exists() and before == {path: path.stat().st_mtime for path in before}
