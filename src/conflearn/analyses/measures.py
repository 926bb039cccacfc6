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


def measure_table(
    study: Study,
    analyses: Iterable[Analysis],
    fits: pd.DataFrame | None,
    whole: Sequence[Measurement] | None = None,
) -> pd.DataFrame:
    """subjects.tsv, for a prepared study, with these fits, which are by its crossed conditions.

    Without conditions, `whole` spares a second analysis.
    """
    everyone = study.before_exclusion or study
    analyses = [each for each in analyses if each.is_about_people and OTHER_SAMPLES.isdisjoint(each.needs)]
    conditions, primary = crossed_conditions(everyone)[0], next(iter(everyone.modelled), "")
    keys = everyone.table[["subject", *conditions]].dropna().drop_duplicates().astype(str)

    def measured(
        part: Study, cell: dict[str, str], rows: Sequence[Measurement] | None = None
    ) -> pd.DataFrame:
        wanted = {test for each in analyses for test in each.tests(part)}
        rows = measure_allowed(part, analyses) if rows is None else rows
        tested = {
            row.test: pd.Series(row.subjects.values, row.subjects.names)
            for row in rows
            if row.subjects and row.test in wanted and not is_rounding(row.subjects.values)
        }
        return pd.DataFrame(tested | _parameters(fits, cell, primary)).rename_axis("subject").reset_index()

    if conditions:
        cells, quick = (
            keys[conditions].drop_duplicates().to_dict("records"),
            everyone.config.but(analysis=SHUFFLES),
        )
        values = pd.concat(
            measured(everyone.within(cell, quick).usable(), cell).assign(**cell)
            for cell in progress(cells, f"{study.descriptor.name}, condition")
        )
    else:
        values = measured(study, {}, whole)
    between = [*study.descriptor.groups, *study.descriptor.covariates]
    people = everyone.table.groupby("subject", observed=True)[between].first()
    if study.before_exclusion:
        people["excluded"] = ~people.index.isin(study.subjects)
    ranks = {name: natural_rank(keys[name]) for name in conditions}
    order = pd.DataFrame({"": everyone.subjects.get_indexer(keys["subject"])} | ranks).sort_values(
        ["", *conditions]
    )
    table = keys.iloc[order.index].join(people.set_axis(people.index.astype(str)), on="subject")
    values = values.astype({"subject": str}).dropna(axis=1, how="all")
    table = table.merge(values, "left", ["subject", *conditions]) if len(values) else table
    return table.copy().reset_index(drop=True)  # the copy gathers its many columns, as pandas asks


def parameter_test(model: str, name: str, response: str, primary: str) -> str:
    """The column of subjects.tsv. Only for the study's first response does it not end in the response."""
    return f"fit.{model}.{name}" if response == primary else f"fit.{model}.{name}.{response}"


def _parameters(fits: pd.DataFrame | None, cell: dict[str, str], primary: str) -> dict[str, pd.Series]:
    if fits is None or fits.empty:
        return {}
    for name, level in cell.items():
        column = level_column(fits, name)
        fits = fits[fits[column] == level].drop(columns=column)
    columns = {}
    for response in MODELLED:
        learning = fits[(fits["response"] == response) & (fits["learner"] != "constant")]
        for model, rows in learning.groupby("model", sort=False):
            for name in parameter_columns(rows):
                test = parameter_test(str(model), name, response, primary)
                columns[test] = rows.set_index("subject")[name].astype(float)
    return columns
