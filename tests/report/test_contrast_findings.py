"""A dataset's summary gives one answer to each question."""

from types import SimpleNamespace

import pytest

from conflearn.report.contrast_findings import ContrastFindings

DELTA_LEADS = [SimpleNamespace(model="delta", explains=True, effects_summary="1 of 5 effects")]


def contrast(test, factor, p):
    return {"test": test, "factor": factor, "p": p, "p_adjusted": p}


def findings(rows, fits=(), planned=None):
    return ContrastFindings(rows, SimpleNamespace(contrasts=planned), fits)


ROWS = [
    contrast("choice.slope", "regime", 0.4),
    contrast("choice.slope", "diagnosis:regime", 0.6),
    contrast("fit.delta.rate", "regime", 0.001),
    contrast("fit.delta.rate", "diagnosis:regime", 0.5),
    contrast("fit.flat.leak", "regime", 0.001),
    contrast("fit.flat.leak", "diagnosis:regime", None),
]


@pytest.mark.parametrize(
    ("fits", "planned", "said"),
    [
        ((), None, [1, 2, 3]),  # without a group fit, these are the only answer
        (DELTA_LEADS, None, [1]),  # a null from subjects' own fits would deny the group fit's effect
        (DELTA_LEADS, ["choice.slope", "fit.*"], [0, 1, 2, 3]),  # as planned, but for the losing learner
    ],
)
def test_the_summary_leaves_parameters_to_the_group_fit(fits, planned, said):
    assert findings(ROWS, fits, planned).said == [ROWS[index] for index in said]


def test_the_tally_counts_every_contrast_that_was_tested():
    assert findings(ROWS).tally == (
        "Significance is reached by 1 of 4 contrasts of the main measures, and by 1 of 1 contrast of other "
        "measures. Another 1 could not be tested."
    )
    assert findings(ROWS[-1:]).tally == "No contrast could be tested."
