"""The simulated cohorts, with a stand-in for original data, through to the verdicts."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.stats
from pages import check_phone, check_print, check_text_and_links
from projects import FEW, SMALL, run, small_checkout, snakemake, write_yaml
from studies import CONFIG, built_in

import conflearn
from conflearn.config import load_config
from conflearn.models.registry import find_learner
from conflearn.papers.claims import load_claims, load_readings
from conflearn.papers.heilbron2019.resemblance import MEASURES
from conflearn.papers.registry import PAPERS
from conflearn.plugins import COMPARED_LEARNERS
from conflearn.report.baseline import compare
from conflearn.report.cohorts import cohort_statistics
from conflearn.tables import read_table
from conflearn.task.subjects import simulate_dataset

pytestmark = pytest.mark.slow

ROLES = {
    "meyniel2015_main": "sim2015",
    "meyniel2015_control": "sim2015_control",
    "heilbron2019_main": "sim2019",
    "heilbron2019_both": "sim2019",
    "heilbron2019_control": "sim2019_control",
    "simulations": "simulations",
}


def add_stand_in(folder):
    """Simulated subjects in a MAT file, declared original so that the human rules run."""
    data = np.empty((FEW, 4), dtype=object)
    for (subject, block), rows in simulate_dataset(
        built_in("sim2015").but(simulate={"subjects": FEW}), CONFIG
    ).groupby(["subject", "block"]):
        asked, reports = rows.dropna(subset="estimate"), rows.dropna(subset="reported_position")
        data[int(subject) - 1, int(block) - 1] = {
            "s": np.where(rows.stimulus == "A", 1, 2),
            "p": rows.filter(like="generative").to_numpy(),
            "eye": int(rows.modality.iloc[0] == "visual"),
            **{name: asked[name].to_numpy() for name in ("trial", "estimate", "confidence")},
            "when": reports.trial.to_numpy(),
            "ago": (reports.trial - reports.reported_position).to_numpy(),
        }
    fields = {
        "stimulus": "s",
        "generative_a_after_a": "p[:][1]",
        "generative_a_after_b": "p[:][2]",
        "modality": "eye",
    }
    fields |= {"estimate": "estimate", "confidence": "confidence", "reported_lag": "ago"}
    apart = {"estimate": "trial", "confidence": "trial", "reported_lag": "when"}
    descriptor = {
        "file": "S1.mat",
        "source": "original",
        "role": "meyniel2015_main",
        "task": {"statistic": "transitions", "p_change": "1/75", "max_chunk": 300},
        "columns": {ours: f"d[subject][block].{field}" for ours, field in fields.items()},
        "stored_apart": {ours: f"d[subject][block].{field}" for ours, field in apart.items()},
        "labels": {"modality": {0: "auditory", 1: "visual"}},
        "stimulus_a": 1,
        "derive_changes": True,
    }
    write_yaml(folder / "data/stand_in/dataset.yaml", descriptor)
    scipy.io.savemat(folder / "data/stand_in/S1.mat", {"d": data})


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = small_checkout(tmp_path_factory.mktemp("verdicts"))
    add_stand_in(folder)
    snakemake(
        folder, "results/replication.tsv", *(f"results/{name}/statistics.tsv" for name in set(ROLES.values()))
    )
    return folder / "results"


def test_every_claim_maps_to_tests_that_were_run(results):
    tests = {
        role: set(read_table(results / name / "statistics.tsv").dropna(subset="value").test)
        for role, name in ROLES.items()
    }
    claims = [claim for claim in load_claims() if claim.role in ROLES]
    assert {claim.id for claim in claims} == {
        claim.id for claim in load_claims() if PAPERS[claim.paper].is_subject
    }
    for claim in claims:
        named = {term.test for term in claim.terms + claim.comparison_terms}
        named |= {
            term.test for each in load_readings() if each.id == claim.id for term in each.of(claim).terms
        }
        named -= {"h19.streaks.interaction"}  # a claim, whose published value is the matching effect
        assert claim.terms and named <= tests[claim.role], claim.id


def test_only_original_data_judge_human_claims(results):
    table = read_table(results / "replication.tsv").assign(role=[claim.role for claim in load_claims()])
    assert table.id.tolist() == [claim.id for claim in load_claims()]
    judged = table.verdict != "needs data"
    assert judged.equals((table.basis == "model") | (table.role == "meyniel2015_main"))
    assert set(table.dataset[judged & (table.basis == "human")]) == {"stand_in"}
    assert not table.extension.dropna().str.contains("sim20").any()


def test_the_three_answers_agree_with_the_rows_behind_them(results):
    verdicts, readings, others = (
        read_table(results / f"{name}.tsv") for name in ("replication", "readings", "independent")
    )
    assert set(others.id) == set(
        verdicts.id[verdicts.independent.notna() & (verdicts.independent != "no data")]
    )
    assert not others.duplicated(["id", "dataset", "observer"]).any()
    assert set(others.dataset[others.id.str.startswith("m15.")]) == {"mulders2023"}  # never the paper's own
    assert np.allclose(others.p, 2 * scipy.stats.t.sf(others.t.abs(), others.df), rtol=1e-4)
    assert not readings.duplicated(["id", "reading"]).any()
    assert not (
        readings.verdict[readings.id.isin(verdicts.id[verdicts.basis == "model"])] == "needs data"
    ).any()
    explained = verdicts.dropna(subset="explained_by")
    assert len(explained) and not (explained.verdict == "reproduced").any()
    reproducing = set(readings[readings.verdict == "reproduced"][["id", "reading"]].itertuples(index=False))
    assert {(row.id, row.explained_by.split("; or ")[0]) for row in explained.itertuples()} <= reproducing


def test_simulated_subjects_are_set_beside_people_on_every_measure(results):
    table = read_table(results / "overview/tables/resemblance.tsv")
    assert table.groupby("test").source.nunique().to_dict() == dict.fromkeys(MEASURES, 2)


def test_the_2019_roles_have_the_authors_observer(results):
    for name, options in (("sim2019", {"grid": 20, "lookahead": True}), ("sim2015", {})):
        trace = read_table(results / name / "traces.tsv").head(380)
        assert np.allclose(trace.confidence, conflearn.observe(trace.stimulus, **options).confidence)


def test_a_mat_file_gives_the_statistics_of_the_table_that_it_was_made_from(results):
    stand_in, source = (
        read_table(results / name / "statistics.tsv").set_index("test") for name in ("stand_in", "sim2015")
    )
    tests = [
        "confidence.beyond_factors",
        "reports.hit_minus_miss",
        "reports.informedness",
        "modality.visual.estimate.slope",
    ]
    assert stand_in.t[tests].tolist() == pytest.approx(source.t[tests].tolist())


def test_no_simulated_cohort_raises_a_warning(results):
    analysed = {path.parents[1].name for path in results.glob("*/tables/quality_summary.tsv")}
    assert analysed == {*ROLES.values(), "mulders2023", "stand_in"} - {"simulations"}
    assert not list(results.glob("*/tables/quality_warnings.tsv"))


def test_results_depend_on_neither_the_process_nor_the_split_into_jobs(results):
    stored = read_table(results / "cohorts/sim2019/0-1.tsv").query("cohort == 1")
    alone = cohort_statistics(built_in("sim2019"), load_config(SMALL), [1]).query("setting == 'stated'")
    assert len(alone) > 100 and np.array_equal(stored.value, alone.value, equal_nan=True)
    study = conflearn.load(results.parent / "data/sim2015", config=SMALL)
    own = conflearn.analyse(study).set_index("test")
    stored = read_table(results / "sim2015/statistics.tsv").set_index("test").loc[own.index]
    assert np.allclose(stored[["value", "p"]], own[["value", "p"]], rtol=1e-6, equal_nan=True)


@pytest.fixture(scope="module")
def widened(results, tmp_path_factory):
    """A copy, since these targets rewrite the verdicts."""
    project = shutil.copytree(results.parent, tmp_path_factory.mktemp("widened") / "copy", symlinks=True)
    run(project, "learners", "power", "--cores", "2", datasets=["mulders2023"])
    return project


@pytest.mark.parametrize(("name", "folder"), [("learners", "overview/learners"), ("power", "power")])
def test_the_small_headlines_have_not_moved(widened, name, folder):
    """To renew them, copy this run's headlines.tsv over the stored one."""
    stored = read_table(Path(__file__).with_name(f"small_{name}.tsv"))
    comparison = compare({name: read_table(widened / "results" / folder / "headlines.tsv")}, {name: stored})
    assert (comparison.checked, comparison.moved, comparison.added) == ([name], [], [])


@pytest.mark.parametrize("check", [check_phone, check_print, check_text_and_links])
def test_the_report_with_learners_and_power_is_a_sound_page(widened, browser, check):
    check(browser, widened / "results/report.html")


def test_the_learners_target_puts_every_learner_through_the_tests_and_into_the_report(widened):
    tables = widened / "results/overview/learners/tables"
    assert set(read_table(tables / "learner_tests.tsv").learner) == set(
        filter(has_confidence, COMPARED_LEARNERS)
    )
    compared = read_table(tables / "learner_comparison.tsv").query("response == 'estimate'")
    assert set(compared.model) == set(COMPARED_LEARNERS)
    assert 'id="learners"' in (widened / "results/report.html").read_text(encoding="utf-8")


def has_confidence(name):
    parameters = find_learner(name).parameters
    values = {key: parameter.default or parameter.low for key, parameter in parameters.items()}
    return np.isfinite(conflearn.observe("AAB", name, **values).confidence).all()
