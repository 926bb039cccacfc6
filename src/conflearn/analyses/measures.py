"""Every subject's weights and fitted parameters, as one table."""

from collections.abc import Iterable, Sequence

import pandas as pd

from conflearn.analyses.comparison.fitted import parameter_columns
from conflearn.analyses.declaration import Analysis, measure_allowed
from conflearn.datasets.layout import level_column
from conflearn.datasets.names import MODELLED
from conflearn.datasets.order import natural_rank
from conflearn.fitting.conditions import crossed_conditions
from conflearn.progress import progress
from conflearn.stats.group import Measurement, is_rounding
from conflearn.study import Study

OTHER_SAMPLES = {"control", "exclusion"}  # needs of analyses whose subjects are not the study's own
# A subject's value in a permutation test needs only their mean under shuffling, so few draws suffice.
SHUFFLES = {"permutations": 200}

Cell = dict[str, str]  # a level of each condition


def measure_table(
    study: Study, analyses: Iterable[Analysis], whole: Sequence[Measurement] | None = None
) -> pd.DataFrame:
    """For a prepared study, each subject's value in each test, at each level of its crossed conditions.

    Without conditions, `whole` spares a second analysis.
    """
    everyone, keys = study.before_exclusion or study, _keys(study)
    analyses = [each for each in analyses if each.is_about_people and OTHER_SAMPLES.isdisjoint(each.needs)]

    def measured(part: Study, rows: Sequence[Measurement] | None = None) -> dict[str, pd.Series]:
        wanted = {test for each in analyses for test in each.tests(part)}
        return {
            row.test: pd.Series(row.subjects.values, row.subjects.names)
            for row in (measure_allowed(part, analyses) if rows is None else rows)
            if row.subjects and row.test in wanted and not is_rounding(row.subjects.values)
        }

    if keys.columns.tolist() == ["subject"]:
        return _joined(keys, [({}, measured(study, whole))])
    quick = everyone.config.but(analysis=SHUFFLES)
    cells = progress(_cells(keys), f"{study.descriptor.name}, condition")
    return _joined(keys, [(cell, measured(everyone.within(cell, quick).usable())) for cell in cells])


def subject_rows(study: Study, measures: pd.DataFrame, fits: pd.DataFrame | None) -> pd.DataFrame:
    """subjects.tsv: who each subject is, their measures, and their values in these fits by condition."""
    everyone, keys = study.before_exclusion or study, _keys(study)
    between = [*study.descriptor.groups, *study.descriptor.covariates]
    people = everyone.table.groupby("subject", observed=True)[between].first()
    if study.before_exclusion:
        people["excluded"] = ~people.index.isin(study.subjects)
    primary = next(iter(everyone.modelled), "")
    parameters = _joined(keys, [(cell, _parameters(fits, cell, primary)) for cell in _cells(keys)])
    table = keys.join(people.set_axis(people.index.astype(str)), on="subject")
    for values in (measures, parameters):
        table = table.merge(values, "left", list(keys))
    return table.copy()  # the copy gathers its many columns, as pandas asks


def _keys(study: Study) -> pd.DataFrame:
    """Each subject at each level of the crossed conditions, in order."""
    everyone = study.before_exclusion or study
    conditions = crossed_conditions(everyone)[0]
    keys = everyone.table[["subject", *conditions]].dropna().drop_duplicates().astype(str)
    ranks = {name: natural_rank(keys[name]) for name in conditions}
    order = pd.DataFrame({"subject": everyone.subjects.get_indexer(keys["subject"])} | ranks)
    return keys.iloc[order.sort_values(list(keys)).index].reset_index(drop=True)


def _cells(keys: pd.DataFrame) -> list[Cell]:
    return keys.drop(columns="subject").drop_duplicates().to_dict("records") or [{}]


def _joined(keys: pd.DataFrame, cells: Sequence[tuple[Cell, dict[str, pd.Series]]]) -> pd.DataFrame:
    """From each cell's columns, which are indexed by subject."""
    values = pd.concat(
        pd.DataFrame(columns).rename_axis("subject").reset_index().assign(**cell) for cell, columns in cells
    )
    values = values.astype({"subject": str}).dropna(axis=1, how="all")
    return keys.merge(values, "left", list(keys)).copy() if len(values) else keys  # a copy is not fragmented


def parameter_test(model: str, name: str, response: str, primary: str) -> str:
    """The column of subjects.tsv. Only for the study's first response does it not end in the response."""
    return f"fit.{model}.{name}" if response == primary else f"fit.{model}.{name}.{response}"


def _parameters(fits: pd.DataFrame | None, cell: Cell, primary: str) -> dict[str, pd.Series]:
    if fits is None or fits.empty:
        return {}
    for name, level in cell.items():
        column = level_column(fits, name)
        fits = fits[fits[column] == level].drop(columns=column)
    columns = {}
    for response in dict.fromkeys([primary, *MODELLED]):
        learning = fits[(fits["response"] == response) & (fits["learner"] != "constant")]
        for model, rows in learning.groupby("model", sort=False):
            for name in parameter_columns(rows):
                test = parameter_test(str(model), name, response, primary)
                columns[test] = rows.set_index("subject")[name].astype(float)
    return columns
