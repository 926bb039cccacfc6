"""Sentences that a scientist may copy must be true, and in plain words."""

import re

import numpy as np
import pytest
from studies import simulated

from conflearn.analyses.contrast_sentences import contrast_sentence
from conflearn.analyses.registry import chosen
from conflearn.analyses.statements import correlation, level, trend
from conflearn.report.dataset_page import real_results
from conflearn.report.group_findings import _by_reason, _recovery
from conflearn.report.group_wording import effect_sentence
from conflearn.stats.group import Measurement, t_test
from conflearn.stats.subjects import PerSubject
from conflearn.wording import number, p_value, unit_interval

NOISE = np.linspace(-0.1, 0.1, 18)
UPWARD, DOWNWARD = r"\b(rose|was above|positively)\b", r"\b(fell|was below|negatively)\b"
CODE = r"[a-z]_[a-z]|[a-z]\.[a-z]|\de[-+]\d|[{}]|\bnan\b|  |\b(\w+) \1\b"


def result_at(mean, **options):
    return t_test("x", PerSubject.of(np.arange(18).astype(str), mean + NOISE, ""), **options)


@pytest.fixture(scope="module")
def declared():
    studies = [simulated(name, 2) for name in ("sim2015", "sim2019", "sim2019_control")]
    return {
        test: statement
        for study in studies
        for analysis in chosen(study)
        for test, statement in analysis.statements(study).items()
    }


@pytest.mark.parametrize(
    ("mean", "is_up", "is_down"), [(0.3, True, False), (-0.3, False, True), (0.001, False, False)]
)
def test_every_declared_test_says_what_was_found(declared, mean, is_up, is_down):
    row = result_at(mean)
    assert len(declared) > 300
    for test, statement in declared.items():
        sentence = statement.sentence(row)
        assert sentence[0].isupper() and sentence.endswith(".") and not re.search(CODE, sentence), sentence
        assert statement.kind != "plain", test
        if statement.kind == "quantity":
            assert "signif" not in sentence.replace(statement.subject[1:], "") and "p =" not in sentence
            continue
        verb = sentence.replace(statement.subject[1:], "").replace(statement.other, "")
        found = [bool(re.search(pattern, verb)) for pattern in (UPWARD, DOWNWARD, "did not .*significantly")]
        assert found == [is_up, is_down, not (is_up or is_down)], sentence


def test_a_sentence_is_in_apa_style():
    row = Measurement("x", -0.1234, 0.04, -3.085, 17, 0.0067, -0.2, -0.05, -0.727, 18)
    assert trend("confidence", "the error").sentence(row) == (
        "Confidence fell with the error, mean weight = −0.123, 95% CI [−0.2, −0.05], t(17) = −3.08, "
        "p = .007, d = −0.73."
    )
    assert "mean r = −.12, 95% CI [−.20, −.05]" in correlation("confidence", "the error").sentence(row)


def test_a_one_tailed_test_is_marked_and_claims_nothing_in_its_other_direction():
    sentence = level("the correlation").sentence(result_at(-0.3, one_tailed=True))
    assert sentence.startswith("The correlation was not significantly above 0") and "(one-tailed)" in sentence


@pytest.mark.parametrize(
    ("value", "adjusted", "finding"),
    [
        (0.1, 0.01, "was higher in"),
        (-0.1, 0.01, "was lower in"),
        (0.1, 0.962, "did not differ significantly"),
    ],
)
def test_a_contrasts_outcome_is_that_of_its_adjusted_p(value, adjusted, finding):
    row = {"measure": "the learning rate", "factor": "dx", "level": "patient", "reference": "control"}
    row |= {"method": "Welch", "value": value, "low": -0.2, "high": 0.2, "t": 3.0, "df": 15.26, "p": 0.007}
    row |= {"p_adjusted": adjusted, "effect_size": 0.7, "level_mean": 0.3, "level_sd": 0.1}
    sentence = contrast_sentence(row | {"reference_mean": 0.2, "reference_sd": 0.1})
    assert sentence.startswith(f"The learning rate {finding}")
    assert "the patient group (M = 0.3, SD = 0.1)" in sentence


def test_numbers_at_their_edges():
    assert [p_value(p) for p in (0, 0.001, 1, None)] == ["< .001", ".001", "> .999", ""]
    assert [number(x) for x in (12345.6, 0.0, 6.28e-05, None)] == ["12,346", "0", "0.0000628", ""]
    assert [unit_interval(r) for r in (0.32, -0.00933, -0.001)] == [".32", "−.01", ".00"]


@pytest.mark.parametrize(("simulated", "is_doubted"), [(4, False), (10, True)])
def test_a_design_is_doubted_only_from_a_simulated_group_of_its_own_size(simulated, is_doubted):
    row = {"generating_model": "flat", "model": "flat", "share": 0.75, "protected_exceedance": 0.8}
    sentence = _recovery([row | {"n": simulated}], subjects=10)
    assert f"Of {simulated} subjects" in sentence and ("could well miss it" in sentence) == is_doubted


@pytest.mark.parametrize(("low", "has_caveat"), [(0.1, True), (-0.1, False)])
def test_an_effect_that_was_found_among_many_says_so(low, has_caveat):
    ends = {"value": 0.3, "low": low, "high": 0.5}
    own = {"difference": 0.3, "difference_low": low, "difference_high": 0.5}
    labels = {"factor": "group", "level": "patient", "reference": "control", "parameter": "rate"}
    fit = {"model": "reduced_bayes", "response": "estimate", "converged": True, "decided_by": None}
    sentence = effect_sentence(ends | own | labels | fit, among=7)
    assert "the reduced Bayes model" in sentence and ("one of 7 effects" in sentence) == has_caveat


def test_notes_with_one_reason_give_it_once():
    notes = ["A is out: it is slow.", "No colon.", "B is out: it is slow.", "C is out: it is odd."]
    assert _by_reason(notes) == ["A is out. B is out. In each case, it is slow.", notes[1], notes[3]]


def test_a_real_result_beside_its_power_says_if_it_goes_the_other_way():
    rate, seen = {"factor": None, "sign": -1}, {"df": 48, "p": 0.033}
    rates = [rate | {"test": name, "label": name} for name in ("along", "against", "shuffled", "absent")]
    rates.append({"test": "along", "label": "by group", "factor": "group", "sign": None})
    tests = {"along": -2.19, "against": 2.19, "shuffled": None, "shuffled.excess": -2.19}
    assert real_results(rates, {name: seen | {"t": t} for name, t in tests.items()}) == {
        "along": "This sample gave t(48) = −2.19, p = .033.",
        "against": "This sample gave t(48) = 2.19, p = .033, against the expected direction.",
        "shuffled": "This sample gave t(48) = −2.19, p = .033.",
    }
    slight = {"against": {"t": 0.05, "df": 48, "p": 0.957}}
    assert real_results(rates, slight) == {"against": "This sample gave t(48) = 0.05, p = .957."}
