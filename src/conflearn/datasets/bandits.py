"""Read a bandit's choices and rewards. A row is one trial, whose reward the raw table calls its stimulus."""

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import Account, listed
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.missing import code_of
from conflearn.datasets.names import EVENTS_FILE, LETTERS, SCHEDULE
from conflearn.datasets.order import natural_rank
from conflearn.datasets.raw import PLACE, Raw
from conflearn.datasets.values import Values
from conflearn.errors import InputError
from conflearn.outcomes.real import RealValue
from conflearn.outcomes.rewards import MOST_OPTIONS, Rewards

RARE = 0.02  # of all choices; a value that is rarer may be a slip, or a code for a miss
WORDS = dict.fromkeys(("win", "won", "reward", "rewarded", "true", "yes", "correct"), 1.0)
WORDS |= dict.fromkeys(("loss", "lose", "lost", "noreward", "unrewarded", "false", "no", "incorrect"), 0.0)


def read_bandit(values: Values, outcome: Rewards) -> dict[str, np.ndarray]:
    typed = _typed_choices(values)
    amounts = _amounts(values, typed.notna().to_numpy())
    choices = typed.map(_letters(values, typed, amounts)).to_numpy(dtype=object)
    is_real = isinstance(outcome.of_option, RealValue)
    rewards = _within_range(values, amounts, outcome) if is_real else _wins(values, amounts)
    columns = {"choice": choices, "reward": rewards} | _schedule(values, outcome, choices)
    if "confidence" in values.raw.table:
        rated = values.rating("confidence", "confidence", _signs(values, choices))
        columns["confidence"] = np.where(typed.notna(), rated, np.nan)
    return columns


def _typed_choices(values: Values) -> pd.Series:
    """Each option in its first spelling, and None for a miss."""
    missing = values.descriptor.missing
    codes = set(map(code_of, missing.get("choice", ()) if isinstance(missing, dict) else missing))
    labels = pd.Series(values.relabelled("choice"), dtype=object)
    labels = pd.Series(cells.each(labels, lambda label: cells.text(cells.unwrapped(label))), dtype=object)
    is_missed = cells.each(labels, cells.is_missing) | cells.each(
        values.raw.table["choice"], lambda cell: code_of(cell) in codes
    )
    first_spelling = labels.groupby(cells.each(labels, cells.key)).transform("first")
    return first_spelling.mask(is_missed.astype(bool), None)


def _amounts(values: Values, is_chosen: np.ndarray) -> np.ndarray:
    """A missed trial has no reward, whatever code stands there."""
    table = values.raw.table
    as_numbers = cells.each(table["stimulus"], lambda cell: WORDS.get(cells.key(cell), cell))
    if _varies(table["stimulus"][~is_chosen]):
        values.account.warn(
            "Some trials without a choice have rewards, which were not used. If the subject saw them, "
            "name the option that was played in the column of choices."
        )
    own = Raw(
        table.assign(stimulus=pd.Series(as_numbers, dtype=object).where(is_chosen, "")), values.raw.theirs
    )
    amounts = Values(own, values.descriptor, values.account).numbers("stimulus")
    if np.isnan(amounts).all():
        raise InputError(f"{_origin(values, 'stimulus')}: no choice has a reward; check `columns.reward`")
    return amounts


def _varies(column: pd.Series) -> bool:
    return len({cells.key(cell) for cell in column.unique() if not cells.is_missing(cell)}) > 1


def _origin(values: Values, name: str) -> str:
    return f"{values.raw.table[PLACE].iloc[0]}, column {values.raw.theirs[name]!r}"


