"""Decide what each row of a sheet is: a stimulus, a response to the one above, or neither."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.account import Account, listed
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.raw import EMPTY, PLACE, ROW, Raw, filter_column, is_given
from conflearn.datasets.response_rows import join_responses

SLIP_SHARE = 0.2


def stimulus_rows(raw: Raw, descriptor: Descriptor, account: Account) -> Raw:
    """One row a stimulus, with its responses."""
    empty = raw.table[EMPTY].to_numpy(dtype=bool)
    account.pass_over("empty", empty.sum())
    table = raw.table[~empty].reset_index(drop=True)
    kept = _passes(table, descriptor.where, "where", account)
    account.pass_over("left out by `where`", (~kept).sum())
    if descriptor.is_bandit:
        is_trial = kept & _is_bandit_trial(table, kept)
        account.pass_over("no trial", (kept & ~is_trial).sum())
        return Raw(
            _with_loop_labels(table, is_trial, descriptor)[is_trial].reset_index(drop=True), raw.theirs
        )
    if descriptor.rows:
        kinds = {
            kind: kept & _passes(table, rule, f"rows.{kind}", account)
            for kind, rule in descriptor.rows.items()
        }
    else:
        kinds = {"stimulus": kept & _holds_stimulus(table, descriptor)}
    raw = Raw(_with_loop_labels(table, kinds["stimulus"], descriptor), raw.theirs)
    if not descriptor.rows:
        kinds |= _response_rows(raw, kept, kinds["stimulus"], descriptor)
    rest = kept & ~np.any(list(kinds.values()), axis=0)
    if descriptor.rows:
        _check_rows_miss_no_stimulus(raw, rest, kinds["stimulus"], account)
    else:
        _check_nothing_is_lost(raw, rest, kinds, account)
    account.pass_over(
        "not among `rows`" if descriptor.rows else "neither a stimulus nor a response", rest.sum()
    )
    return join_responses(raw, kinds, descriptor, account)


def _passes(
    table: pd.DataFrame, rule: Mapping[str, str | list[str]], setting: str, account: Account
) -> np.ndarray:
    """A value that is there as typed matches only itself, and slips of spelling among its own rows."""
    passing = np.ones(len(table), dtype=bool)
    for name, wanted in rule.items():
        texts = pd.Series(cells.each(table[filter_column(name)], cells.text), dtype=object)
        present, labels = list(texts.unique()), [wanted] if isinstance(wanted, str) else wanted
        chosen = {match for label in labels for match in cells.best_matches(label, present)}
        for label in labels:
            taken = cells.best_matches(label, present)
            others = [
                value for value in present if cells.key(value) == cells.key(label) and value not in chosen
            ]
            slips = [value for value in others if _is_slip(table, texts == value, texts.isin(taken))]
            chosen.update(slips)
            if len(taken + slips) > 1:
                account.warn(
                    f"`{setting}`: {listed(taken + slips)} in column {name!r} were all read as {label!r}."
                )
            if others := [value for value in others if value not in slips]:
                account.warn(
                    f"`{setting}` takes {label!r} in column {name!r}, and not {listed(others)}; if they mean "
                    "the same, list them all."
                )
        passing &= texts.isin(chosen).to_numpy()
    return passing


def _is_slip(table: pd.DataFrame, odd: pd.Series, usual: pd.Series) -> bool:
    """A spelling that is rare beside the usual one, in every block that has it."""
    counts = pd.DataFrame({"odd": odd, "usual": usual}).groupby(_blocks(table)).sum()
    return bool((counts["odd"] <= SLIP_SHARE * counts["usual"]).all())


def _blocks(table: pd.DataFrame) -> pd.Series:
    labels = {name: cells.each(table[name], cells.text) for name in (PLACE, "subject", "block")}
    return pd.DataFrame(labels).groupby(list(labels)).ngroup()


def _is_bandit_trial(table: pd.DataFrame, kept: np.ndarray) -> np.ndarray:
    """A missed one has no choice and no reward. It has a number of its own, or else lies among trials."""
    is_played = kept & (is_given(table, "choice") | is_given(table, "stimulus"))
    blocks = _blocks(table)
    if "trial" not in table:
        return blocks.isin(blocks[is_played]).to_numpy()
    labels = pd.DataFrame({"block": blocks, "number": cells.each(table["trial"], cells.text)})
    is_repeat = labels.iloc[np.argsort(~is_played, kind="stable")].duplicated().sort_index().to_numpy()
    return is_played | (is_given(table, "trial") & ~is_repeat)


def _holds_stimulus(table: pd.DataFrame, descriptor: Descriptor) -> np.ndarray:
    """A word for nothing, such as `none`, is a stimulus if the descriptor says so."""
    named = {cells.key(label) for label in descriptor.stimulus_labels}
    return cells.each(
        table["stimulus"], lambda cell: cells.key(cell) in named or not cells.is_missing(cell)
    ).astype(bool)


def _with_loop_labels(table: pd.DataFrame, is_stimulus: np.ndarray, descriptor: Descriptor) -> pd.DataFrame:
    """A loop's label may stand only on the row that closes it, or only on the one that opens it."""
    for name in filter(table.__contains__, ("subject", "block", "modality", *descriptor.factors)):
        given = cells.each(table[name], cells.text) != ""
        for rows in table.groupby(PLACE, sort=False).indices.values() if not given[is_stimulus].all() else ():
            labelled, stimuli = rows[given[rows]], rows[is_stimulus[rows]]
            if not len(labelled) or not len(stimuli) or given[stimuli].any():
                continue
            labels = table[name].iloc[rows].where(given[rows])
            if labels.nunique() == 1 and name in ("subject", *descriptor.groups, *descriptor.covariates):
                table.loc[rows, name] = labels.ffill().bfill()
            elif labelled[0] > stimuli[0]:
                table.loc[rows, name] = labels.bfill()
            elif labelled[-1] < stimuli[-1]:
                table.loc[rows, name] = labels.ffill()
    return table


