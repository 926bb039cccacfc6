"""Does the apparent learning rate rise with the chance of a change, and with uncertainty?"""

import numpy as np

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.predictions import errors_and_updates
from conflearn.analyses.statements import quantity, trend
from conflearn.models.checks import FULL_RANGE
from conflearn.models.means.trace import MeanTrace
from conflearn.stats.bins import binned
from conflearn.stats.group import t_test
from conflearn.stats.subjects import subject_means
from conflearn.study import Study


def apparent_learning_rate(before: np.ndarray, after: np.ndarray, stimuli: np.ndarray) -> np.ndarray:
    """The update of P(A) over the signed prediction error; NaN where there was no error."""
    error = (stimuli == 0) - before
    return (after - before) / np.where(error == 0, np.nan, error)


def frequency_learning_rate(estimate: np.ndarray, stimuli: np.ndarray, first: np.ndarray) -> np.ndarray:
    return apparent_learning_rate(np.where(first, 0.5, np.roll(estimate, 1)), estimate, stimuli)


def own_learning_rates(study: Study) -> np.ndarray:
    """The same for the subjects' estimates, of any kind of outcome."""
    errors, updates = errors_and_updates(study)
    return updates / np.where(np.abs(errors) < 1e-12 * study.outcome.width, np.nan, errors)


@analysis(
    "learning rate",
    needs=["volatility", "estimates", "consecutive estimates", "frequency", "observer confidence"],
    tests={"learning_rate.{factor}": trend("the apparent learning rate", "{factor}")},
    tables={"learning_rate_{factor}": "The apparent learning rate in bins of {factor}."},
    factor={"change": "the probability of a change", "uncertainty": "the observer's uncertainty"},
)
def explain_learning_rate(study: Study) -> Result:
    rate = own_learning_rates(study)
    low, high = study.config.analysis.learning_rate_range
    if study.outcome.is_circle:  # where its 0 lies must not decide whether a rate just at a limit is kept
        rate = rate.round(9)
    is_kept = (rate >= low) & (rate <= high)
    change, uncertainty = _of_probability(study) if study.outcome.is_probability else _of_mean(study)
    rows = study.table[["subject"]].assign(
        rate=np.where(is_kept, rate, np.nan), change=change, uncertainty=uncertainty
    )
    factors = ["change", "uncertainty"]
    joint = study.regress("rate", factors, rows)
    return Result(
        [t_test(f"learning_rate.{name}", joint.beta(name)) for name in factors],
        {
            f"learning_rate_{name}": binned(rows, name, "rate", study.regress("rate", [name], rows))
            for name in factors
        },
    )


def _of_probability(study: Study) -> tuple[np.ndarray, np.ndarray]:
    """The probability of a change on each trial, and the observer's SD before it."""
    table, options = study.table, study.observer.options
    p_change = options.get("p_change", study.descriptor.task.p_change)
    likelihood = 1 - table["observer_prediction_error"].to_numpy()
    prior_deviation = np.ptp(options.get("prior_range", FULL_RANGE)) / np.sqrt(12)
    return (
        0.5 * p_change / (0.5 * p_change + (1 - p_change) * likelihood),
        np.where(study.first, prior_deviation, np.exp(-table["observer_confidence"].shift() / 2)),
    )


def _of_mean(study: Study) -> tuple[np.ndarray, np.ndarray]:
    """Likewise. An observer that expects no changes leaves them to the ideal one."""
    trace = study.trace(study.observer)
    if np.isnan(trace.change_probability).all():
        trace = study.trace(study.models["hierarchical"])
    assert isinstance(trace, MeanTrace)
    return trace.change_probability, np.sqrt(trace.previous_variance)


@analysis(
    "mean learning rate",
    needs=["estimates", "consecutive estimates", "frequency"],
    tests={"learning_rate.mean": quantity("the mean share of an error by which estimates moved")},
)
def mean_learning_rate(study: Study) -> Result:
    """A tiny error can give any ratio, so each rate is first kept within the config's range."""
    rate = own_learning_rates(study)
    limited = rate.clip(*study.config.analysis.learning_rate_range)
    return Result([t_test("learning_rate.mean", subject_means(study.table["subject"], limited, "no errors"))])
