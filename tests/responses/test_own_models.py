"""A response model of the user's own, and the inputs that it takes."""

import numpy as np
import pandas as pd
import pytest
from groups import QUICK
from people import block
from scipy.special import expit

import conflearn
from conflearn import Parameter

ONCE = {"recover": False}
TASK = {"statistic": "frequency", "p_change": 0.04}
KEYS = {
    "task": TASK,
    "columns": {"choice": "key"},
    "inputs": {"advantage": "offer"},
    "source": "simulated",
    "config": QUICK,
}


@conflearn.response_model("choice", slope=Parameter(0.1, 30, log=True), weight=Parameter(-20, 20))
def with_rewards(estimate, advantage, slope, weight):
    return expit(slope * (2 * estimate - 1) + weight * advantage)


@pytest.fixture(scope="module")
def export():
    """Each row's offer and key come before its stimulus."""
    rng, tables = np.random.default_rng(0), []
    for subject, number in np.ndindex(4, 3):
        stimuli, offer = block(rng, 150, TASK), rng.uniform(-1, 1, 150).round(2)
        before = np.append(0.5, conflearn.observe(stimuli, "delta", "frequency", rate=0.2).estimate[:-1])
        key = np.where(rng.random(150) < expit(5 * (2 * before - 1) + 3 * offer), "A", "B")
        labels = {"subject": f"s{subject}", "block": number, "stimulus": np.where(stimuli, "B", "A")}
        tables.append(pd.DataFrame(labels | {"offer": offer, "key": key}))
    return pd.concat(tables, ignore_index=True)


@pytest.fixture(scope="module")
def study(export):
    return conflearn.load(export, **KEYS, choice_timing="before")


def test_a_reward_task_is_fitted_and_simulated_again(study):
    fits = conflearn.fit(study, ["delta"], "choice", response_model=with_rewards, **ONCE)
    names = ["rate", "choice_slope", "choice_weight"]
    assert fits[names].median().tolist() == pytest.approx([0.2, 5, 3], rel=0.2)
    again = conflearn.simulate(study, fits=fits)
    assert again.trials.advantage.equals(study.trials.advantage)
    refits = conflearn.fit(again, ["delta"], response_model=with_rewards, **ONCE)
    assert refits[names].median().tolist() == pytest.approx(fits[names].median().tolist(), rel=0.3)


def test_an_input_stays_with_each_response_that_was_given_on_its_row(export, study):
    assert np.array_equal(study.responses_of("choice")["s0"].inputs["advantage"][:149], export.offer[1:150])
    rated = export.assign(confidence=(export.offer + 1) / 2)
    mixed = conflearn.load(rated, **KEYS, choice_timing="before")
    confidence = mixed.responses_of("confidence")["s1"]
    assert np.allclose(confidence.values, (confidence.inputs["advantage"] + 1) / 2)
    assert mixed.trials.advantage.equals(study.trials.advantage)
    again = conflearn.load(
        mixed.trials, task=TASK, columns={"choice": "choice"}, inputs={"advantage": "advantage"}
    )
    assert np.array_equal(
        again.responses_of("confidence")["s1"].inputs["advantage"], confidence.inputs["advantage"]
    )


@pytest.mark.filterwarnings("ignore:Choices follow")
def test_an_input_on_a_row_of_its_own_goes_with_that_rows_response(export):
    shown = export.drop(columns=["key", "offer"]).assign(phase="shown")
    rows = pd.concat([shown, export.drop(columns="stimulus").assign(phase="asked")]).sort_index(kind="stable")
    study = conflearn.load(rows, **KEYS, rows={"stimulus": {"phase": "shown"}, "choice": {"phase": "asked"}})
    assert study.trials.advantage.tolist() == export.offer.tolist()


