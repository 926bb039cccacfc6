"""Signs that rewards were described as stimuli, or that a bandit's columns are misread."""

import numpy as np
import pandas as pd

from conflearn.analyses.quality.miscoding import CLEAR
from conflearn.datasets import cells
from conflearn.datasets.names import SCHEDULE
from conflearn.models.bandits.beliefs import of_chosen
from conflearn.study import Study
from conflearn.task.schedules import has_schedule

ADVICE = "If so, name its column under `columns.reward`, in place of `columns.stimulus` (docs/bandits.md)."
LEAST_ROWS = 50
REWARD_NAMES = {"reward", "rewards", "feedback", "win", "won", "points", "payoff", "correct"}
REWARD_VALUES = {"1", "0", "-1", "win", "loss", "lose", "true", "false", "correct", "incorrect"}


def check_rewards(study: Study) -> str | None:
    """A reward makes a subject repeat whichever choice earned it, and depends on that choice."""
    if study.descriptor.task.statistic.symbols > 2:
        return None
    block = np.cumsum(study.first)
    chosen, seen, expected = (
        pd.Series(signs).groupby(block)
        for signs in (
            1 - 2 * study.observed("choice"),
            1 - 2 * study.stimuli,
            2 * study.table["observer_estimate"] - 1,
        )
    )
    for lag in (0, 1):  # the second is where `choice_timing` is not set either
        last = chosen.shift()
        terms = {
            "stay": seen.shift(lag) * last,
            "follow": seen.shift(lag),
            "tracking": expected.shift(0),
            "last": last,
        }
        weights, errors = _regressed(chosen.shift(0), terms)
        others = max(1.5 * abs(weights["follow"]), abs(weights["tracking"]) * expected.shift(0).std())
        if abs(weights["stay"]) > max(CLEAR * errors["stay"], 0.1, others):
            return (
                "The stimulus tells whether subjects repeat their choice, and not which they make, so it may "
                f"be a reward. {ADVICE}"
            )
    lag = int(study.descriptor.choice_timing != "before")  # of the stimuli above a choice's row in the file
    terms = {"own": seen.shift(lag - 1), "earlier": seen.shift(lag), "last": chosen.shift()}
    weights, errors = _regressed(chosen.shift(0), terms)
    if abs(weights["own"]) > max(CLEAR * errors["own"], 4 * (abs(weights["earlier"]) - errors["earlier"])):
        return (
            "Each stimulus goes with the choice on its row, and choices hardly follow the earlier ones, so "
            f"it may be that choice's reward. {ADVICE}"
        )
    (name,) = study.descriptor.named_columns.get("stimulus") or ("stimulus",)
    if cells.key(name) in REWARD_NAMES and cells.key(study.descriptor.stimulus_a) in REWARD_VALUES:
        return f"The stimulus is read from the column {name!r}, and so may be each choice's reward. {ADVICE}"
    return None


def _regressed(response: pd.Series, terms: dict[str, pd.Series]) -> tuple[pd.Series, pd.Series]:
    """The weights, and the most that their errors can be for a response of ±1."""
    table = pd.DataFrame(terms).assign(constant=1.0, response=response).dropna()
    x = table.drop(columns="response")
    if len(table) < LEAST_ROWS:
        return pd.Series(0.0, x.columns), pd.Series(np.inf, x.columns)
    errors = np.sqrt(np.diag(np.linalg.pinv((x.T @ x).to_numpy())))
    return pd.Series(np.linalg.lstsq(x, table["response"])[0], x.columns), pd.Series(errors, x.columns)


def check_reward_direction(study: Study) -> str | None:
    choices = pd.Series(study.observed("choice")).groupby(np.cumsum(study.first))
    stay = 1 - 2 * np.sign(choices.shift(-1) - choices.shift(0)).abs()
    weights, errors = _regressed(stay, {"reward": study.table["reward"]})
    if weights["reward"] < -CLEAR * errors["reward"]:
        return (
            "Subjects repeat a choice less after a larger reward. A larger value must be the better one: if "
            "`columns.reward` holds losses, or codes such as 1 for a win and 2 for a loss, convert them."
        )
    return None


def check_schedule(study: Study) -> str | None:
    """Rewards must follow the schedule of the option that was chosen, and not that of another."""
    if not has_schedule(study.table):
        return None
    schedule, choices = study.table.filter(SCHEDULE).to_numpy(dtype=float), study.observed("choice")
    own = of_chosen(schedule, choices)
    lead, surplus = own - schedule.mean(axis=1), study.stimuli - own
    known = ~np.isnan(lead + surplus)
    lead, surplus = lead[known], surplus[known]
    error = np.sqrt(np.sum((lead * surplus) ** 2))
    if -lead @ surplus > max(CLEAR * error, 0.5 * lead @ lead):
        return (
            "The rewards do not follow the schedule of the chosen option: check which option each "
            "`columns.schedule_*` is of. The options are A, B and so on in the order of their values."
        )
    return None
