"""What a user of `fit_group` is told, about simulated subjects whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from groups import QUICK, study_of, table_of
from people import loaded, raters
from populations import CHOOSERS, RATERS, draw_group
from scipy.special import expit
from scipy.stats import spearmanr

import conflearn
from conflearn.errors import ConvergenceWarning, InputError, LeftOutWarning
from conflearn.fitting.comparison import DECISIVE
from conflearn.library.group_figures import TABLES_OF
from conflearn.report.group_findings import GroupFindings
from conflearn.report.pages import Section
from conflearn.tables import write_table
from conflearn.wording import parameter_in_words


def ratings(seed=0, subjects=16, trials=80, **others):
    return table_of(*draw_group(seed, RATERS, subjects, trials, **others)[:2], "estimate")


def found(effects, model="delta"):
    """Short chains say little of the ends of the intervals of rare errors."""
    effects = effects[~effects.parameter.str.endswith(("_tails", "_lapse"))]
    rows = effects[(effects.model == model) & ((effects.low > 0) | (effects.high < 0))]
    return set(zip(rows.parameter, rows.factor, strict=True))


@pytest.fixture(scope="module")
def group():
    return conflearn.fit_group(
        study_of(ratings(1, effects={"estimate_gain": -0.8}), QUICK), ["delta"], "estimate"
    )


def test_the_tables_have_their_fixed_columns(group):
    compared = ["model", "response", "log_evidence", "best_in", "frequency", "protected_exceedance"]
    assert list(group.comparison)[:6] == compared and list(group.comparison.model) == ["delta", "constant"]
    assert list(group.subjects)[:6] == ["subject", "model", "parameter", "value", "low", "high"]
    assert list(group.effects)[:8] == [
        "model",
        "parameter",
        "factor",
        "level",
        "reference",
        "value",
        "low",
        "high",
    ]
    assert group.best() == "delta" and group.population.meaning.str.len().all()


def test_a_difference_in_gain_is_found_in_the_gain_alone(group):
    assert found(group.effects) == {("estimate_gain", "group")}


def test_a_page_gives_a_learners_null_effect_whatever_its_parameter_is_called(group, tmp_path):
    for name in ("comparison", "population", "effects"):
        # As a user's learner might have it: the name begins as those of a model of choices do.
        table = getattr(group, name).replace({"parameter": {"rate": "choice_rate"}})
        write_table(table, tmp_path / f"{name}.tsv")
    (finding,) = GroupFindings(Section.of(tmp_path, map(str, tmp_path.iterdir()))).findings
    said = " ".join(finding.effects)
    assert "choice rate" in said and parameter_in_words("estimate_gain") in said
    assert parameter_in_words("estimate_noise") not in said
    assert set(group.effects.parameter[group.effects.of_learner]) == {"rate"}


@pytest.mark.slow
def test_it_names_the_learner_of_subjects_whose_noise_has_another_form():
    group = conflearn.fit_group(
        loaded(raters(3, "hierarchical"), config=QUICK), ["hierarchical", "flat", "delta"]
    )
    assert group.best() == "hierarchical"


@pytest.mark.slow
def test_shuffled_responses_give_no_winner():
    table, rng = ratings(1), np.random.default_rng(1)
    table["estimate"] = table.groupby("subject").estimate.transform(rng.permutation)
    group = conflearn.fit_group(study_of(table, QUICK, groups={}), ["delta", "window", "flat"])
    assert group.best() is None and "no learner is shown to do better" in repr(group)
    assert group.comparison.query("model != 'constant'").protected_exceedance.max() < 0.5


def test_two_names_for_one_learner_cannot_be_told_apart():
    study = study_of(ratings(subjects=10), QUICK, groups={})
    group = conflearn.fit_group(study, ["flat", "flat_frequency"])
    assert group.best() is None and "neither learner is clearly the commonest" in repr(group)


@pytest.mark.slow
def test_a_group_that_differs_in_age_has_no_effect_once_age_is_known():
    age = np.random.default_rng(20).normal(np.repeat([30, 50], 20), 7)
    table = ratings(2, 40, shifts=(age - 40) / 20)
    study = study_of(
        table.assign(age=age[table.subject - 1]), QUICK, covariates={"age": "age"}, models=["delta"]
    )
    assert ("rate", "group") in found(conflearn.fit_group(study, factors="group").effects)
    adjusted = conflearn.fit_group(study).effects
    assert ("rate", "age") in found(adjusted) and ("rate", "group") not in found(adjusted)
    slope = adjusted.query("parameter == 'rate' and factor == 'age'").iloc[0]
    assert slope.low < 1 / 20 < slope.high

    def group_p(**options):
        return (
            conflearn.contrast(study, **options)
            .query("test == 'fit.delta.rate' and factor == 'group'")
            .p.item()
        )

    assert group_p() < 1e-4 and group_p(adjust_for="age") > 0.05


@pytest.mark.slow
def test_an_effect_of_a_condition_in_one_group_is_an_interaction():
    same = RATERS | {name: (*RATERS[name][:3], 0.05) for name in RATERS}
    parts = [
        table_of(*draw_group(seed, same, 16, 60, {"rate": effect}, effect / 2)[:2], "estimate").assign(
            block=name
        )
        for seed, name, effect in ((0, "calm", 0), (1, "rough", 1))
    ]
    table = pd.concat(parts).assign(regime=lambda rows: rows.block).sort_values("subject", kind="stable")
    group = conflearn.fit_group(study_of(table, QUICK, conditions={"regime": "regime"}), "delta")
    effect = group.effects.query("parameter == 'rate' and factor == 'group:regime'").iloc[0]
    assert (effect.level, effect.reference) == (
        "patient:rough",
        "control:calm",
    ) and 0 < effect.low < 1 < effect.high
    assert set(group.subjects.regime) == {"calm", "rough"}
    assert set(group.reliability(by="regime").split) == {"regime"}
    assert len(conflearn.regressors(group)) == len(conflearn.simulate(group).trials) == len(table)


def test_a_subject_with_few_responses_is_shrunk_and_one_with_none_is_named():
    table = ratings(subjects=10)
    table.loc[(table.subject == 1) & (table.index >= 3) | (table.subject == 2), "estimate"] = np.nan
    with pytest.warns(LeftOutWarning, match="leaves out subject 2"):
        group = conflearn.fit_group(study_of(table, QUICK, groups={}), "delta")
    rows = group.subjects.query("model == 'delta' and parameter == 'estimate_gain'").set_index("subject")
    assert (rows.high - rows.low).idxmax() == "1" and "2" not in rows.index


@pytest.mark.parametrize(
    ("change", "keys", "message"),
    [
        (lambda rows: rows[rows.subject == 1], {"groups": {}}, "at least 2 subjects"),
        (
            lambda rows: rows.assign(site=rows.group + " site"),
            {"groups": {"group": "group", "site": "site"}},
            "`group` and `site` are collinear",
        ),
        (
            lambda rows: rows.assign(group=rows.group.mask(rows.subject == 3, "typo")),
            {},
            "'typo' of `group` has one member, subject 3",
        ),
    ],
)
def test_a_design_that_cannot_be_fitted_says_why(change, keys, message):
    with pytest.raises(InputError, match=message):
        conflearn.fit_group(study_of(change(ratings(subjects=8)), QUICK, **keys), "delta")


def test_a_fit_that_has_not_converged_says_so_wherever_it_is_shown():
    short = {"group_fits": {"chains": 2, "warm_up": 20, "draws": 30, "most_draws": 30}}
    with pytest.warns(ConvergenceWarning):
        group = conflearn.fit_group(study_of(ratings(subjects=6), short), "delta")
    assert "has not converged" in repr(group) and set(group.diagnostics.draws) == {60}
    assert (
        group.best() is None and set(group.comparison.outcome) == {"unsettled"} and "unsettled" in repr(group)
    )
    assert "beats" not in repr(group)
    assert not any(table.converged.any() for table in (group.comparison, group.subjects, group.effects))
    for name in TABLES_OF:
        assert any(
            "NOT CONVERGED" in ax.get_title() + ax.get_title("left")
            for ax in conflearn.plot(group, name).axes
        )


def test_results_follow_the_seed_and_not_the_other_learners(group):
    again = conflearn.fit_group(group.study, ["flat", "delta"], "estimate").subjects.query("model == 'delta'")
    assert again.value.tolist() == group.subjects.query("model == 'delta'").value.tolist()
    other = conflearn.fit_group(
        study_of(ratings(1, effects={"estimate_gain": -0.8}), QUICK | {"seed": 9}), "delta"
    )
    assert not np.array_equal(other.subjects.value, group.subjects.value)


def test_a_learner_and_a_response_model_in_plain_python_fit_two_responses_together():
    @conflearn.learner(rate=conflearn.Parameter(0.01, 0.9, log=True))
    def mine(stimuli, rate):
        belief, beliefs = 0.5, []
        for stimulus in stimuli:
            belief += rate * ((stimulus == 0) - belief)
            beliefs.append(belief)
        return beliefs

    @conflearn.response_model("choice", slope=conflearn.Parameter(0.1, 30, log=True))
    def softmax(estimate, slope):
        return expit(slope * (2 * estimate - 1))

    stimuli, choices, truth = draw_group(4, RATERS | CHOOSERS, 8, 80)
    beliefs = np.array(
        [mine.function(1 - row, rate) for row, rate in zip(stimuli, truth["rate"], strict=True)]
    )
    noisy = (beliefs + np.random.default_rng(4).normal(0, 0.05, beliefs.shape)).clip(0, 1)
    study = study_of(table_of(stimuli, choices, "choice").assign(estimate=noisy.ravel()), QUICK, groups={})
    group = conflearn.fit_group(study, [mine], ["estimate", "choice"], response_model=softmax)
    rates = group.subjects.query("parameter == 'rate'")
    assert set(group.comparison.response) == {"estimate+choice"} and "choice_slope" in set(
        group.subjects.parameter
    )
    assert np.corrcoef(np.log(rates.value), np.log(truth["rate"]))[0, 1] > 0.9
    again = conflearn.simulate(group)
    assert again.modelled == study.modelled and again.descriptor.simulated


def test_predictive_checks_pass_the_true_model_and_fail_one_that_misses_a_habit(group):
    assert group.predictive_checks().outside.mean() < 0.15
    table = ratings(subjects=8)
    table["estimate"] = table.estimate.where(table.index % 2 == 0).ffill()
    lazy = conflearn.fit_group(study_of(table, QUICK), "delta", response_model="scaled").predictive_checks()
    assert lazy.query("check == 'repeats'").outside.all()


@pytest.mark.slow
def test_reliability_is_high_where_subjects_differ_and_not_where_they_do_not():
    varied = RATERS | {"rate": (1e-4, 1, 1.4, 0), "estimate_gain": (0, 3, -1, 0.6)}
    table = table_of(*draw_group(5, varied, 30, 120)[:2], "estimate")
    agreement = conflearn.fit_group(study_of(table, QUICK), "delta").reliability().set_index("parameter")
    assert agreement.low["estimate_gain"] > 0.6 and agreement.low["rate"] < 0 < agreement.high["rate"]


@pytest.mark.slow
def test_recovery_and_simulation_use_each_subjects_own_posterior(group):
    models, parameters = group.recovery()
    of_delta = models.query("model == 'delta'").set_index("generating_model")
    # Among those who learn nothing the two tie, since a delta rule without a gain behaves as `constant` does.
    assert of_delta.share["delta"] > 0.7
    assert of_delta.protected_exceedance["constant"] < DECISIVE <= of_delta.protected_exceedance["delta"]
    assert parameters.r.item() > 0.5
    fits = conflearn.fit(conflearn.simulate(group), "delta", recover=False)
    gains = group.subjects.query("parameter == 'estimate_gain'").value
    assert spearmanr(fits.estimate_gain, gains).statistic > 0.45


@pytest.mark.slow
def test_regressors_from_the_posterior_lie_near_those_at_its_median(group):
    rate = group.subjects.query("parameter == 'rate' and subject == '1'").value.item()
    at_median = conflearn.regressors(group.study, "delta", {"rate": rate}).query("subject == '1'")
    averaged = conflearn.regressors(group).query("subject == '1'")
    assert 0 < (averaged.surprise - at_median.surprise).abs().mean() < 0.05
    asked = conflearn.regressors(group.study, "delta", "posterior")
    assert asked.surprise.equals(conflearn.regressors(group).surprise)


def test_the_draws_have_the_layout_that_arviz_takes(group):
    given = group.draws()
    for name, draws in given["posterior"].items():
        assert draws.shape[2:] == tuple(len(given["coords"][axis]) for axis in given["dims"][name])
    medians = np.median(given["posterior"]["rate"], axis=(0, 1)).ravel()
    assert medians == pytest.approx(group.subjects.query("parameter == 'rate'").value)
