"""Groups and covariates: one value a subject, from the trials' own rows or from a participants table."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from conflearn.datasets import cells, columns
from conflearn.datasets.account import Account, listed
from conflearn.datasets.locations import participants_file
from conflearn.datasets.raw import PLACE, ROW, Raw
from conflearn.datasets.readers import read_sheet
from conflearn.datasets.values import Values
from conflearn.errors import InputError

BIDS_ID = "participant_id"


def subject_columns(values: Values, subjects: pd.Series) -> pd.DataFrame:
    """`subjects` names the subject of each raw row. One without a value is kept, and named in a warning."""
    descriptor, account, table = values.descriptor, values.account, {}
    source, owners = _participants(values, subjects) if descriptor.participants else (values, subjects)
    for name in (*descriptor.groups, *descriptor.covariates):
        is_group = name in descriptor.groups
        given = pd.Series(source.groups(name) if is_group else source.numbers(name)).iloc[owners.index]
        given = given.set_axis(pd.MultiIndex.from_arrays([owners, owners.index])).dropna()
        own = given.groupby(level=0, sort=False).first()
        for subject, row in given.index[given.to_numpy() != own[given.index.get_level_values(0)].to_numpy()][
            :1
        ]:
            what, advice = (
                ("is in two groups", ", or list it under `conditions`")
                if is_group
                else ("has two values", "")
            )
            source.raw.fail(
                row,
                name,
                f"subject {subject} {what}, {cells.text(own[subject])!r} and "
                f"{cells.text(given[subject, row])!r}; correct one{advice}",
            )
        table[name] = subjects.map(own)
        _warn_of_gaps(name, own.reindex(subjects.unique()), is_group, account)
    return pd.DataFrame(table, subjects.index)


def _warn_of_gaps(name: str, own: pd.Series, is_group: bool, account: Account) -> None:
    if own.isna().any():
        account.warn(
            f"Subject(s) {listed(own.index[own.isna()], 20)} have no `{name}`. They are in every other "
            f"analysis, and in no contrast on `{name}`."
        )
    for level, members in own.groupby(own) if is_group else ():
        if len(members) == 1:
            account.warn(
                f"Only subject {members.index[0]} has the `{name}` {level!r}, so that group cannot be "
                f"compared with another. If it is a slip, rename it under `labels.{name}`."
            )


def _identity(label: object) -> str:
    return cells.key(re.sub(r"^sub-", "", cells.text(label)))


def _column_of_subjects(sheet: pd.DataFrame, values: Values, place: str) -> str:
    """The one that holds most of their labels. A column that counts the rows may do so by chance."""
    subjects = set(map(_identity, values.raw.table["subject"].unique()))
    wanted = (values.descriptor.groups | values.descriptor.covariates).values()
    taken = {header for name in wanted for header in cells.best_matches(name, sheet.columns)}
    fitting: dict[tuple[str, ...], str] = {}  # columns with the same labels count once
    for header, column in sheet.items():
        labels = tuple(map(_identity, column))
        if header not in taken and len(subjects.intersection(labels)) > len(subjects) / 2:
            fitting.setdefault(labels, str(header))
    if len(fitting) != 1:
        found = f"{listed(fitting.values())} each hold" if fitting else "no column holds"
        raise InputError(
            f"{place}: {found} the subjects' labels ({listed(sorted(subjects), 3)}); name the column of "
            "subjects under `participants_id`"
        )
    return fitting.popitem()[1]


def _participants(values: Values, subjects: pd.Series) -> tuple[Values, pd.Series]:
    """The table's cells, and the subject whom each of its rows describes."""
    descriptor = values.descriptor
    path, wanted = participants_file(descriptor), descriptor.groups | descriptor.covariates
    assert path
    if not path.is_file():
        raise InputError(f"{descriptor.path}: there is no file {path}, which `participants` names")
    named = [name for name in descriptor.named_columns.get("subject", ()) if not name.isdecimal()]
    ids = [descriptor.participants_id] if descriptor.participants_id else [BIDS_ID, *named, "subject"]
    sheet, place = read_sheet(
        descriptor.but(sheet=None, separator=None), Path(path), [*ids, *wanted.values()]
    )
    identifier = next((name for name in ids if cells.best_matches(name, sheet.columns)), None)
    identifier = identifier or descriptor.participants_id or _column_of_subjects(sheet, values, place)
    table = {"subject": columns.named_column(sheet, identifier, "participants_id", place)} | {
        ours: columns.named_column(sheet, theirs, descriptor.setting(ours), place)
        for ours, theirs in wanted.items()
    }
    raw = Raw(
        pd.DataFrame(table).assign(**{PLACE: place, ROW: sheet.index}).reset_index(drop=True), dict(wanted)
    )
    theirs = pd.DataFrame(
        {"typed": cells.each(raw.table["subject"], cells.text), "row": np.arange(len(sheet))}
    )
    ours = pd.DataFrame({"typed": cells.each(values.raw.table["subject"], cells.text), "subject": subjects})
    ours = ours.drop_duplicates()
    # A label that is there as typed matches only itself, so that subjects 1 and 01 stay two.
    exact = ours.merge(theirs.assign(typed=theirs["typed"].str.removeprefix("sub-")), on="typed")
    rest, spare = ours[~ours["subject"].isin(exact["subject"])], theirs[~theirs["row"].isin(exact["row"])]
    alike = rest.assign(typed=rest["typed"].map(_identity)).merge(
        spare.assign(typed=spare["typed"].map(_identity)), on="typed"
    )
    matched = pd.concat([exact, alike]).drop_duplicates(["subject", "row"])
    if matched.empty:
        raise InputError(
            f"{place}: its {identifier} ({listed(theirs['typed'], 3)}) matches none of the subjects "
            f"({listed(ours['typed'], 3)})"
        )
    return Values(raw, descriptor, values.account), matched.set_index("row")["subject"].rename_axis(None)