def _letters(values: Values, typed: pd.Series, amounts: np.ndarray) -> dict[str, str]:
    """Options are A, B and so on in the order of their values. Those that are such letters keep them."""
    present, stated = pd.Series(typed.dropna().unique()), values.descriptor.task.options
    advice = "list any code for a miss under `missing.choice`"
    if not 2 <= len(present) <= (stated or MOST_OPTIONS):
        allowed = f"`task.options` is {stated}" if stated else f"a bandit has 2 to {MOST_OPTIONS} options"
        raise InputError(
            f"{_origin(values, 'choice')}: the choices are {listed(present, 9)}, but {allowed}; check "
            f"`columns.choice`, and {advice}"
        )
    if present.str.upper().isin(list(LETTERS[: stated or len(present)])).all():
        return dict(zip(present, present.str.upper(), strict=True))
    if len(present) > 2 and not stated:
        kinds = pd.Series(amounts).groupby(typed).nunique()
        is_doubtful = (typed.value_counts(normalize=True) < RARE) | ((kinds <= 1) & (kinds.max() > 1))
        cause = (
            f"is rarely chosen, or always gives the same. If it is no option, correct it or {advice}; "
            f"otherwise set `task.options: {len(present)}`"
        )
        values.raw.refuse(typed.isin(is_doubtful.index[is_doubtful]).to_numpy(), "choice", cause)
    numbers = pd.to_numeric(present, errors="coerce")
    order = np.argsort(numbers.to_numpy() if numbers.notna().all() else natural_rank(present))
    letters = dict(zip(present[order], LETTERS, strict=False))
    values.account.note(f"The options are {', '.join(f'{a} for {value!r}' for value, a in letters.items())}.")
    return letters


def _wins(values: Values, amounts: np.ndarray) -> np.ndarray:
    """1 for the larger of two rewards."""
    distinct = np.unique(amounts[~np.isnan(amounts)])
    if len(distinct) != 2:
        raise InputError(
            f"{_origin(values, 'stimulus')}: `task.statistic: frequency` needs a win and a loss, but the "
            f"rewards are {listed(map(cells.text, distinct))}. For rewards of several sizes, set "
            "`task.statistic: mean` (docs/bandits.md); list any code for none under `missing.reward`"
        )
    return (amounts - distinct[0]) / (distinct[1] - distinct[0])


def _within_range(values: Values, amounts: np.ndarray, outcome: Rewards) -> np.ndarray:
    real, task = outcome.of_option, values.descriptor.task
    assert isinstance(real, RealValue)
    low, high = real.limits(amounts, max(task.noises.values.values()) if task.noises else real.noise)
    cause = (
        f"{real.beyond_limits}; correct `task` or, if it stands for no reward, list it under `missing.reward`"
    )
    values.raw.refuse((amounts < low) | (amounts > high), "stimulus", cause)
    return amounts


def _schedule(values: Values, outcome: Rewards, choices: np.ndarray) -> dict[str, np.ndarray]:
    """Each option's true chance of a win, or its mean reward."""
    given = [name for name in SCHEDULE if name in values.raw.table]
    count = max(values.descriptor.task.options or 0, pd.Series(choices).nunique())
    if given and given != list(SCHEDULE[: max(count, len(given))]):
        raise InputError(
            f"{values.descriptor.path}: a schedule needs a column for each of the {count} options, from "
            f"`columns.schedule_a` on, but has {', '.join(given)}"
        )
    return {
        name: values.rating(name, "generative") if outcome.is_binary else values.numbers(name)
        for name in given
    }


def _signs(values: Values, choices: np.ndarray) -> np.ndarray | int:
    """One slider may give both the choice, by its side, and the confidence, by how far it goes."""
    signs = pd.Series(np.sign(values.numbers("confidence"))).replace(0, np.nan)
    sides = signs.groupby(choices).mean()
    if sorted(sides) != [-1, 1]:
        return 1
    if min(values.descriptor.scales.get("confidence", (0, 1))) < 0:
        raise InputError(
            f"{_origin(values, 'confidence')}: each rating has the sign of its choice, so only its size "
            "is the confidence; set `scales.confidence` to the least and the greatest size"
        )
    values.account.note("Each confidence rating has the sign of its choice, and was read without it.")
    return signs.fillna(1).to_numpy()


def with_missed_trials(trials: pd.DataFrame, descriptor: Descriptor, account: Account) -> pd.DataFrame:
    """Time passes on a trial that the file leaves out, so each gap in the numbers is filled."""
    copies = (
        (trials["number"].shift(-1) - trials["number"]).where(trials["trial"].shift(-1) > 1, 1).astype(int)
    )
    if (copies == 1).all():
        return trials
    account.warn(
        f"The trial numbers skip {(copies - 1).sum():,} trial(s), which were read as missed. If none was, "
        "set `columns.trial` to null."
    )
    whole = trials.loc[trials.index.repeat(copies)]
    is_added, labels = whole.index.duplicated(), ("subject", "block", "run", EVENTS_FILE, *descriptor.factors)
    whole = whole.assign(**{name: whole[name].mask(is_added) for name in whole if name not in labels})
    return whole.reset_index(drop=True).assign(trial=lambda t: t.groupby(["subject", "block"]).cumcount() + 1)
