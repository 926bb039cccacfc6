"""Do fits recover the parameter and the model that made the responses?"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result
from conflearn.analyses.words import model_label
from conflearn.fitting.subjects import fit
from conflearn.seeds import stream
from conflearn.stats.group import correlation_test
from conflearn.study import RESPONSES, Study
from conflearn.task.accounts import Signals
from conflearn.task.subjects import respond

RANGES: Mapping[str, tuple[float, float]] = {
    "p_change": (0.003, 0.1),
    "leak": (4, 100),
}  # drawn log-uniformly


def fit_simulated(design: Study, model: str) -> pd.DataFrame:
    """All models fitted to subjects who use one of them, each with a parameter of their own."""
    observer = design.models[model]
    (name,) = observer.learner.parameters
    low, high = np.log(RANGES[name])
    truth = np.exp(stream(design.config.seed, "recovery", model).uniform(low, high, len(design.subjects)))
    traces = [
        observer.at({name: value}).run(design.stimuli[rows], design.first[rows])
        for value, rows in zip(truth, design.subject_rows.values(), strict=True)
    ]
    signals = Signals(
        *(np.concatenate([getattr(trace, each) for trace in traces])[design.asked] for each in RESPONSES)
    )
    fits = fit(design.with_columns(**respond(design.table, signals, design.config, ("recovery", model))))
    return fits.assign(
        generating_model=model,
        truth=fits["subject"].map(dict(zip(design.subjects, truth, strict=True))),
        label=[model_label(design, *each) for each in fits[["learner", "statistic"]].to_numpy()],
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
    shares = pd.crosstab([winners[key] for key in keys], winners["model"], normalize="index")
    table = shares.reindex(columns=fits["model"].unique(), fill_value=0).stack().rename("share").reset_index()
    table["label"] = table["model"].map(fits.groupby("model")["label"].first())
    return Result(statistics, {"recovery_parameters": own, "recovery_models": table})
