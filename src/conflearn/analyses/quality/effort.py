"""Subjects whose answers come too fast, or are nearly all the same."""

import pandas as pd

from conflearn.datasets.account import listed
from conflearn.study import Study

# Seconds. No question is read and answered, and no stimulus told from another, in less.
FASTEST = {"estimate_rt": 0.3, "confidence_rt": 0.3, "choice_rt": 0.1, "stimulus_rt": 0.1}
ANSWERS = {"estimate": "estimates", "confidence": "confidence ratings", "choice": "choices"}
MOST_ALIKE = 0.95
ADVICE = "To leave anyone out, name them under `exclude_subjects`."


def check_haste(study: Study, name: str) -> str | None:
    """Where a slider keeps its place from trial to trial, leaving it there rightly takes no time."""
    times, response = study.table[name], name.removesuffix("_rt")
    if response in study.responses:
        times = times.mask(study.table[response].diff() == 0)
    medians = times.groupby(study.table["subject"], observed=True).median()
    if hasty := list(medians.index[medians < FASTEST[name]]):
        return (
            f"Subject(s) {listed(hasty, 20)} answered too fast to have attended: their median `{name}` is "
            f"under {FASTEST[name] * 1000:.0f} ms. {ADVICE}"
        )
    return None


def check_sameness(study: Study, name: str) -> str | None:
    """Ratings that never vary at all have been set aside, with a warning of their own."""
    answers = pd.DataFrame({"subject": study.table["subject"], "answer": study.table[name]}).dropna()
    counts = answers.groupby(["subject", "answer"], observed=True).size().groupby("subject", observed=True)
    shares = counts.max() / counts.sum()
    if alike := list(shares.index[shares >= MOST_ALIKE]):
        return (
            f"Subject(s) {listed(alike, 20)} gave one and the same answer in {MOST_ALIKE:.0%} or more of "
            f"their {ANSWERS[name]}. {ADVICE}"
        )
    return None
