"""The public calls, as from a notebook."""

import doctest
import inspect
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from groups import BRIEF
from learners import anchored, slow_counter
from projects import PILOT, ROOT, add_pilot, call

import conflearn
from conflearn.analyses.changes.beliefs import observer_log_samples
from conflearn.errors import MiscodingWarning

KEYS = {name: value for name, value in PILOT.items() if name != "file"}


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def frame():
    return pd.read_csv(ROOT / "docs/example/pilot.csv")


@pytest.mark.parametrize("name", conflearn.__all__)
def test_every_public_name_has_an_example_that_runs(name, lab):
    public = getattr(conflearn, name)
    example = doctest.DocTestParser().get_doctest(
        inspect.getdoc(public), dict(vars(inspect.getmodule(public))), name, None, 0
    )
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed
    assert not list(lab.iterdir())


def test_a_folder_a_file_a_name_a_frame_and_a_trial_table_give_one_study(lab, frame):
    add_pilot(lab)
    trials = conflearn.load("data/pilot").trials
    nested = frame.assign(**{"slider.response": [{"Q0": answer} for answer in frame["slider.response"]]})
    for source in (lab / "data/pilot/dataset.yaml", "pilot"):
        pd.testing.assert_frame_equal(conflearn.load(source).trials, trials)
    for table in (frame, frame.set_index(["participant", "session"]), frame.convert_dtypes(), nested):
        pd.testing.assert_frame_equal(conflearn.load(table, **KEYS).trials, trials)
    pd.testing.assert_frame_equal(
        conflearn.load(trials, task=PILOT["task"]).trials, trials
    )  # still simulated


def test_true_and_false_can_be_named_as_stimuli(frame):
    flags = frame.dropna(subset="tone").assign(tone=lambda rows: rows.tone == "high")
    assert conflearn.load(flags, **KEYS | {"stimulus_a": True}).trials.equals(
        conflearn.load(frame, **KEYS).trials
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda frame: conflearn.load(frame), "`task` is required"),
        (lambda frame: conflearn.load(frame, **KEYS, colums={}), "did you mean 'columns'"),
        (
            lambda frame: conflearn.load(frame, **KEYS | {"scales": {}}),
            r"the DataFrame, row \d+, column 'slider.response'",
        ),
        (lambda frame: conflearn.load(frame, **KEYS, role="meyniel2015"), "did you mean 'meyniel2015_main'"),
        (lambda frame: conflearn.load("mulders"), "did you mean 'mulders2023'"),
        (lambda frame: conflearn.load(ROOT / "docs/example/pilot.csv"), "is not a descriptor"),
        (lambda frame: conflearn.fit(conflearn.load(frame, **KEYS), ["flta"]), "did you mean 'flat'"),
        (
            lambda frame: conflearn.fit(conflearn.load(frame, **KEYS), response="confidence"),
            "one that the study has",
        ),
        (
            lambda frame: conflearn.analyse(conflearn.load(frame, **KEYS), ["U shape"]),
            "no confidence ratings",
        ),
        (
            lambda frame: conflearn.plot(conflearn.load(frame, **KEYS), "meyniel2015_fig5"),
            "no confidence ratings",
        ),
        (lambda frame: conflearn.plot(conflearn.load(frame, **KEYS), "qualty"), "did you mean 'quality'"),
        (lambda frame: conflearn.power(tests={"estimate.wieght": 1}), "did you mean 'estimate.weight'"),
        (lambda frame: conflearn.simulate(model="flat", parameters={"lek": 3}), "did you mean 'leak'"),
        (lambda frame: conflearn.simulate(subjects=0), "subjects: should be greater"),
    ],
)
def test_mistakes_are_named(frame, call, message):
    with pytest.raises(ValueError, match=message):
        call(frame)


def test_miscoding_warns_in_a_notebook_too(frame):
    with pytest.warns(MiscodingWarning, match="correlate negatively"):
        conflearn.analyse(conflearn.load(frame, **KEYS | {"stimulus_a": "low"}), ["quality"])


def test_a_study_shows_itself_and_keeps_its_title_as_text(frame):
    study = conflearn.load(frame, **KEYS)
    assert "6 simulated subjects, 2,280 stimuli in 12 blocks" in repr(study)
    assert "&lt;b&gt;Pilot" in study._repr_html_() and "<b>" not in study._repr_html_()
    assert conflearn.plot(study)._repr_png_().startswith(b"\x89PNG")


