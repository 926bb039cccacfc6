"""Give a study the observer and the models of the paper that it belongs to."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.papers.registry import COHORTS, paper_of, with_models_of_role, with_observer_of
from conflearn.study import Study
from conflearn.task.designs import design_cohort

# A task without changes is also read by the observer of the two papers' task.
PAPERS_RATE, RATE_OBSERVER = "papers_rate", {"p_change": 1 / 75}
# A study with patients is also read with them, and one whose authors had another observer with theirs.
WITH_PATIENTS, OWN_OBSERVER = "with_patients", "own_observer"
NOT_IDEAL = ("model", "statistic", "leak", "prior_count")  # the keys of `observer` that a verdict sets aside


def in_role(descriptor: Descriptor, config: Config) -> tuple[Descriptor, Config]:
    return with_models_of_role(descriptor), with_observer_of(paper_of(descriptor), config)


def study_in_role(trials: pd.DataFrame, descriptor: Descriptor, config: Config, **others: Any) -> Study:
    return Study.of(trials, *in_role(descriptor, config), **others)


def cohort_size(descriptor: Descriptor) -> int:
    """As the paper analysed it, or else as the descriptor simulates it."""
    assert descriptor.simulate
    return COHORTS[descriptor.name].subjects if descriptor.name in COHORTS else descriptor.simulate.subjects


def drawn_cohort(descriptor: Descriptor, config: Config, subjects: Sequence[int], *purpose: object) -> Study:
    """New sequences and questions of a simulated dataset's design, with no responses yet."""
    descriptor, config = in_role(descriptor, config)
    return Study.of(design_cohort(descriptor, config, subjects, *purpose), descriptor, config)
