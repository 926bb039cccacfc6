"""Do fits recover the parameter and the model that made the responses?"""

import numpy as np
import pandas as pd

from conflearn.analyses.fitting import fit_subjects
from conflearn.analyses.study import Result, Study
from conflearn.datasets.descriptor import Descriptor
from conflearn.progress import progress
from conflearn.replication.settings import for_role
from conflearn.seeds import stream
from conflearn.settings import Config
from conflearn.stats.group import correlation_test
from conflearn.task.accounts import Signals
from conflearn.task.designs import design_cohort
from conflearn.task.subjects import respond

RANGES = {"p_change": (0.003, 0.1), "leak": (4, 100)}  # drawn log-uniformly


def fit_simulated(descriptor: Descriptor, config: Config, model: str) -> pd.DataFrame:
    """All models fitted to subjects who use one of them, each with a parameter of their own."""
    config = for_role(config, descriptor.role)
    design = design_cohort(descriptor, config, range(1, config["power"]["recovery_subjects"] + 1), "recovery")
    study = Study.of(design, descriptor, config)
    observer = study.rivals[model]
    low, high = np.log(RANGES[observer.parameter])
    truth = np.exp(stream(config["seed"], "recovery", model).uniform(low, high, len(study.subjects)))
    traces = [
        observer.at(value).run(study.stimuli[rows], study.first[rows])
        for value, rows in zip(truth, study.subject_rows.values(), strict=True)
    ]
    signals = Signals(
        *(
            np.concatenate([getattr(trace, name) for trace in traces])[study.asked]
            for name in ("estimate", "confidence")
        )
    )
    study = study.with_columns(**respond(design, signals, config, ("recovery", model)))
    fits = fit_subjects(study, progress(study.subjects, f"recovery, {model}, subject"))
    return fits.assign(
        generating_model=model, truth=fits["subject"].map(dict(zip(study.subjects, truth, strict=True)))
    )


def summarise_recovery(fits: pd.DataFrame) -> Result:
    own = fits[fits["model"] == fits["generating_model"]]
    statistics = [
        correlation_test(
            f"recovery.{response}.{model}.log_correlation",
            np.log(rows["truth"].to_numpy()),
            np.log(rows["parameter"].to_numpy()),
        )
        for (response, model), rows in own.groupby(["response", "model"], sort=False)
    ]
    keys = ["response", "generating_model"]
    winners = fits.loc[
        fits.dropna(subset="cv_mse").groupby([*keys, "subject"], sort=False)["cv_mse"].idxmin()
    ]
    shares = pd.crosstab([winners[key] for key in keys], winners["model"], normalize="index").reindex(
        columns=fits["model"].unique(), fill_value=0
    )
    return Result(
        statistics,
        {"recovery_parameters": own, "recovery_models": shares.stack().rename("share").reset_index()},
    )
