"""Put rows in order of subject, block and trial, and make sure that no stimulus is lost or doubled."""

import re

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.raw import PLACE, ROW, Raw
from conflearn.datasets.values import Values

MAX_BLOCK = 1_000_000
LONGEST_SLIP = 4  # rows


def number_trials(values: Values) -> pd.DataFrame:
    """Sorted subject, block, trial and the file's own `number`, indexed by position in the raw table."""
    raw, descriptor = values.raw, values.descriptor
    # Two labels with the same trials are two subjects or blocks.
    table = raw.table
    marks = cells.each(table["trial"], cells.key) if "trial" in table else _run_marks(table)
    subject = values.labels(
        "subject", pd.DataFrame({"block": cells.each(table["block"], cells.key), "mark": marks})
    )
    if descriptor.split_subject_runs:
        subject = _split_runs(subject, table)
    if descriptor.renumber_subjects:
        subject = (pd.factorize(subject)[0] + 1).astype(str)
    labels = values.labels("block", pd.DataFrame({"subject": subject, "mark": marks}))
    keys = pd.DataFrame({"subject": subject, "block": labels})
    block = keys.groupby(["subject", "block"], sort=False).ngroup()
    if "trial" in raw.table:
        keys["number"] = values.whole_numbers("trial")
        raw.refuse(
            keys["number"].isna().to_numpy(),
            "trial",
            "is not a trial number, but the row holds a stimulus or response",
        )
    else:
        _refuse_scattered_blocks(raw, block)
        keys["number"] = block.groupby(block).cumcount() + (descriptor.first_trial != 0)
    keys = keys.iloc[
        np.lexsort(
            [
                keys["number"],
                _place_in_files(keys, table) if descriptor.simulate else natural_rank(keys["block"]),
                _running_order(keys),
                natural_rank(keys["subject"]),
            ]
        )
    ]
    keys["trial"] = keys.groupby(["subject", "block"], sort=False).cumcount() + 1
    _check_numbers(raw, keys, descriptor.first_trial, may_skip=descriptor.is_bandit)
    if keys["trial"].max() > MAX_BLOCK:
        raw.fail(keys["trial"].idxmax(), "block", f"the block passes the limit of {MAX_BLOCK:,} stimuli")
    return keys


def _run_marks(table: pd.DataFrame) -> np.ndarray:
    """In place of trial numbers: 0 once a spelling has outlasted a slip, and unique elsewhere."""
    labels = np.array([table[PLACE], *(cells.each(table[name], cells.text) for name in ("subject", "block"))])
    starts, now = np.append(True, (labels[:, 1:] != labels[:, :-1]).any(axis=0)), np.arange(len(table))
    return np.where(now - np.maximum.accumulate(now * starts) == LONGEST_SLIP, 0, now + 1)


def _running_order(keys: pd.DataFrame) -> pd.Series:
    """Where a subject's trial numbers run on across blocks, they give the blocks' order; elsewhere 0."""
    opening = keys.groupby(["subject", "block"], sort=False)["number"].transform("min")
    blocks = keys[["subject", "block"]].assign(opening=opening).drop_duplicates()
    restarting = blocks["subject"][blocks.duplicated(["subject", "opening"])]
    return opening.where(~keys["subject"].isin(restarting), 0)


def _place_in_files(keys: pd.DataFrame, table: pd.DataFrame) -> np.ndarray:
    """Where each row's block first comes up. A plan's blocks are run in that order, whatever their names."""
    places = natural_rank(table[PLACE]) * len(table) + np.arange(len(table))
    return pd.Series(places).groupby([keys["subject"], keys["block"]]).transform("min").to_numpy()


def _split_runs(subject: np.ndarray, table: pd.DataFrame) -> np.ndarray:
    """A run also ends with its file, if the next file has the same id and starts its trials again."""
    starts = np.concatenate([[True], subject[1:] != subject[:-1]])
    trials = pd.DataFrame(
        {name: cells.each(table[name], cells.key) for name in table.filter(["block", "trial"])}
    )
    is_new_file = table[PLACE].ne(table[PLACE].shift()).to_numpy()
    for at in np.flatnonzero(is_new_file & ~starts):
        run = trials.iloc[np.flatnonzero(starts[:at])[-1] : at]
        starts[at] = (run == trials.iloc[at]).all(axis=1).any()
    runs = pd.Series(subject[starts])
    names = [
        f"{name}#{n + 1}" if n else name for name, n in zip(runs, runs.groupby(runs).cumcount(), strict=True)
    ]
    return np.array(names, dtype=object)[np.cumsum(starts) - 1]


def natural_rank(labels: pd.Series) -> np.ndarray:
    """s2 comes before s10."""
    codes, distinct = pd.factorize(labels)
    keys = [
        ([p.zfill(20) if p.isdecimal() else p for p in re.split(r"(\d+)", v.casefold())], v) for v in distinct
    ]
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))[codes]


def levels_of(column: pd.Series) -> list[str]:
    """In natural order, so that the first is the reference."""
    levels = pd.Series(column.dropna().unique()).astype(str)
    return list(levels.iloc[natural_rank(levels).argsort()])


def _refuse_scattered_blocks(raw: Raw, block: pd.Series) -> None:
    starts = block.ne(block.shift()) | raw.table[PLACE].ne(raw.table[PLACE].shift())
    again = starts & block.duplicated()
    if again.any():
        raw.fail(
            again.idxmax(),
            "block",
            "this subject and block came up before, and no trial numbers tell the order; set `columns.trial` "
            "or `columns.block`, or `split_subject_runs: true` if these are two subjects",
        )


def _check_numbers(raw: Raw, keys: pd.DataFrame, first_trial: int | None, may_skip: bool) -> None:
    """`may_skip` if a file can leave out the trials that were missed."""
    number, opens = keys["number"].to_numpy(), keys["trial"].to_numpy() == 1
    step = np.diff(number, prepend=np.nan)

    def fail(at: int, cause: str) -> None:
        row = keys.iloc[at]
        raw.fail(
            keys.index[at],
            "trial",
            f"trial {number[at]:.0f} of subject {row.subject}, block {row.block} {cause}",
        )

    for at in np.flatnonzero(~opens & (step == 0))[:1]:
        earlier = raw.table.iloc[keys.index[at - 1]]
        advice = (
            "if these are different trials, tell them apart with `columns.block`, which may list several "
            "columns, or with `rows` or `split_subject_runs`"
            if earlier[PLACE] == raw.table[PLACE].iloc[keys.index[at]]
            else "the two files differ. If they are of two people, set `split_subject_runs: true`; if they "
            "are two blocks, tell them apart with {block} in `file`; if one person began twice, move one away"
        )
        fail(
            at,
            f"is repeated (first at {earlier[PLACE]}, row {earlier[ROW]}); {advice}",
        )
    if may_skip and np.sum(step[~opens] - 1) <= len(keys):
        return
    ignore = "a lost stimulus would mislead the observer; if none is lost, set `columns.trial` to null"
    for at in np.flatnonzero(~opens & (step > 1))[:1]:
        fail(at, f"follows trial {number[at - 1]:.0f}; {ignore}")
    origin = min(number.min(), 1) if first_trial is None else first_trial
    runs_on = (step == 1) & keys["subject"].eq(keys["subject"].shift()).to_numpy()
    for at in np.flatnonzero(opens & (number != origin) & ~runs_on)[:1]:
        fail(
            at,
            f"opens the block, but trials count from {origin:.0f} (`first_trial`); check the subject and "
            f"block of the rows before it; {ignore}",
        )
