"""Pools of simulated subjects, and each subject's value in the tests whose power is wanted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from conflearn.analyses.measures import SHUFFLES
from conflearn.planning.hypotheses import Hypothesis, runner_of
from conflearn.responses.observations import Belief
from conflearn.study import Study
from conflearn.task.population import Population
from conflearn.task.schedules import OF_PLAY
from conflearn.task.simulator import Simulator


def responding(
    design: Study,
    population: Population,
    noise_factors: Iterable[float],
    beliefs: Mapping[str, Belief] | None = None,
) -> Iterator[tuple[float, Study]]:
    """The design with its responses, at each level of noise. All populations get the same draws of it."""
    assert design.descriptor.simulate
    reported = design.descriptor.simulate.responses
    design = replace(design, config=design.config.but(analysis=SHUFFLES))
    simulator = Simulator(design.table, design.descriptor, design.config)
    if not population.plays:
        beliefs = beliefs or simulator.beliefs(population)
    for noise in noise_factors:
        columns = simulator.columns(population, "power", design.descriptor.name, noise=noise, beliefs=beliefs)
        asked = {kind: column for kind, column in columns.items() if kind in (*reported, *OF_PLAY)}
        yield noise, design.with_columns(**asked)


def subject_effects(pool: Study, hypotheses: Sequence[Hypothesis]) -> pd.DataFrame:
    """One row a subject, and one column for each of these tests that the design allows."""
    rows = runner_of(pool, [hypothesis.test for hypothesis in hypotheses])(pool)
    values = {row.test: pd.Series(row.subjects.values, row.subjects.names) for row in rows if row.subjects}
    return pd.DataFrame(values, pd.Index(pool.subjects.astype(str), name="subject")).reset_index()
