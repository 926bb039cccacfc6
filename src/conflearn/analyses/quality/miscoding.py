"""Signs that a descriptor misreads its values. Each check gives a warning, or None."""

import numpy as np
import pandas as pd

from conflearn.analyses.quality.units import by_block, named_blocks
from conflearn.datasets.layout import generative_after
from conflearn.study import Study

CLEAR = 4  # standard errors that a sign of miscoding must reach
SQUEEZED = 0.075  # of a scale: where 0 to 1, or 1 to 7, lies on one of 0 to 100


def _pooled_correlation(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """r, with its standard error under no relation."""
    pairs = pd.DataFrame({"x": x, "y": y}).dropna()
    if len(pairs) < 4 or (pairs.nunique() < 2).any():
        return 0.0, np.inf
    return pairs["x"].corr(pairs["y"]), 1 / np.sqrt(len(pairs) - 1)


def check_coding(study: Study) -> str | None:
    estimate, ideal = study.questions["estimate"], study.questions["observer_estimate"]
    r, error = _pooled_correlation(estimate, ideal)
    as_repetition, _ = _pooled_correlation(
        estimate.where(study.questions["stimulus"] == "A", 1 - estimate), ideal
    )
    if abs(as_repetition) > abs(r) + max(0.15, CLEAR * error):
        if study.descriptor.estimate_of == "repetition":
            return (
                "Estimates fit much better without `estimate_of: repetition` (|r| = "
                f"{abs(as_repetition):.2f} against {abs(r):.2f})."
            )
        reverse = ", and reverse `scales.estimate`" if as_repetition < 0 else ""
        return (
            f"Estimates fit much better as the probability of a repetition (|r| = {abs(as_repetition):.2f} "
            f"against {abs(r):.2f}): set `estimate_of: repetition`{reverse}."
        )
    if r < -2 * error:
        return (
            f"Estimates correlate negatively with the observer (r = {r:.2f}): check `stimulus_a`, "
            "`estimate_of` and the order of `scales.estimate`."
        )
    return None


def check_mean_coding(study: Study) -> str | None:
    """Estimates of a mean lie around the observer's, and far nearer to it than chance would put them."""
    outcome, rows = study.outcome, study.questions.dropna(subset="estimate")
    typical = np.median(study.distance("estimate", "observer_estimate", rows))
    if len(rows) < 50 or typical < max(outcome.width / 8, 2 * outcome.known["noise"]):
        return None
    return (
        f"Estimates are typically {typical:.3g} from the observer's, on a scale of {outcome.width:g}: check "
        "that they have the same units, origin and direction as the outcomes."
    )


def check_generative(study: Study) -> str | None:
    """Stimuli must follow their probabilities with a slope near 1, in each context."""
    if not study.has("generative"):
        return None
    statistic = study.descriptor.task.statistic
    truth = generative_after(study.table, np.roll(study.stimuli, 1))
    before = statistic.before(study.stimuli, study.first)
    for context in statistic.contexts:
        rows = ~np.isnan(truth) & (before == context)
        lean, surplus = truth[rows] - 0.5, (study.stimuli[rows] == 0) - truth[rows]
        error = np.sqrt(np.sum(lean**2 * truth[rows] * (1 - truth[rows])))
        if -lean @ surplus > max(CLEAR * error, 0.2 * lean @ lean):
            return (
                "The generative probabilities do not fit the stimuli (slope "
                f"{1 + lean @ surplus / (lean @ lean):.2f}, expected 1): "
                "check `stimulus_a`, and which `columns.generative_*` each column is."
            )
    return None


def check_scale(study: Study, name: str) -> str | None:
    if name == "estimate" and not study.outcome.is_probability:
        return None
    values = study.questions[name]
    if values.max() - values.min() < 0.15:
        return (
            f"Every {name} lies between {values.min():.3g} and {values.max():.3g} of its scale: check "
            f"`scales.{name}`."
        )
    blocks = by_block(study, study.table[name])
    is_squeezed = (blocks.max() - blocks.min() < SQUEEZED) & (blocks.nunique() >= 5)
    is_squeezed &= (blocks.max() < SQUEEZED) & (values.median() > 2 * SQUEEZED)
    # The reader has named those subjects whose every block is.
    is_squeezed &= ~is_squeezed.groupby(study.subject_codes[study.first]).transform("all")
    if is_squeezed.any():
        return (
            f"In {named_blocks(study, is_squeezed)}, every {name} is at the very bottom of its scale. They "
            f"may be on another scale than `scales.{name}`; if so, convert them."
        )
    return None


def check_choices(study: Study) -> str | None:
    if study.has("estimate") and study.table["estimate"].nunique() == 2:
        return (
            "`estimate` takes only two values. If these are choices of the next stimulus, name their "
            "column under `columns.choice`; as estimates, they are taken for probabilities on a slider."
        )
    return None


def check_choice_coding(study: Study) -> str | None:
    chosen, given = study.observed("choice"), study.trace(study.observer).probabilities
    rows = np.flatnonzero(~np.isnan(chosen))
    lean = given[rows, chosen[rows].astype(int)] - 1 / given.shape[1]
    if lean.sum() < -2 * np.sqrt(lean @ lean):
        return (
            "Choices mostly go to a stimulus that the observer does not expect: check `labels.choice`, and "
            "that a choice is of the stimulus expected next."
        )
    return None


def check_usable(study: Study) -> str | None:
    reasons = "; ".join(f"{subject} ({reason})" for subject, reason in study.unusable.items())
    if not reasons:
        return None
    return (
        f"These subjects' responses are left out of every test and fit: {reasons}. "
        "Any that they gave of another kind are kept."
    )
