"""Are responses on the rows of the stimuli that they follow?"""

import numpy as np
import pandas as pd

from conflearn.analyses.quality.miscoding import CLEAR
from conflearn.datasets.timing import timing_key
from conflearn.stats.bins import summarise
from conflearn.study import Study

LAGS = range(-3, 7)
NEAR_LAGS, LEAST_ROWS = (-1, 0, 1, 2), 50
SHARP = 1.5  # times its neighbours and lag 0, for a peak


def lag_profile(study: Study) -> pd.DataFrame:
    """How each subject's estimates follow what happened `lag` stimuli earlier.

    With consecutive estimates of one probability: weights of all lagged stimuli on the update; of a mean,
    those of the steps between outcomes.
    Otherwise no update is seen, so: the estimate's correlation with the observer's at that lag.
    """
    block, table = np.cumsum(study.first), study.table

    def lagged(values: np.ndarray, lag: int) -> np.ndarray:
        return pd.Series(values).shift(lag).where(pd.Series(block).shift(lag) == block).to_numpy()

    estimates, outcome = table["estimate"].to_numpy(), study.outcome
    update = pd.Series(outcome.difference(estimates, lagged(estimates, 1)))
    if len(study.descriptor.task.statistic.contexts) == 1 and update.count() > table["estimate"].count() / 2:
        seen = outcome.targets(study.stimuli)
        news = seen if outcome.is_probability else outcome.difference(seen, lagged(seen, 1))
        stimuli = {str(lag): lagged(news, lag) for lag in LAGS}
        fit = study.regress("update", list(stimuli), table[["subject"]].assign(update=update, **stimuli))
        measure, values = "update", [fit.beta(name).values for name in stimuli]
    else:
        ideal = table["observer_estimate"].to_numpy()
        fits = [
            study.regress(
                "estimate",
                ["observer_estimate"],
                study.questions.assign(observer_estimate=lagged(ideal, lag)[study.asked]),
            )
            for lag in LAGS
        ]
        measure, values = "level", [fit.beta().values for fit in fits]
    index = pd.MultiIndex.from_product([LAGS, study.subjects], names=["lag", "subject"])
    rows = pd.DataFrame({"weight": np.ravel(values)}, index).reset_index().dropna()
    return summarise(rows.assign(x=rows["lag"]), "x", "weight", ["lag"]).assign(measure=measure)


def check_timing(profile: pd.DataFrame, study: Study) -> str | None:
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
        return (
            f"Estimates follow the stimulus at lag {peak}, not 0: try `estimate_timing: {timing}`, or check "
            "`first_trial`."
        )
    return None


def check_choice_timing(study: Study) -> str | None:
    """A choice leans on the latest stimulus, and knows nothing of the next beyond what the past predicts."""
    chosen, trace = study.observed("choice"), study.trace(study.observer)
    before, upcoming = np.roll(trace.probabilities, 1, axis=0), np.roll(study.stimuli, -1)
    rows = np.flatnonzero(~np.isnan(chosen) & ~study.first & ~np.roll(study.first, -1))
    own, is_before = chosen[rows].astype(int), study.descriptor.choice_timing == "before"
    if len(rows) < 50:
        return None
    # One regression for all stimuli: does each go with its being chosen?
    picked = np.eye(before.shape[1])
    columns = (trace.probabilities[rows], before[rows], picked[upcoming[rows]], picked[own])
    *features, y = ((each - each.mean(axis=0)).ravel() for each in columns)
    x = np.column_stack(features)
    weights = np.linalg.lstsq(x, y)[0]
    errors = np.sqrt(2 * np.diag(np.linalg.pinv(x.T @ x))) * (y - x @ weights).std()
    (now, earlier, ahead), (_, earlier_error, ahead_error) = weights, errors
    if ahead > max(CLEAR * ahead_error, 0.15):
        advice = "set `choice_timing: after`" if is_before else "check the rows that they are on"
        return (
            "Choices foretell the next stimulus far better than the observer can. If it was worked out from "
            f"whether they won, name the reward itself under `columns.reward`; otherwise {advice}."
        )
    # Reversed keys make `now` strongly negative, and have a warning of their own.
    if not is_before and earlier > CLEAR * earlier_error and -earlier / 2 < now < earlier / 10:
        return "Choices follow the stimuli before their row, and not its own: try `choice_timing: before`."
    return None


def check_confidence_timing(study: Study) -> str | None:
    """Confidence moves with how sure the observer is after the latest stimulus, and not after the next."""
    signals = [study.table["observer_confidence"]]
    if study.outcome.is_probability:
        signals.insert(0, (study.table["observer_estimate"] - 0.5).abs())
    fits = [_lag_weights(study, study.table["confidence"], signal) for signal in signals]
    lag = _misplaced_at(*max(fits, key=lambda fit: np.max(fit[0] / fit[1])))  # by the clearer of the two
    if not lag:
        return None
    key = timing_key(study.descriptor, "confidence", study.modelled)
    wanted = "before" if lag > 0 else "after"
    advice = (
        "check the rows that it is on"
        if getattr(study.descriptor, key) == wanted
        else f"try `confidence_timing: {wanted}`"
    )
    return f"Confidence follows the stimulus at lag {lag}, not 0: {advice}."


def check_reaction_timing(study: Study) -> str | None:
    lag = _misplaced_at(
        *_lag_weights(study, np.log(study.table["stimulus_rt"]), study.table["observer_surprise"])
    )
    if not lag:
        return None
    advice = "If it is the time of a prediction, name it `choice_rt`" if lag > 0 else "Check its rows"
    return f"`stimulus_rt` follows the surprise at lag {lag}, not 0. {advice}."


def _lag_weights(study: Study, response: pd.Series, signal: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """The weights of the signal at each of NEAR_LAGS, in one regression within subjects; and their errors."""
    by_block = signal.groupby(np.cumsum(study.first))
    table = pd.DataFrame({lag: by_block.shift(lag) for lag in NEAR_LAGS}).assign(y=response).dropna()
    if len(table) < LEAST_ROWS:
        return np.zeros(len(NEAR_LAGS)), np.full(len(NEAR_LAGS), np.inf)
    table -= table.groupby(study.subject_codes[table.index]).transform("mean")
    x, y = table[list(NEAR_LAGS)].to_numpy(), table["y"].to_numpy()
    weights, inverse = np.linalg.lstsq(x, y)[0], np.linalg.pinv(x.T @ x)
    scores = x * (y - x @ weights)[:, None]
    return weights, np.sqrt(np.diag(inverse @ scores.T @ scores @ inverse)) + 1e-12


def _misplaced_at(weights: np.ndarray, errors: np.ndarray) -> int | None:
    """A response can lean on earlier stimuli as well as on the latest, but not on the next."""
    (ahead, now, earlier, _), (ahead_error, _, earlier_error, _) = weights, errors
    if ahead > max(CLEAR * ahead_error, abs(now), abs(earlier)):
        return -1
    return 1 if earlier > CLEAR * earlier_error and -earlier / 2 < now < earlier / 3 else None
