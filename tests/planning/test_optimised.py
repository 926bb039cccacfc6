"""Designs that are optimised, and a lab's own sequences."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from projects import write_yaml

import conflearn
from conflearn.documents import merged
from conflearn.errors import InputError
from conflearn.library.simulating import _planned
from conflearn.pipeline.sequences import write_sequences
from conflearn.planning.disagreement import Signals
from conflearn.planning.optimised import _spaced

PAPERS = {
    "task": {"statistic": "transitions", "p_change": "1/75", "max_chunk": 300},
    "simulate": {"design": "optimised", "subjects": 8, "responses": ["estimate"], "spread": 0.3},
    "models": ["hierarchical", "flat", "delta"],
}
SHORT = {"simulate": {"blocks": 2, "stimuli": 120, "question_interval": 8}}
FEW = {"design": {"candidates": 200}}


def plan(folder, *changes):
    keys = PAPERS
    for change in changes:
        keys = merged(keys, change)
    write_yaml(folder / "plan/dataset.yaml", keys)
    return folder / "plan"


@pytest.mark.slow
def test_it_misidentifies_a_third_fewer_and_bends_the_task_little(tmp_path):
    table = conflearn.compare_designs(plan(tmp_path), config={"power": {"recovery_subjects": 100}})
    values = table.pivot(index="measure", columns="design", values="value")
    assert values.ordinary["all"] == pytest.approx(0.4, abs=0.1)
    assert values.optimised["all"] < 2 / 3 * values.ordinary["all"]
    bends = (values.optimised / values.ordinary - 1)[table.measure[table.kind == "task"].unique()]
    assert len(bends) == 6 and bends.abs().max() < 0.3  # the limit, and the luck of these subjects' blocks


@pytest.mark.slow
def test_it_measures_a_parameter_better(tmp_path):
    measured = {"simulate": {"account": "delta", "measure": "rate", "parameters": {"rate": 0.1}}}
    config = {"design": {"candidates": 600}, "power": {"recovery_subjects": 150}}
    errors = conflearn.compare_designs(plan(tmp_path, SHORT, measured), config=config).query(
        "kind == 'error'"
    )
    assert errors.value.iloc[1] < 0.85 * errors.value.iloc[0]


def test_it_keeps_the_sizes_the_conditions_and_the_seed(tmp_path):
    rates = {"task": {"p_change": {"by": "regime", "values": {"stable": 0, "volatile": 0.1}}}}
    planned = _planned(plan(tmp_path, SHORT, rates), None, FEW)
    design = planned.trials(8)
    blocks = design.groupby(["subject", "block"], observed=True)
    assert (blocks.size() == 120).all() and blocks.question.sum().between(14, 15).all()
    assert (blocks.change.any() == (blocks.regime.first() == "volatile")).all()
    assert design.equals(planned.trials(20).iloc[: len(design)].pipe(lambda rows: rows.astype(design.dtypes)))
    reseeded = replace(planned, config=planned.config.but(seed=2))
    assert not design.stimulus.equals(reseeded.trials(8).stimulus)


def test_what_a_rival_leaves_is_the_residual_of_its_best_line():
    rng = np.random.default_rng(0)
    truth, rival, asked = rng.normal(size=40), rng.normal(size=(40, 6)), rng.random(40) < 0.5
    residuals = [truth - np.polyval(np.polyfit(x[asked], truth[asked], 1), x) for x in rival.T]
    best = min(residuals, key=lambda residual: (residual[asked] ** 2).sum())
    np.testing.assert_allclose(Signals(truth, rival).unexplained(asked), best**2)


@pytest.mark.parametrize("seed", range(10))
def test_questions_are_spread_and_seldom_follow_a_surprise(seed):
    rng = np.random.default_rng(seed)
    surprising = rng.random(380) < 0.2
    worth = rng.random(380) * (1 + 9 * surprising) * np.linspace(1, 0.01, 380)
    places = np.flatnonzero(_spaced(worth, 25, surprising, 4))
    assert len(places) == 25 and 3 <= surprising[places].sum() <= 4
    assert np.diff(places).min() >= 6 and np.diff([0, *places, 380]).max() <= 45


def test_exported_sequences_can_be_planned_with_again(tmp_path):
    design = _planned(plan(tmp_path, SHORT, {"simulate": {"design": "periodic"}}), None, None).trials(3)
    write_sequences(design, tmp_path / "plan/sequences")
    own = {
        "file": "sequences/subject_{subject}.csv",
        "columns": {"block": "block_number", "trial": "trial_number"},
    }
    again = _planned(plan(tmp_path, own, {"simulate": {"design": "periodic"}}), None, None).trials(6)
    for name in ("stimulus", "question", "change"):
        assert again[name].tolist() == 2 * design[name].tolist()


def test_sequences_without_responses_or_probabilities_get_power_and_recovery(tmp_path):
    rng = np.random.default_rng(0)
    folder = plan(tmp_path, {"file": "own.csv", "simulate": {"design": "periodic", "question_interval": 4}})
    stimuli = np.where(rng.random(300) < np.repeat(rng.random(6), 50), "A", "B")
    frame = pd.DataFrame(
        {"subject": "x", "block": np.repeat(["early", "late"], [100, 200]), "stimulus": stimuli}
    )
    frame.to_csv(folder / "own.csv", index=False)
    small = {"power": {"pool": 30, "own_recovery_subjects": 4}}
    assert conflearn.load(folder).trials.stimulus.tolist() == 8 * list(stimuli)
    assert conflearn.power(folder, {"estimate.weight": 1}, config=small).rate.iloc[1] > 0.9
    assert len(conflearn.recovery(folder, config=small)[0]) == 9
    with pytest.raises(InputError, match="To plan a study on these sequences, add `simulate`"):
        conflearn.load(frame, task=PAPERS["task"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"models": ["flat"]}, "needs two `models`"),
        ({"simulate": {"measure": "p_chang"}}, "must be a parameter.*p_change"),
        ({"simulate": {"design": "periodic", "measure": "p_change"}}, "needs `design: optimised`"),
        ({"simulate": {"responses": ["change_reports"]}}, "needs a response that a learner fits"),
        ({"file": "own.csv"}, "the `file` gives the sequences"),
    ],
)
def test_a_plan_that_cannot_be_optimised_says_why(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        conflearn.load(plan(tmp_path, SHORT, change), config=FEW)
