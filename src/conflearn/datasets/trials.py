"""The trial table: one row a stimulus, in the project's own coding."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import Account, listed
from conflearn.datasets.bandits import read_bandit, with_missed_trials
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import (
    COLUMNS,
    COMPLEMENTS,
    EVENTS_FILE,
    FIRST_CHOICE,
    GENERATIVE,
    NAMED,
    QUESTION,
    REPORTS,
    RESPONSES,
    SCHEDULE,
)
from conflearn.datasets.order import number_trials
from conflearn.datasets.other_scales import warn_of_other_scales
from conflearn.datasets.participants import subject_columns
from conflearn.datasets.positions import read_positions
from conflearn.datasets.raw import Raw, own_row
from conflearn.datasets.readers import frame_cells, read_files
from conflearn.datasets.reversal import with_reversals
from conflearn.datasets.timing import ASKED, aligned, companion_columns
from conflearn.datasets.values import Values
from conflearn.errors import InputError
from conflearn.outcomes.real import RealValue
from conflearn.outcomes.rewards import Rewards


def read_trials(
    descriptor: Descriptor, paths: Sequence[str | PathLike], account: Account | None = None
) -> pd.DataFrame:
    """`account` is told what became of each raw row."""
    account = account or Account()
    return _trial_table(read_files(descriptor, [Path(path) for path in paths], account), descriptor, account)


def read_frame(descriptor: Descriptor, frame: pd.DataFrame, account: Account) -> pd.DataFrame:
    return _trial_table(frame_cells(descriptor, frame, account), descriptor, account)


def _trial_table(raw: Raw, descriptor: Descriptor, account: Account) -> pd.DataFrame:
    values = Values(raw, descriptor, account)
    columns = _typed_columns(values)
    trials = number_trials(values).join(pd.DataFrame(columns))
    trials = trials.join(subject_columns(values, trials["subject"].sort_index()))
    named = [name for name in NAMED if descriptor.columns.get(name)]
    _check_columns(trials, descriptor, named)
    _check_design(trials, raw, descriptor, named)
    for name in (name for name in (*RESPONSES, *named) if name in trials and trials[name].isna().all()):
        account.warn(f"The column {raw.theirs[name]!r}, read as `{name}`, holds no value at all.")
    warn_of_other_scales(trials, descriptor, account)
    placed = [name for name in ASKED if own_row(name) in raw.table]
    trials = aligned(with_reversals(trials, raw, descriptor), descriptor, placed)
    if descriptor.is_bandit:
        trials = with_missed_trials(trials, descriptor, account)
    trials = _with_changes(_with_reports(_with_estimates_of_a(trials, descriptor), raw), descriptor)
    of_bandit = ("reward", *SCHEDULE) if descriptor.is_bandit else ()
    optional = [
        name
        for name in (*COLUMNS, *named, *of_bandit, FIRST_CHOICE, EVENTS_FILE, QUESTION)
        if name in trials and trials[name].notna().any()
    ]
    kept = [*optional, *descriptor.factors, *companion_columns(trials, descriptor)]
    return trials[list(dict.fromkeys(kept))].reset_index(drop=True)


def _typed_columns(values: Values) -> dict[str, np.ndarray]:
    outcome = values.descriptor.task.statistic.outcome
    if isinstance(outcome, Rewards):
        columns = read_bandit(values, outcome)
    elif isinstance(outcome, RealValue):
        columns = read_positions(values, outcome)
    else:
        columns = {"stimulus": values.stimuli()}
    for name in [name for name in values.raw.table if name not in columns]:
        if name in ("estimate", "confidence"):
            columns[name] = values.rating(name, scale=name)
        elif name in RESPONSES:
            columns[name] = values.seconds(name)
        elif name in GENERATIVE:
            columns[name] = values.rating(name, scale="generative")
        elif name in COMPLEMENTS:
            columns.setdefault(COMPLEMENTS[name], 1 - values.rating(name, scale="generative"))
        elif name in ("change", "reported_change", QUESTION):
            columns[name] = values.flags(name)
        elif name in ("reported_position", "reported_lag"):
            columns[name] = values.whole_numbers(name)
        elif name == "streak":
            columns[name] = values.streaks()
        elif name == "modality":
            for column, labels in values.conditions(name).items():
                columns[column] = np.array([label and label.lower() for label in labels], dtype=object)
        elif name in values.descriptor.conditions:
            columns |= values.conditions(name)
        elif name == EVENTS_FILE:
            columns[name] = values.raw.table[name].to_numpy()
        elif name.partition("@")[0] in values.descriptor.inputs:
            columns[name] = values.numbers(name)
        elif name in values.descriptor.factors:
            continue
        elif name == "choice":
            columns[name] = values.choices(columns["stimulus"])
        elif name == FIRST_CHOICE:
            opening = Raw(values.raw.table.assign(choice=values.raw.table[name]), values.raw.theirs)
            columns[name] = Values(opening, values.descriptor, values.account).choices(columns["stimulus"])
        elif name == "run":
            columns[name] = values.runs()
        elif name in NAMED:
            columns[name] = values.seconds(name) if name.endswith("_rt") else values.clock(name)
    return columns


def _check_design(trials: pd.DataFrame, raw: Raw, descriptor: Descriptor, named: Sequence[str]) -> None:
    if "onset" in named:
        backward = (trials["onset"].diff() <= 0) & (trials["trial"] > 1)
        cause = "is no later than the onset before it; a block must be one run, with one clock"
        raw.refuse(backward.sort_index().to_numpy(), "onset", cause)
    for key, levels in descriptor.task.by_condition.items():
        present = trials[levels.by].dropna().unique()
        spelt = {match: level for level in levels.values for match in cells.best_matches(level, present)}
        for column in companion_columns(trials, descriptor):
            if column.partition("@")[0] == levels.by:
                trials[column] = trials[column].map(spelt)
        noun = "rate" if key == "p_change" else "value"
        cause = f"has no {noun} in `task.{key}`, which gives {listed(levels.values)}"
        raw.refuse(trials[levels.by].isna().sort_index().to_numpy(), levels.by, cause)
    for name in ("estimate", *GENERATIVE) if descriptor.task.statistic.symbols > 2 else ():
        if name in trials:
            raise InputError(
                f"{descriptor.path}: `{name}` is one probability, which does not describe more than two "
                f"`stimuli`; set `columns.{name}` to null"
            )


def _check_columns(trials: pd.DataFrame, descriptor: Descriptor, named: Sequence[str]) -> None:
    responses = trials.filter(["estimate", "confidence", *REPORTS, *named])
    if not (descriptor.simulate or responses.notna().any(axis=None)):
        raise InputError(
            f"{descriptor.path}: {descriptor.file or 'it'} holds no responses: missing column 'estimate' or "
            "'confidence'; set `columns.estimate`, `columns.confidence`, `columns.choice` or "
            "`columns.stimulus_rt`. To plan a study on these sequences, add `simulate` (docs/designs.md)"
        )
    if "stimulus" in trials and trials["stimulus"].nunique() == 1:
        raise InputError(
            f"{descriptor.path}: there is only one stimulus, and so nothing to learn; check "
            "`columns.stimulus` and, if the other is a word such as none or NA, name it in `stimulus_b`"
        )
    given = [name for name in GENERATIVE if name in trials]
    needed = list(descriptor.task.statistic.generative)
    if given and given != needed and needed:
        raise InputError(
            f"{descriptor.path}: `task.statistic: {descriptor.task.statistic}` takes the `columns` "
            f"{' and '.join(needed)} (or their complements), but has {' and '.join(given)}"
        )
    if descriptor.derive_changes and not given:
        raise InputError(f"{descriptor.path}: `derive_changes` needs the `columns` {' and '.join(needed)}")


def _with_estimates_of_a(trials: pd.DataFrame, descriptor: Descriptor) -> pd.DataFrame:
    """Make each estimate a probability of A."""
    if "estimate" in trials and descriptor.estimate_of != "a":
        is_for_b = (trials["stimulus"] == "B") | (descriptor.estimate_of == "b")
        trials["estimate"] = trials["estimate"].mask(is_for_b, 1 - trials["estimate"])
    return trials


def _with_reports(trials: pd.DataFrame, raw: Raw) -> pd.DataFrame:
    """Express where a reported change happened as a trial of its block."""
    name = next((name for name in ("reported_position", "reported_lag") if name in trials), None)
    if name is None:
        return trials
    lag = trials["number"] - trials[name] if name == "reported_position" else trials[name]
    reported = trials.get("reported_change", lag.notna())
    position = (trials["trial"] - lag).where(reported)
    bad = (position < 1) | (position > trials["trial"])
    raw.refuse(
        bad.sort_index().to_numpy(), name, "puts the change outside the stimuli seen so far in its block"
    )
    trials = trials.drop(columns="reported_lag", errors="ignore")
    return trials.assign(reported_change=reported, reported_position=position)


def _with_changes(trials: pd.DataFrame, descriptor: Descriptor) -> pd.DataFrame:
    if descriptor.derive_changes:
        generative = trials[[name for name in GENERATIVE if name in trials]]
        known = generative.groupby([trials["subject"], trials["block"]], sort=False).ffill()
        steps = descriptor.task.statistic.outcome.difference(known.to_numpy(), known.shift().to_numpy())
        trials["change"] = (np.abs(steps) > 1e-9).any(axis=1)
    if "change" in trials:
        trials["change"] &= trials["trial"] > 1  # the start of a block is not a change
    return trials
