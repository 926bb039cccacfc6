"""The tests whose power and robustness are wanted."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from conflearn.analyses.declaration import measure_allowed
from conflearn.analyses.registry import giving
from conflearn.stats.group import Measurement
from conflearn.study import Study


class Hypothesis(NamedTuple):
    test: str
    label: str
    sign: int  # of the expected effect
    choices: frozenset[str] = frozenset()  # of "p_change", "metric" and "window", those that bear on it
    effect_size: float = np.nan  # if one is published


def runner_of(study: Study, tests: Iterable[str]) -> Callable[[Study], list[Measurement]]:
    """Runs just these tests, on any variant of the study."""
    wanted = set(tests)
    analyses = giving(study, wanted) if wanted else []
    return lambda variant: [row for row in measure_allowed(variant, analyses) if row.test in wanted]
