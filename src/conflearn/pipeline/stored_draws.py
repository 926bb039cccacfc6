"""A group fit, to and from one file a learner, so that each learner can be a job of its own."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflearn.fitting.checks.recovery import fitted_parameter_recovery
from conflearn.fitting.convergence import Draws
from conflearn.fitting.posterior import Posterior
from conflearn.library.group_fit import GroupFit
from conflearn.library.group_fitting import workable_tasks
from conflearn.models.learner import Parameter
from conflearn.study import Study


def fit_and_store(study: Study, model: str, path: str) -> None:
    """With the recovery of its parameters, so that another learner's joining repeats none of the work."""
    arrays: dict[str, Any] = {}
    about: dict[str, Any] = {"notes": []}
    for task in workable_tasks(study)[0]:
        posteriors, skipped = task.fit_each({model: study.models[model]})
        about["notes"] += skipped
        for posterior in posteriors:
            if study.config.fits.recovery_subjects:
                fitted_parameter_recovery(posterior)
            arrays |= {f"{task.response}.{name}": array for name, array in vars(posterior.draws).items()}
            about[task.response] = {
                "parameters": {name: asdict(span) for name, span in posterior.parameters.items()},
                "checks": {name: table.to_dict("list") for name, table in posterior.checks.items()},
            }
    np.savez(path, about=json.dumps(about, default=float), **arrays)


def stored_group(study: Study, paths: Sequence[str]) -> GroupFit:
    """Each file is named for its model."""
    (tasks, notes), posteriors = workable_tasks(study), []
    for task, path in product(tasks, paths):
        with np.load(path) as stored:
            model, about = Path(path).stem, json.loads(stored["about"].item())
            notes += about["notes"]
            if task.response not in about:
                continue
            draws = Draws(*(stored[f"{task.response}.{field.name}"] for field in fields(Draws)))
        parameters = {name: Parameter(**span) for name, span in about[task.response]["parameters"].items()}
        checks = {name: pd.DataFrame(table) for name, table in about[task.response]["checks"].items()}
        posteriors.append(Posterior(task, model, study.models[model], parameters, draws, checks))
    return GroupFit(study, posteriors, notes)
