"""The sequences and questions that a descriptor's `simulate` asks for."""

from collections.abc import Sequence

import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.models.learner import Learner
from conflearn.planning.optimised import with_best_blocks, with_best_questions
from conflearn.task.designs import design_cohort
from conflearn.task.own_sequences import lent_sequences, own_sequences
from conflearn.task.planned import trait_scores


def planned_design(
    descriptor: Descriptor, config: Config, size: int, *purpose: object, learners: Sequence[Learner] = ()
) -> pd.DataFrame:
    """A trial table without responses, of `size` subjects. Another `purpose` gives other random sequences."""
    assert descriptor.simulate
    design = _sequences(descriptor.but(covariates={}), config, size, purpose, learners)
    traits = descriptor.simulate.traits
    return design.assign(
        **{name: trait_scores(name, design["subject"], descriptor, config) for name in traits}
    )


def _sequences(
    descriptor: Descriptor, config: Config, size: int, purpose: Sequence[object], learners: Sequence[Learner]
) -> pd.DataFrame:
    is_optimised = descriptor.simulate and descriptor.simulate.design == "optimised"
    if descriptor.file:
        sequences = own_sequences(descriptor, config)
        if is_optimised:
            sequences = with_best_questions(sequences, descriptor, config, learners)
        return lent_sequences(sequences, descriptor, size)
    design = design_cohort(descriptor, config, range(1, size + 1), *purpose)
    return with_best_blocks(design, descriptor, config, purpose, learners) if is_optimised else design
