"""Arrays read off a trial table."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from conflearn.datasets.names import FIRST_CHOICE, FIT_COLUMNS, LETTERS, SCHEDULE, SEEN_CHOICE
from conflearn.errors import InputError


def encoded_stimuli(trials: pd.DataFrame) -> np.ndarray:
    """Real values stay as they are. A bandit's table has rewards in place of stimuli."""
    if "stimulus" not in trials:
        return trials["reward"].to_numpy(dtype=float, copy=True)
    if pd.api.types.is_numeric_dtype(trials["stimulus"]):
        return trials["stimulus"].to_numpy(dtype=float, copy=True)
    return encoded(trials["stimulus"]).astype(np.int8)


def encoded(letters: pd.Series) -> np.ndarray:
    """0 for A, 1 for B and so on; NaN for none."""
    codes, seen = (
        (letters.cat.codes, letters.cat.categories) if letters.dtype == "category" else pd.factorize(letters)
    )
    return np.array([*map(LETTERS.index, seen), np.nan])[codes]


def seen_choices(trials: pd.DataFrame) -> np.ndarray:
    """A bandit's choice is on its reward's row, and a prediction on the row above its stimulus."""
    choices = encoded(trials["choice"])
    if "stimulus" not in trials:
        return choices
    opening = encoded(trials[FIRST_CHOICE]) if FIRST_CHOICE in trials else np.nan
    return np.where(block_starts(trials), opening, np.roll(choices, 1))


def seen_with_stimuli(trials: pd.DataFrame, name: str, learner: str) -> pd.Series:
    """The choices or an input, each on the row of its trial's outcome."""
    if (SEEN_CHOICE if name == "choice" else name) not in trials:
        raise InputError(f"the learner {learner} takes `{name}`, which these trials do not have")
    return trials[SEEN_CHOICE] if name == "choice" else at_response(trials, name, "stimulus")


def option_count(trials: pd.DataFrame) -> int:
    """Of a bandit: as many as were chosen, or have a schedule."""
    scheduled = [index for index, name in enumerate(SCHEDULE) if name in trials]
    return 1 + int(max(1, *scheduled, *np.unique(np.nan_to_num(encoded(trials["choice"])))))


def block_starts(trials: pd.DataFrame) -> np.ndarray:
    return trials["trial"].to_numpy() == 1


def slices(starts: np.ndarray) -> list[slice]:
    edges = [*np.flatnonzero(starts).tolist(), len(starts)]
    return [slice(start, end) for start, end in zip(edges, edges[1:], strict=False)]


def is_question(trials: pd.DataFrame) -> np.ndarray:
    """A design that nobody has run yet marks its questions; elsewhere the responses do."""
    if "question" in trials:
        return trials["question"].to_numpy(dtype=bool)
    return trials.filter(["estimate", "confidence"]).notna().any(axis=1).to_numpy()


def generative_after(trials: pd.DataFrame, stimuli: np.ndarray) -> np.ndarray:
    """Each row's true mean, or true probability of A after the given stimulus."""
    for name in filter(trials.__contains__, ("generative_a", "generative_mean")):
        return trials[name].to_numpy(dtype=float)
    return np.where(stimuli == 0, trials["generative_a_after_a"], trials["generative_a_after_b"])


def lettered(codes: np.ndarray) -> np.ndarray:
    """The reverse of `encoded`."""
    return np.array([*LETTERS, None], dtype=object)[np.nan_to_num(codes, nan=-1).astype(int)]


def as_numbers(responses: pd.Series) -> np.ndarray:
    """NaN for none. A choice is coded as the stimuli are."""
    is_choice = str(responses.name).startswith("choice")
    return encoded(responses) if is_choice else responses.to_numpy(dtype=float)


def subject_spans(trials: pd.DataFrame) -> dict[str, slice]:
    """Each subject's rows, which lie together. The column of subjects is categorical."""
    codes, names = trials["subject"].cat.codes.to_numpy(), trials["subject"].cat.categories
    return {names[codes[span.start]]: span for span in slices(np.diff(codes, prepend=-1) != 0)}


def response_column(name: str, response: str) -> str:
    """A condition or an input has this further column where it differs for one response; see timing.py."""
    return f"{name}@{response}"


def at_response(trials: pd.DataFrame, name: str, response: str) -> pd.Series:
    """A condition or an input, as it was when this response was given."""
    return trials.get(response_column(name, response.removesuffix("_rt")), trials[name])


def level_column(table: pd.DataFrame, condition: str) -> str | None:
    """The column in which a table of fits has a condition's levels, if it does."""
    if f"condition_{condition}" in table:
        return f"condition_{condition}"
    is_label = condition in table and condition not in FIT_COLUMNS and table[condition].dtype != float
    return condition if is_label else None


def level_columns(table: pd.DataFrame, conditions: Collection[str]) -> list[str]:
    return [column for name in conditions if (column := level_column(table, name))]


def free_name(condition: str, taken: Collection[str]) -> str:
    """For a condition's column, in a table that may already have one of its name."""
    return f"condition_{condition}" if condition in taken else condition


def asked_column(response: str) -> str:
    """In a design that is borrowed from a real study, this marks the rows on which it has that response."""
    return f"{response}@asked"


def asked_for(design: pd.DataFrame, response: str) -> np.ndarray:
    """The rows on which to simulate a response. A planned choice or reaction time is on every one."""
    if asked_column(response) in design:
        return design[asked_column(response)].to_numpy(dtype=bool)
    if response in ("estimate", "confidence"):
        return is_question(design)
    return np.ones(len(design), dtype=bool)
