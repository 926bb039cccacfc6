"""Every subject's weights and fitted parameters, as one table."""

from collections.abc import Iterable, Sequence

import pandas as pd

from conflearn.analyses.comparison.fitted import parameter_columns
from conflearn.analyses.conditions import crossed_conditions
from conflearn.analyses.declaration import Analysis, run_allowed
from conflearn.datasets.order import natural_rank
from conflearn.fitting.subjects import fit
from conflearn.progress import progress
from conflearn.stats.group import Measurement
from conflearn.study import MODELLED, Study

OTHER_SAMPLES = {"control", "exclusion"}  # needs of analyses whose subjects are not the study's own
# A subject's value in a permutation test needs only their mean under shuffling, so few draws suffice.
SHUFFLES = {"permutations": 200}


def levels_of(column: pd.Series) -> list[str]:
    """In natural order, so that the first is the reference."""
    levels = pd.Series(column.dropna().unique()).astype(str)
    return list(levels.iloc[natural_rank(levels).argsort()])


def measure_table(
    study: Study,
    analyses: Iterable[Analysis],
    whole: Sequence[Measurement] | None = None,
    models: Sequence[str] | None = None,
    response: str | None = None,
) -> pd.DataFrame:
    """subjects.tsv, for a prepared study. `whole` spares a second analysis if it has no conditions."""
    everyone = study.before_exclusion or study
    analyses = [each for each in analyses if each.is_about_people and OTHER_SAMPLES.isdisjoint(each.needs)]
    conditions, primary = crossed_conditions(everyone)[0], next(iter(everyone.modelled), "")
    keys = everyone.table[["subject", *conditions]].dropna().drop_duplicates().astype(str)

    def measured(part: Study, rows: Sequence[Measurement] | None = None) -> pd.DataFrame:
        fits = part.fits
        if fits is None and models != [] and (response is None or part.has(response)):
            fits = fit(part, models, response, cross_validate=False, recover=False)
        wanted = {test for each in analyses for test in each.tests(part)}
        rows = run_allowed(part, analyses).statistics if rows is None else rows
        own = {
            r.test: pd.Series(r.subjects.values, r.subjects.names)
            for r in rows
            if r.subjects and r.test in wanted
        }
        return pd.DataFrame(own | _parameters(fits, primary)).rename_axis("subject").reset_index()

    if conditions:
        cells, quick = (
            keys[conditions].drop_duplicates().to_dict("records"),
            everyone.config.but(analysis=SHUFFLES),
        )
        parts = (
            everyone.within(cell, quick).usable()
            for cell in progress(cells, f"{study.descriptor.name}, condition")
        )
        values = pd.concat(measured(part).assign(**cell) for part, cell in zip(parts, cells, strict=True))
    else:
        values = measured(study, whole)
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
    return f"fit.{model}.{name}" + f".{response}" * (response != primary)


def _parameters(fits: pd.DataFrame | None, primary: str) -> dict[str, pd.Series]:
    groups = (
        []
        if fits is None
        else sorted(fits.groupby(["response", "model"], sort=False), key=lambda g: MODELLED.index(g[0][0]))
    )
    return {
        parameter_test(str(model), name, str(response), primary): own.set_index("subject")[name].astype(float)
        for (response, model), own in groups
        for name in parameter_columns(own)
    }
