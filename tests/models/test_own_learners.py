import numba
import numpy as np
import pytest
from learners import RANGES, anchored, drifting, slow_counter
from numpy.testing import assert_allclose

import conflearn
from conflearn import Parameter
from conflearn.models.observer import Observer
from conflearn.models.registry import built_in_learners
from conflearn.statistic import Statistic

STIMULI = np.random.default_rng(0).integers(0, 2, 60)


@pytest.mark.parametrize("statistic", ["frequency", "transitions"])
def test_a_function_that_counts_equals_the_flat_model_without_a_leak(statistic):
    first = np.isin(np.arange(60), [0, 1, 3, 30])
    own, flat = (
        observer.run(STIMULI.astype(np.int8), first).to_frame().drop(columns="stimulus")
        for observer in (
            Observer.of(slow_counter, statistic, prior=1),
            Observer.of("flat", statistic, leak=np.inf),
        )
    )
    assert_allclose(own, flat, atol=1e-12)


def test_compiled_and_plain_learners_agree_and_floats_are_stimuli():
    compiled = conflearn.learner(**RANGES)(numba.njit(drifting))
    plain = conflearn.observe(STIMULI, anchored, rate=0.1, anchor=0.5)
    assert_allclose(
        conflearn.observe(STIMULI.astype(float), compiled, rate=0.1, anchor=0.5).estimate, plain.estimate
    )
    assert np.isnan(plain.confidence).all() and "confidence" not in repr(plain)


@pytest.mark.parametrize("order", [0, 1, 2, 3])
def test_a_statistic_knows_its_contexts(order):
    first, statistic = np.isin(np.arange(60), [0, 20, 21]), Statistic("any", order, ())
    opening = np.maximum.accumulate(np.arange(60) * first)
    expected = [
        sum(STIMULI[t - 1 - back] << back for back in range(order)) if t - order >= opening[t] else -1
        for t in range(60)
    ]
    assert statistic.before(STIMULI, first).tolist() == expected


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda stimuli, x: 1 / 0, "raised ZeroDivisionError: division by zero .*test_own_learners.py, line"),
        (lambda stimuli, x: np.where(np.arange(len(stimuli)) == 7, np.nan, x), "returned NaN at index 7"),
        (lambda stimuli, x: np.full(len(stimuli) + 1, x), r"returned length \d+ for \d+ stimuli"),
        (lambda stimuli, x: (stimuli * x, stimuli[1:]), r"returned length \d+ and length \d+"),
        (lambda stimuli, x: None, "returned None"),
        (lambda stimuli, x: stimuli + x, "where a probability from 0 to 1 is needed"),
        (
            lambda stimuli, x: (stimuli * x, np.full(len(stimuli), np.inf)),
            "where a finite confidence is needed",
        ),
    ],
)
def test_a_faulty_learner_is_named_with_the_subject_and_the_parameters(body, message):
    body.__name__ = "faulty"
    faulty, study = conflearn.learner(x=Parameter(0.25, 0.5))(body), conflearn.simulate(subjects=2)
    for call in (
        lambda: conflearn.fit(study, [faulty]),
        lambda: conflearn.simulate(model=faulty, parameters={"x": 0.25}),
    ):
        with pytest.raises(
            ValueError, match=rf"subject 1, block 1: the learner faulty\(x=0\.[2-5]\d*\) .*{message}"
        ):
            call()


def test_a_fault_names_the_subject_on_whose_stimuli_it_happens():
    study = conflearn.simulate(task={"statistic": "frequency", "p_change": 0.01}, subjects=3)
    fatal = (study.trials.query("subject == '3' and block == '2'").stimulus == "B").to_numpy()

    @conflearn.learner()
    def picky(stimuli):
        return np.full(len(stimuli), np.nan if np.array_equal(stimuli, fatal) else 0.5)

    with pytest.raises(ValueError, match="subject 3, block 2"):
        conflearn.fit(study, picky)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda stimuli: np.full(len(stimuli), 1 - stimuli.mean()), "looks ahead"),
        (lambda stimuli: 1.0 - np.roll(stimuli, -1), "looks ahead"),
        (lambda stimuli: np.linspace(0, 1, len(stimuli)), "looks ahead"),
        (lambda stimuli: (stimuli * 1.0, np.cumsum(stimuli[::-1])[::-1]), "looks ahead"),
        (lambda stimuli, draws=np.random.default_rng(0): draws.random(len(stimuli)), "second run"),  # noqa: B008
    ],
)
def test_the_check_finds_looking_ahead_and_noise(body, message):
    with pytest.raises(ValueError, match=message):
        conflearn.check_learner(conflearn.learner()(body))


@pytest.mark.parametrize("model", [*built_in_learners(), anchored, slow_counter])
def test_sound_learners_pass_the_check(model):
    assert "passed" in conflearn.check_learner(model, symmetric=model != "pid")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: conflearn.observe("AB", anchored, rate=0.1), "needs a value for anchor"),
        (lambda: conflearn.observe("AB", anchored, rat=0.1), "did you mean 'rate'"),
        (lambda: conflearn.observe("AB", drifting), "under @conflearn.learner"),
        (lambda: conflearn.learner(n=Parameter(0, 1)), "cannot be called 'n'"),
        (lambda: conflearn.learner(rate=(0, 1)), "must be a conflearn.Parameter"),
        (lambda: conflearn.learner(pace=Parameter(0, 1))(drifting), r"must take \(stimuli, pace\)"),
        (lambda: Parameter(0, 1, log=True), "needs low > 0"),
        (lambda: Parameter(1, 1), "low < high"),
    ],
)
def test_mistakes_in_a_declaration_are_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
