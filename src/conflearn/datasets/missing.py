"""Which columns a descriptor's codes for a missed response apply to."""

from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import COMPLEMENTS, GENERATIVE, NUMERIC
from conflearn.datasets.raw import Raw


def code_of(value: Any) -> str:
    return cells.key(cells.unwrapped(value))


def missing_codes(raw: Raw, descriptor: Descriptor, account: Account) -> dict[str, set[str]]:
    """A code that no column is named for may be a real value in one. It then spares that column if it can."""
    if isinstance(descriptor.missing, dict):
        by_column = descriptor.missing.items()  # a reward is read as a stimulus is
        as_read = {"reward": "stimulus"} if descriptor.is_bandit else {}
        return {as_read.get(name, name): set(map(code_of, codes)) for name, codes in by_column}
    columns = [name for name in NUMERIC if name in raw.table] if descriptor.missing else []
    present = {name: set(map(code_of, raw.table[name].unique())) for name in columns}
    applied: dict[str, set[str]] = {name: set() for name in columns}
    for code in map(code_of, descriptor.missing):
        holding = [name for name in columns if code in present[name]]
        possible = [name for name in holding if _could_be_real(code, name, descriptor)]
        meant = [name for name in holding if name not in possible] or holding
        for name in meant:
            applied[name].add(code)
        if possible:
            as_value = "".join(f", and as a value in {name}" for name in holding if name not in meant)
            account.warn(
                f"The `missing` code {code} is also a possible value of {' and '.join(possible)}. It was "
                f"read as no response in {' and '.join(meant)}{as_value}; "
                f"to be sure, set it by column, as in `missing: {{{meant[0]}: [{code}]}}`."
            )
    return applied | _of_factors(raw, descriptor, account)


def _of_factors(raw: Raw, descriptor: Descriptor, account: Account) -> dict[str, set[str]]:
    """A factor or an input has no stated scale. A code that could be one of its values stays a value."""
    applied: dict[str, set[str]] = {}
    codes = set(map(code_of, descriptor.missing))
    for name in filter(raw.table.__contains__, (*descriptor.factors, *descriptor.inputs)) if codes else ():
        present = pd.Series(list(set(map(code_of, raw.table[name].unique()))), dtype=object)
        others = pd.to_numeric(present[~present.isin(codes)], errors="coerce")
        reach = max(others.max() - others.min(), 1)
        for code in sorted(codes & set(present)):
            if others.min() - reach <= pd.to_numeric(
                code, errors="coerce"
            ) <= others.max() + reach and not _is_conventional(code, others):
                account.warn(
                    f"The `missing` code {code} is also a possible value of `{name}`, and was read as one. "
                    f"If it stands for none there, set `missing: {{{name}: [{code}]}}`."
                )
            else:
                applied.setdefault(name, set()).add(code)
    return applied


def _is_conventional(code: str, others: pd.Series) -> bool:
    """As 99 is beyond all other values, or -1 where no other is negative or 0."""
    number = float(code)
    return (set(code) <= set("-9") and abs(number) > max(others.abs().max(), 9)) or number < 0 < others.min()


def _could_be_real(code: str, name: str, descriptor: Descriptor) -> bool:
    scale = "generative" if name in (*GENERATIVE, *COMPLEMENTS) else name
    outcome = descriptor.task.statistic.outcome
    usual = {"confidence": (0, 1)} | dict.fromkeys(
        ("estimate", "generative"), (outcome.low, outcome.low + outcome.width)
    )
    ends = descriptor.scales.get(scale, usual.get(scale, (0, np.inf)))
    try:
        number = float(code)
    except ValueError:
        return False
    # A time of exactly 0, or of a code such as 999, is no coincidence.
    return min(ends) <= number <= max(ends) and not name.endswith("_rt")
