"""Tables that are made only if they are read. In the hundreds of simulated groups, none is."""

from collections import UserDict
from collections.abc import Callable

import pandas as pd


class DeferredTables(UserDict[str, pd.DataFrame | Callable[[], pd.DataFrame]]):
    """Each value is a table, or a function of no arguments that makes it."""

    def __getitem__(self, name: str) -> pd.DataFrame:
        table = self.data[name]
        if not isinstance(table, pd.DataFrame):
            table = self.data[name] = table()
        return table
