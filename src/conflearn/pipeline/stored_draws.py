"""A group fit, to and from one file a learner, so that each learner can be a job of its own."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np

from conflearn.fitting.convergence import Draws
from conflearn.fitting.posterior import Posterior
from conflearn.library.group_fit import GroupFit
from conflearn.library.group_fitting import workable_tasks
from conflearn.models.learner import Parameter
from conflearn.study import Study


def fit_and_store(study: Study, model: str, path: str) -> None:
    arrays: dict[str, Any] = {}
    parameters, notes = {}, []
    for task in workable_tasks(study)[0]:
        posteriors, skipped = task.fit_each({model: study.models[model]})
        notes += skipped
        for posterior in posteriors:
            arrays |= {f"{task.response}.{name}": array for name, array in vars(posterior.draws).items()}
            parameters[task.response] = {name: asdict(span) for name, span in posterior.parameters.items()}
    np.savez(path, about=json.dumps({"parameters": parameters, "notes": notes}, default=float), **arrays)


def stored_group(study: Study, paths: Sequence[str]) -> GroupFit:
    """Each file is named for its model."""
    (tasks, notes), posteriors = workable_tasks(study), []
    for task in tasks:
        for path in paths:
            with np.load(path) as stored:
                model, about = Path(path).stem, json.loads(stored["about"].item())
                notes += about["notes"]
                if (spans := about["parameters"].get(task.response)) is None:
                    continue
                parameters = {name: Parameter(**span) for name, span in spans.items()}
                draws = Draws(*(stored[f"{task.response}.{field.name}"] for field in fields(Draws)))
            posteriors.append(Posterior(task, model, study.models[model], parameters, draws))
    return GroupFit(study, posteriors, notes)
