"""Turn round the responses of those who had their keys, or a scale's ends, the other way."""

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import listed
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import FIRST_CHOICE, LETTERS
from conflearn.datasets.raw import Raw, filter_column
from conflearn.errors import InputError


def with_reversals(trials: pd.DataFrame, raw: Raw, descriptor: Descriptor) -> pd.DataFrame:
    """The trials are indexed by their place in the raw table."""
    for response, rule in descriptor.reversed.items():
        setting = f"{descriptor.path}: `reversed.{response}`"
        if response not in trials or (response == "choice" and descriptor.task.statistic.symbols > 2):
            raise InputError(f"{setting} needs a column of {response}s, in a task with two stimuli")
        if response == "choice" and trials[response].isin(list(LETTERS[2:])).any():
            raise InputError(f"{setting} swaps two options, and this task has more")
        is_reversed = np.ones(len(trials), dtype=bool)
        for name, wanted in rule.items():
            labels = _labels(trials, raw, descriptor, name)
            if len(unknown := trials["subject"][(labels == "") & trials[response].notna()]):
                raise InputError(f"{setting} goes by {name!r}, which is blank for subject {unknown.iloc[0]}")
            is_reversed &= labels.isin(_matching(labels, wanted, f"{setting}: no {name!r} is")).to_numpy()
        for name, values in trials.filter(
            [response, FIRST_CHOICE] if response == "choice" else [response]
        ).items():
            turned = values.map({"A": "B", "B": "A"}) if response == "choice" else 1 - values
            trials = trials.assign(**{str(name): values.mask(is_reversed, turned)})
    return trials


def _labels(trials: pd.DataFrame, raw: Raw, descriptor: Descriptor, name: str) -> pd.Series:
    if name in descriptor.label_names:
        column = trials[name]
    elif filter_column(name) in raw.table:
        column = raw.table[filter_column(name)].iloc[trials.index]
    else:
        raise InputError(
            f"{descriptor.path}: in this format, `reversed` goes by subject, block, a group or a condition"
        )
    return pd.Series(cells.each(column, cells.text), trials.index, dtype=object, name=name)


def _matching(labels: pd.Series, wanted: str | list[str], fault: str) -> list[str]:
    present = list(labels.unique())
    found: list[str] = []
    for label in [wanted] if isinstance(wanted, str) else wanted:
        # Subjects 1 and 01 may be two people. Any other label is one however it is spelt.
        alike = [text for text in present if cells.key(text) == cells.key(label)]
        if not alike:
            raise InputError(f"{fault} {label!r}; there are {listed(present)}")
        found += cells.best_matches(label, alike) if labels.name == "subject" else alike
    return found