def test_a_learner_with_an_underscore_is_in_the_tables_and_the_figure():
    study = conflearn.simulate(
        "sim2019", subjects=3, config={"fits": {"grid_points": 7, "candidates": 8, "starts": 1}}
    )
    study = conflearn.load(
        study.trials,
        task={"statistic": "transitions", "p_change": "1/75"},
        models=["flat", slow_counter, anchored],
    )
    quick = replace(study, config=study.config.but(fits={"candidates": 8, "starts": 1}))
    fits = conflearn.fit(quick, response_model=["identity", "linear"])
    tests = set(
        conflearn.analyse(study, ["model comparison, fitted", "streaks, fitted models"], fits=fits).test
    )
    assert {"cv.estimate.slow_counter.minus_flat", "fit.estimate.drifting.anchor"} <= tests
    assert "streak.fitted_to_confidence.slow_counter.confidence.difference" in tests
    axes = conflearn.plot(study, "model_comparison", fits=fits).axes
    assert {"Fitted prior", "Fitted rate", "Fitted anchor", "Fitted memory (leak)"} <= {
        ax.get_ylabel() for ax in axes
    }
    assert any(label.get_text().startswith("Slow_counter\np") for label in axes[0].get_xticklabels())


def test_a_learner_can_be_the_observer(frame):
    study = conflearn.load(frame, **KEYS, observer={"model": anchored, "rate": 0.1, "anchor": 0})
    expected = conflearn.observe(study.trials.stimulus[:190], anchored, rate=0.1, anchor=0).estimate
    assert np.allclose(study.traces.estimate[:190], expected)
    assert conflearn.analyse(study).set_index("test").value["estimate.correlation"] > 0.3


def test_subjects_simulated_like_a_real_study_get_its_sequences_and_are_labelled():
    people = conflearn.load("mulders2023")
    study = conflearn.simulate(people, "flat", subjects=28)
    first, last = (study.trials[study.trials.subject == name].reset_index() for name in ("1", "28"))
    own = people.trials[people.trials.subject == "2"].reset_index()
    assert first.stimulus.equals(own.stimulus) and last.estimate.isna().equals(own.estimate.isna())
    assert not first.estimate.equals(last.estimate)
    assert set(conflearn.analyse(study, "estimates").source) == {"simulated"}


@pytest.mark.slow
def test_power_tells_an_effect_from_none():
    config = BRIEF | {"power": {"pool": 216}}
    rates = conflearn.power("mulders2023", {"estimate.weight": 1}, subjects=[6], config=config)
    assert rates.subjects.unique().tolist() == [6, 27]
    by_account = rates.groupby("account").rate
    assert by_account.min()["hierarchical"] > 0.9 and by_account.max()["random"] < 0.15
    idle = {"rate": 0.1, "anchor": 1}
    own = conflearn.power("mulders2023", {"estimate.weight": 1}, anchored, parameters=idle, config=config)
    assert set(own.account) == {"drifting"} and own.rate.max() < 0.3


def test_nothing_remembered_goes_stale():
    study = conflearn.simulate(subjects=2)
    flat, before = study.models["flat"], observer_log_samples(study)
    original = study.trace(flat).estimate
    swapped = study.with_columns(stimulus=study.table.stimulus.map({"A": "B", "B": "A"}))
    assert np.allclose(swapped.trace(flat).estimate, 1 - original)
    assert np.allclose(swapped.table.observer_estimate, 1 - study.table.observer_estimate)
    stricter = replace(study, config=study.config.but(detection={"threshold": 0.9}))
    assert not np.array_equal(observer_log_samples(stricter), before)
    fewer = study.with_columns(
        **{name: study.table[name].where(study.table.trial < 99) for name in study.responses}
    )
    assert len(observer_log_samples(fewer)) == fewer.asked.sum() < len(before)
    assert not np.array_equal(observer_log_samples(study.with_observer({"p_change": 0.3})), before)


def test_the_import_loads_nothing_heavy(lab):
    code = (
        "import conflearn, sys; print(conflearn.__version__, {'numpy', 'numba', 'pandas'} & set(sys.modules))"
    )
    assert call([sys.executable, "-c", code], lab).split() == [conflearn.__version__, "set()"]
