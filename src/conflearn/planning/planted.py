"""Which contrasts a plan has put a difference into. Any other has no power, but a rate of false positives."""

from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.contrasts import Contrast
from conflearn.planning.plans import Plan


def planted_values(plan: Plan, contrast: Contrast) -> set[str]:
    """The parameters that differ between the two sides of a contrast, by their names in results."""
    name, _, condition = contrast.factor.partition(":")
    if name in plan.simulation.traits:
        effects = plan.simulation.traits[name]
        return {key for key, effect in effects.items() if isinstance(effect, dict) or not condition}
    of_task = {key for key, levels in plan.descriptor.task.by_condition.items() if levels.by == name}
    if not plan.simulation.factors.keys() >= set(contrast.factor.split(":")):  # only the task has its levels
        return of_task
    return of_task | _differing_parameters(plan, contrast)


def _differing_parameters(plan: Plan, contrast: Contrast) -> set[str]:
    """Put one subject at every level, and see which of their values differ.

    The plan's own words would not tell, since an assumption such as `confidence_width` sets several values.
    """
    assert contrast.level and contrast.reference
    compared = contrast.factor.split(":")
    levels = {name: list(factor.values) for name, factor in plan.simulation.factors.items()}
    sides = (side.rsplit(":", len(compared) - 1) for side in (contrast.reference, contrast.level))
    for name, reference, level in zip(compared, *sides, strict=True):
        levels[name] = [reference, level]
    cells = pd.MultiIndex.from_product(list(levels.values()), names=list(levels))
    without_traits = replace(plan, descriptor=plan.descriptor.but(simulate={"traits": {}}))
    population = without_traits.planner.population(cells.to_frame(index=False).assign(subject="1"))
    table = next(iter(population.responders.values())).values.drop(columns=["subject", *levels])
    differences = table.to_numpy(float).reshape(*cells.levshape, -1)
    for name in compared:  # with two factors, this gives a difference of differences
        differences = np.diff(differences, axis=list(levels).index(name))
    return {name for i, name in enumerate(table) if not np.allclose(differences[..., i], 0)}


def is_planted(plan: Plan, test: str, values: set[str]) -> bool:
    """A fitted parameter must itself differ. Another measure needs a value that bears on its response."""
    if test.startswith("fit."):
        return test.split(".")[2] in values
    response = test.partition(".")[0]
    if response == "bandit" and not test.startswith("bandit.confidence"):
        response = "choice"
    models = plan.planner.models
    if response not in models:  # it may rest on any of them
        return bool(values)
    others = [model for kind, model in models.items() if kind != response]
    return bool(values - {model.column(name) for model in others for name in model.parameters})
