"""What a dataset holds, and signs that its descriptor misreads it."""

import numpy as np
import pandas as pd

from conflearn.analyses.study import Result, Study
from conflearn.datasets.layout import generative_after
from conflearn.stats.bins import summarise

LAGS = np.arange(-3, 7)
CLEAR = 4  # standard errors that a sign of miscoding must reach
SHARP = 1.5  # times its neighbours and lag 0, for a peak


def check_quality(study: Study) -> Result:
    study = study.before_exclusion or study
    warnings = [_check_generative(study), *(_check_scale(study, name) for name in study.responses)]
    tables = {"quality_summary": _summary(study)}
    if study.has("estimate"):
        tables["quality_lags"] = profile = _lag_profile(study)
        warnings += [_check_timing(profile, study) or _check_coding(study)]
    tables["quality_warnings"] = pd.DataFrame({"warning": [text for text in warnings if text]})
    return Result(tables=tables)


def _summary(study: Study) -> pd.DataFrame:
    def span(values: np.ndarray | list) -> str:
        return f"{min(values):,}" + (f" to {max(values):,}" if max(values) > min(values) else "")

    rows = {
        "Subjects": f"{len(study.subjects):,}",
        "Blocks a subject": span(np.bincount(study.subject_codes[study.first])),
        "Stimuli a block": span([block.stop - block.start for block in study.blocks]),
        "Questions a subject": span(np.bincount(study.subject_codes, study.asked).astype(int)),
        "Share of A": f"{np.mean(study.stimuli == 0):.1%}",
    }
    for name in filter(study.has, ("estimate", "confidence", "estimate_rt", "confidence_rt")):
        values = study.questions[name]
        rows[name] = (
            f"{values.count():,} given, {values.isna().sum():,} missing at questions, from {values.min():.3g} to {values.max():.3g}"
        )
    options = ", ".join(
        f"{name} {value:.4g}" if isinstance(value, float) else f"{name} {value}"
        for name, value in study.observer.options.items()
    )
    rows["Observer"] = f"{study.observer.model}, {study.observer.statistic}, {options}"
    return pd.DataFrame({"item": list(rows), "value": list(rows.values())})


def _pooled_correlation(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """r, with its standard error under no relation."""
    pairs = pd.DataFrame({"x": x, "y": y}).dropna()
    if len(pairs) < 4 or (pairs.nunique() < 2).any():
        return 0.0, np.inf
    return pairs["x"].corr(pairs["y"]), 1 / np.sqrt(len(pairs) - 1)


def _check_coding(study: Study) -> str | None:
    estimate, ideal = study.questions["estimate"], study.questions["observer_estimate"]
    r, error = _pooled_correlation(estimate, ideal)
    as_repetition, _ = _pooled_correlation(
        estimate.where(study.questions["stimulus"] == "A", 1 - estimate), ideal
    )
    if abs(as_repetition) > abs(r) + max(0.15, CLEAR * error):
        if study.descriptor.estimate_of == "repetition":
            return f"Estimates fit much better without `estimate_of: repetition` (|r| = {abs(as_repetition):.2f} against {abs(r):.2f})."
        reverse = ", and reverse `scales.estimate`" if as_repetition < 0 else ""
        return f"Estimates fit much better as the probability of a repetition (|r| = {abs(as_repetition):.2f} against {abs(r):.2f}): set `estimate_of: repetition`{reverse}."
    if r < -2 * error:
        return f"Estimates correlate negatively with the observer (r = {r:.2f}): check `stimulus_a`, `estimate_of` and the order of `scales.estimate`."
    return None


def _check_generative(study: Study) -> str | None:
    """Stimuli must follow their probabilities with a slope near 1, in each context."""
    if not study.has("generative"):
        return None
    previous = np.roll(study.stimuli, 1)
    truth = generative_after(study.table, previous)
    for context in (0, 1) if study.descriptor.task.transitions else (None,):
        rows = ~np.isnan(truth) & (True if context is None else (previous == context) & ~study.first)
        lean, surplus = truth[rows] - 0.5, (study.stimuli[rows] == 0) - truth[rows]
        error = np.sqrt(np.sum(lean**2 * truth[rows] * (1 - truth[rows])))
        if -lean @ surplus > max(CLEAR * error, 0.2 * lean @ lean):
            return (
                f"The generative probabilities do not fit the stimuli (slope {1 + lean @ surplus / (lean @ lean):.2f}, expected 1): "
                "check `stimulus_a`, and which `columns.generative_*` each column is."
            )
    return None


def _check_scale(study: Study, name: str) -> str | None:
    values = study.questions[name]
    if values.max() - values.min() < 0.15:
        return f"Every {name} lies between {values.min():.3g} and {values.max():.3g} of its scale: check `scales.{name}`."
    return None


def _lag_profile(study: Study) -> pd.DataFrame:
    """How each subject's estimates follow what happened `lag` stimuli earlier.

    With consecutive estimates of one probability: weights of all lagged stimuli on the update.
    Otherwise no update is seen, so: the estimate's correlation with the observer's at that lag.
    """
    block, table = np.cumsum(study.first), study.table

    def lagged(values: np.ndarray, lag: int) -> np.ndarray:
        return pd.Series(values).shift(lag).where(pd.Series(block).shift(lag) == block).to_numpy()

    update = table["estimate"] - lagged(table["estimate"].to_numpy(), 1)
    if not study.descriptor.task.transitions and update.count() > table["estimate"].count() / 2:
        stimuli = {str(lag): lagged(1.0 - study.stimuli, lag) for lag in LAGS}
        fit = study.regress("update", list(stimuli), table[["subject"]].assign(update=update, **stimuli))
        measure, values = "update", [fit.beta(name).values for name in stimuli]
    else:
        ideal = table["observer_estimate"].to_numpy()
        fits = [
            study.regress("estimate", ["x"], study.questions.assign(x=lagged(ideal, lag)[study.asked]))
            for lag in LAGS
        ]
        measure, values = "level", [fit.beta().values for fit in fits]
    index = pd.MultiIndex.from_product([LAGS, study.subjects], names=["lag", "subject"])
    rows = pd.DataFrame({"weight": np.ravel(values)}, index).reset_index().dropna()
    return summarise(rows.assign(x=rows["lag"]), "x", "weight", ["lag"]).assign(measure=measure)


def _check_timing(profile: pd.DataFrame, study: Study) -> str | None:
    if len(profile) < len(LAGS):
        return None
    weight = profile.set_index("lag")["mean"].abs()
    peak = int(weight.idxmax())
    rivals = weight.reindex([peak - 1, peak + 1, 0]).max()
    if (
        peak != 0
        and weight[peak] > SHARP * rivals
        and weight[peak] > CLEAR / np.sqrt(study.table["estimate"].count())
    ):
        timing = "before" if peak > 0 else "after"
        return f"Estimates follow the stimulus at lag {peak}, not 0: try `estimate_timing: {timing}`, or check `first_trial`."
    return None