def _response_rows(
    raw: Raw, kept: np.ndarray, is_stimulus: np.ndarray, descriptor: Descriptor
) -> dict[str, np.ndarray]:
    """Ratings are on rows of their own only if no stimulus has one. Otherwise, a stimulus is lost."""
    kinds = {}
    for name in ("estimate", "confidence", *(["choice"] if "choice" in descriptor.columns else [])):
        given = kept & is_given(raw.table, name)
        if (given & is_stimulus).any():
            _refuse_as_stimulus(raw, given & ~is_stimulus, f"but the row has a rating ({name})")
        elif given.any():
            kinds[name] = given
    return kinds


def _refuse_as_stimulus(raw: Raw, bad: np.ndarray, why: str) -> None:
    raw.refuse(
        bad,
        "stimulus",
        f"is not a stimulus, {why}. If it is the name of one, set `stimulus_b`; if one was shown, restore "
        "it, since the observer needs them all; only if the row is no trial, remove it or filter with "
        "`where`",
    )


def _check_nothing_is_lost(
    raw: Raw, rest: np.ndarray, kinds: dict[str, np.ndarray], account: Account
) -> None:
    table, is_stimulus = raw.table, kinds["stimulus"]
    if "trial" in table:  # any other loss shows as a gap in the numbers
        numbers = pd.Series(cells.each(table["trial"], cells.text), dtype=object)
        repeats = (numbers == numbers.where(is_stimulus).ffill()).to_numpy()
        _refuse_as_stimulus(raw, rest & is_given(table, "trial") & ~repeats, "but the row has a trial number")
        return
    block = _blocks(table)
    around = block.where(is_stimulus)
    inside = rest & (around.ffill() == around.bfill()).to_numpy()
    if len(kinds) == 1 and "block" in raw.theirs:
        _refuse_as_stimulus(
            raw, inside & (block == around.ffill()).to_numpy(), "but the row is inside a block"
        )
    if len(kinds) == 1 and inside.any():
        first = table.iloc[inside.argmax()]
        account.warn(
            f"{inside.sum():,} row(s) inside a block have no stimulus, and were passed over; the first is "
            f"{first[PLACE]}, row {first[ROW]}, with {cells.text(first['stimulus'])!r}. If a stimulus was "
            "shown there, restore it, since the observer needs them all."
        )


def _check_rows_miss_no_stimulus(
    raw: Raw, rest: np.ndarray, is_stimulus: np.ndarray, account: Account
) -> None:
    """Feedback may show every stimulus again, but a few such rows are more likely mislabelled."""
    texts = pd.Series(cells.each(raw.table["stimulus"], cells.text), dtype=object)
    alike = rest & texts.isin(texts[is_stimulus].unique()).to_numpy()
    if "trial" not in raw.table and 0 < alike.sum() <= SLIP_SHARE * is_stimulus.sum():
        first = raw.table.iloc[alike.argmax()]
        account.warn(
            f"{alike.sum():,} row(s) show a stimulus but are not among `rows.stimulus`, and were passed "
            f"over; the first is {first[PLACE]}, row {first[ROW]}. If they are trials, add their label "
            "there."
        )
