"""`fit`, `compare` and `fit_group` read one fit, and name a winner by one rule."""

import numpy as np
import pandas as pd
import pytest
from groups import QUICK, study_of, table_of
from populations import RATERS, draw_group

import conflearn
from conflearn.fitting.comparison import comparison
from conflearn.report.group_wording import comparison_sentence

pytestmark = pytest.mark.filterwarnings("ignore::conflearn.errors.LeftOutWarning")


@pytest.fixture(scope="module")
def study():
    """Subject 1 is excluded, and subject 2 has too few responses for values of their own."""
    table = table_of(*draw_group(3, RATERS, 10, 60)[:2], "estimate")
    table.loc[(table.subject == 2) & (table.index % 60 >= 5), "estimate"] = np.nan
    return study_of(table, QUICK | {"seed": 5, "fits": {"recovery_subjects": 12}}, exclude_subjects=[1])


@pytest.fixture(scope="module")
def fits(study):
    return conflearn.fit(study, ["delta", "flat"])


@pytest.fixture(scope="module")
def group(study):
    return conflearn.fit_group(study, ["delta", "flat"])


def test_compare_gives_the_group_fits_comparison(fits, group):
    pd.testing.assert_frame_equal(conflearn.compare(fits), group.comparison)
    assert set(group.comparison.n) == {8} and "2" not in set(fits.subject)
    excluded = fits.query("subject == '1' and model == 'delta'")
    assert excluded.rate.notna().all() and excluded.log_evidence.isna().all()


def test_a_table_and_a_figure_call_the_same_parameters_recoverable(study, fits, group):
    parameters = group.recovery()[1]
    flagged = {row.model: "none" if row.recoverable else row.parameter for row in parameters.itertuples()}
    assert fits.groupby("model").unrecoverable.first().to_dict() == flagged
    pd.testing.assert_frame_equal(conflearn.recovery(study, ["delta", "flat"])[1], parameters)


def test_subjects_tsv_has_the_values_of_the_fit(study, fits):
    table = conflearn.subject_table(study.with_models(["delta"])).dropna(subset="fit.delta.rate")
    assert table["fit.delta.rate"].tolist() == pytest.approx(
        fits.query("model == 'delta'").rate.tolist(), rel=0.01
    )


def test_compare_counts_only_subjects_fitted_by_every_model(fits):
    assert conflearn.compare(fits.iloc[:5]).n.tolist() == [1, 1, 1]
    with pytest.raises(ValueError, match="twice"):
        conflearn.compare(pd.concat([fits, fits]))


def outcome(evidence, failed=None):
    evidence = pd.DataFrame(evidence).assign(constant=0.0)
    table = comparison(
        evidence, pd.Series(evidence.columns != failed, evidence.columns), "choice", "lapsing", 1
    )
    return table.outcome[0], table.model[table.leads].item()


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        ({"a": [2000] + [8] * 9}, "clear"),
        ({"a": [9] * 10, "b": [9.1] * 10}, "tied"),
        ({"a": [9] * 3}, "tied"),
        ({"a": [90] * 2 + [-3] * 10}, "few"),
        ({"a": [0.05] * 20}, "none"),
    ],
)
def test_the_outcomes(evidence, expected):
    assert outcome(evidence)[0] == expected


@pytest.mark.parametrize("failed", ["a", "b", "constant"])
def test_any_fit_that_fails_its_checks_unsettles_the_comparison(failed):
    assert outcome({"a": [50] * 10, "b": [5] * 10}, failed)[0] == "unsettled"


def test_a_tie_names_the_learners_that_do_not_contend():
    turns = np.tile([2, -2], 5)
    evidence = pd.DataFrame(
        {"delta": 50 + turns, "flat": 50.1 - turns, "window": 20 + turns, "constant": 0.0}
    )
    table = comparison(evidence, pd.Series(True, evidence.columns), "choice", "lapsing", 1)
    sentence = comparison_sentence(table.to_dict("records"))
    assert sentence.endswith("There is clearly less evidence for the window model.")


def test_a_learner_with_more_evidence_than_a_contender_contends_too():
    steady, uneven = np.full(10, 49), 48 + np.tile([9, -9], 5)
    evidence = pd.DataFrame({"delta": 50.0, "flat": steady, "window": uneven, "constant": 0.0})
    table = comparison(evidence, pd.Series(True, evidence.columns), "choice", "lapsing", 1)
    assert table.model[table.contends].tolist() == ["delta", "flat", "window"]


def test_more_evidence_never_takes_a_win_away():
    rng, wins = np.random.default_rng(0), 0
    for _ in range(25):
        evidence = {"a": rng.normal(4, 3, 12), "b": rng.normal(0, 3, 12)}
        if outcome(evidence) == ("clear", "a"):
            wins += 1
            more = evidence["a"] + 0.2 + rng.exponential(300, 12) * (rng.random(12) < 0.2)
            assert outcome(evidence | {"a": more}) == ("clear", "a")
    assert wins > 5


@pytest.mark.slow
def test_the_readmes_delta_rule_converges_though_two_people_have_a_second_mode():
    """Those two either learn like the others, or copy the last stimulus and often lapse."""
    group = conflearn.fit_group(conflearn.load("mulders2023"), "delta", "estimate")
    assert group.comparison.converged.all()
