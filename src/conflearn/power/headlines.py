"""The papers' headline tests."""

from collections.abc import Iterable
from typing import NamedTuple

from conflearn.analyses.registry import run_named
from conflearn.analyses.study import Study
from conflearn.stats.group import Statistic


class Headline(NamedTuple):
    label: str
    paper: str
    claim: str
    analysis: str
    sign: int  # as published
    choices: str  # those that bear on it, besides the form of inference


HEADLINES = {
    "estimate.weight": Headline(
        "Estimates track the observer", "meyniel2015", "m15.estimate.observer", "estimates", 1, "p_change"
    ),
    "confidence.weight": Headline(
        "Confidence tracks the observer",
        "meyniel2015",
        "m15.confidence.observer",
        "confidence",
        1,
        "p_change metric",
    ),
    "confidence.beyond_u_shape": Headline(
        "… beyond the U shape", "meyniel2015", "m15.u_shape.observer_beyond", "U shape", 1, "p_change metric"
    ),
    "confidence.beyond_factors": Headline(
        "… beyond the four factors",
        "meyniel2015",
        "m15.factors.residual",
        "four factors",
        1,
        "p_change metric window",
    ),
    "confidence.change_uncertainty": Headline(
        "Doubt about the last change",
        "meyniel2015",
        "m15.jump_uncertainty.subjects",
        "change uncertainty",
        -1,
        "p_change",
    ),
    "accuracy.within_subjects.shuffled_pairs": Headline(
        "Accuracies beat paired shuffles",
        "meyniel2015",
        "m15.accuracy.shuffle_pairs",
        "accuracy within subjects",
        1,
        "p_change metric",
    ),
    "confidence.beyond_first_order": Headline(
        "Confidence beyond first order",
        "heilbron2019",
        "h19.residual.main",
        "first-order metrics",
        1,
        "p_change metric",
    ),
    "mse.estimate.hierarchical_minus_flat": Headline(
        "Hierarchical wins on estimates", "heilbron2019", "h19.mse.estimate", "model comparison", -1, ""
    ),
    "mse.confidence.hierarchical_minus_flat": Headline(
        "Hierarchical wins on confidence", "heilbron2019", "h19.mse.confidence", "model comparison", -1, ""
    ),
    "streak.subjects.confidence.difference": Headline(
        "Streak test", "heilbron2019", "h19.streaks.interaction", "streaks", 1, "p_change"
    ),
    "streak.graded.hierarchical": Headline(
        "Graded streak test", "heilbron2019", "h19.graded.hierarchical", "streaks, graded", 1, ""
    ),
    "streak.graded.difference": Headline(
        "Graded test, against flat", "heilbron2019", "h19.graded.difference", "streaks, graded", 1, ""
    ),
}
# These studies use each subject's mean under shuffling, not a permutation p, so few draws suffice.
SHUFFLES = {"analysis": {"permutations": 200}}


def run_headlines(study: Study, tests: Iterable[str]) -> list[Statistic]:
    tests = list(tests)
    result = run_named(study, dict.fromkeys(HEADLINES[test].analysis for test in tests))
    return [row for row in result.statistics if row.test in tests]