def test_a_rating_model_gets_the_librarys_noise():
    @conflearn.response_model("estimate", anchor=Parameter(0, 1))
    def anchored(estimate, anchor):
        return anchor * 0.8 + (1 - anchor) * estimate

    values = {"rate": 0.15, "estimate_anchor": 0.4, "estimate_noise": 0.05}
    study = conflearn.simulate(None, "delta", values, response_model=anchored, subjects=3, config=QUICK)
    fits = conflearn.fit(study, "delta", "estimate", **ONCE)
    assert fits[list(values)].median().tolist() == pytest.approx(list(values.values()), rel=0.15)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda estimate, slope: estimate * np.nan, "returned NaN at response 1"),
        (
            lambda estimate, slope: estimate + 0.6,
            r"returned 1\.\d+ at response \d+, where a probability from 0 to 1",
        ),
        (lambda estimate, slope: estimate[1:], "must return one number for each of the 447 responses"),
        (lambda estimate, slope: 1 / 0, "raised ZeroDivisionError"),
        (lambda reward, slope: reward, r"takes 'reward'.*`inputs` \(advantage\)"),
    ],
)
def test_a_fault_names_the_model_and_the_subject(study, body, message):
    body.__name__ = "faulty"
    model = conflearn.response_model("choice", slope=Parameter(0, 1))(body)
    for call in (
        lambda: conflearn.fit(study, "delta", response_model=model),
        lambda: conflearn.simulate(study, "flat", {"choice_slope": 0.5}, response_model=model),
    ):
        with pytest.raises(ValueError, match=rf"subject (s0|1): the response model faulty .*{message}"):
            call()


def test_a_function_that_cannot_take_many_settings_at_once_gives_the_same_fit(study):
    def fitted(body):
        body.__name__ = "centred"
        model = conflearn.response_model("choice", slope=Parameter(0.1, 30, log=True))(body)
        return conflearn.fit(study.of_subjects(["s0"]), "delta", response_model=model, **ONCE).iloc[0]

    broadcasts = fitted(
        lambda estimate, slope: expit(slope * (estimate - estimate.mean(axis=-1, keepdims=True)))
    )
    for body in (
        lambda estimate, slope: expit(slope * (estimate - estimate.mean())),  # it would mix the settings
        lambda estimate, slope: [expit(float(slope) * each) for each in estimate - np.mean(estimate)],
    ):
        columns = ["rate", "choice_slope", "log_evidence"]
        assert fitted(body)[columns].tolist() == pytest.approx(broadcasts[columns].tolist(), rel=1e-3)


@pytest.mark.parametrize(("low", "high"), [(0, 100), (1, 7), (0, 10)])
def test_a_rating_model_on_the_files_scale_is_refused(low, high):
    @conflearn.response_model("estimate", gain=Parameter(0, 2))
    def in_points(estimate, gain):
        return low + (high - low) * (0.5 + gain * (estimate - 0.5))

    study = conflearn.simulate(subjects=2)
    for call in (
        lambda: conflearn.fit(study, "delta", response_model=in_points),
        lambda: conflearn.simulate(study, "flat", {"estimate_gain": 1}, response_model=in_points),
    ):
        with pytest.raises(ValueError, match="in_points returns ratings from .* must return them on 0 to 1"):
            call()


@pytest.mark.parametrize("name", ["logistic", "lapsing"])
def test_a_model_in_the_project_comes_before_a_built_in_one_of_its_name(export, name, tmp_path, monkeypatch):
    (tmp_path / "models").mkdir()
    (tmp_path / "models/mine.py").write_text(
        "import conflearn, scipy.special\n"
        "@conflearn.response_model('choice', greed=conflearn.Parameter(-5, 5))\n"
        f"def {name}(estimate, advantage, greed): "
        "return scipy.special.expit(10 * estimate - 5 + greed * advantage)"
    )
    monkeypatch.chdir(tmp_path)
    study = conflearn.load(
        export.query("subject == 's0'"), **KEYS, choice_timing="before", response_models={"choice": name}
    )
    for options in ({}, {"response_model": name}):
        assert conflearn.fit(study, "delta", **ONCE, **options).choice_greed.item() == pytest.approx(
            3, abs=0.8
        )


def test_a_blank_input_is_refused_only_where_it_is_needed(export):
    study = conflearn.load(
        export.assign(offer=export.offer.mask(export.index == 460)), **KEYS, choice_timing="before"
    )
    assert len(conflearn.fit(study, "delta", response_model="lapsing", **ONCE)) == 4
    with pytest.raises(ValueError, match="subject s1: .*'advantage', which is blank at response 10"):
        conflearn.fit(study, "delta", response_model=with_rewards, **ONCE)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"estimate": "offer"}, "cannot be called 'estimate'"),
        ({"advantage": "key"}, "row 1, column 'key'"),
        ({"advantage": "ofer"}, "inputs.advantage"),
    ],
)
def test_bad_inputs_are_named(export, inputs, message):
    with pytest.raises(ValueError, match=message):
        conflearn.load(export, **KEYS | {"inputs": inputs})
