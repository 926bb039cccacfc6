"""Name the subjects whose numbers are on a smaller scale than the others', as 0 to 10 is beside 0 to 100."""

import pandas as pd

from conflearn.datasets.account import Account, listed
from conflearn.datasets.descriptor import Descriptor

SMALL = 0.21  # of the greatest value that others reach; it takes in a scale that ends at 20 of 100
LEAST_DISTINCT = 3


def warn_of_other_scales(trials: pd.DataFrame, descriptor: Descriptor, account: Account) -> None:
    """Before any rating is turned round, so that the file's own numbers can be had again."""
    outcome = descriptor.task.statistic.outcome
    names = ("reward", "confidence") if descriptor.is_bandit else ("estimate", "confidence")
    for name in filter(trials.__contains__, names):
        is_rating = name == "confidence" or outcome.is_probability
        low, high = descriptor.scales.get(name, (0, 1)) if is_rating else (0, 1)
        sizes = (low + (high - low) * trials[name]).abs().groupby(trials["subject"], sort=False)
        reach = sizes.max()[sizes.nunique() >= LEAST_DISTINCT]
        if len(small := reach[reach <= SMALL * reach.max()]):
            account.warn(
                f"No {name} of subject(s) {listed(small.index, 20)} passes {small.max():.3g}, while others "
                f"reach {reach.max():.3g}. They may be on another scale than the rest; if so, convert them."
            )
