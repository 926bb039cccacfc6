"""Compare every measure between groups, between conditions, on covariates, and for either by condition."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from conflearn import wording
from conflearn.analyses.cell_means import lacking_a_condition, mean_over_conditions
from conflearn.analyses.contrast_sentences import contrast_sentence
from conflearn.analyses.main_measures import main_measures
from conflearn.analyses.measures import parameter_test
from conflearn.analyses.words import FITTED
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.order import levels_of
from conflearn.errors import InputError, did_you_mean
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.stats.contrasts import adjusted_test, slope_test, welch_test
from conflearn.stats.group import Measurement, statistics_table, t_test
from conflearn.stats.outliers import with_influence
from conflearn.stats.subjects import PerSubject
from conflearn.study import Study

COLUMNS = [
    *("test", "factor", "level", "reference", "value", "low", "high", "t", "df", "p", "p_adjusted"),
    *("effect_size", "n", "method", "left_out", "note"),
    *("level_mean", "level_sd", "reference_mean", "reference_sd", "measure", "sentence"),
]
MOST_LEVELS = 12
INCOMPLETE = " subject(s) lack a condition, whose usual effect is allowed for in their means"
ALONE = "each subject was fitted alone, so a difference in one parameter can show up in another"
LOGGED, UNRECOVERABLE = "tested on its natural logarithm", "this design cannot recover the parameter"


class Contrast(NamedTuple):
    """Each sample has one row a subject, and one column a measure."""

    factor: str
    level: str | None
    reference: str | None
    method: str
    samples: tuple[pd.DataFrame, ...]  # one of differences, or two groups; for a covariate, its values first
    groups: tuple[str, ...] = ()  # the two that the samples are of, if any
    sides: tuple[pd.DataFrame, ...] = ()  # of a paired contrast, the two conditions' values
    others: pd.DataFrame | None = None  # each subject's covariates and groups that it is adjusted for

    def adjusted(self, people: pd.DataFrame) -> "Contrast":
        """A paired contrast needs no adjustment, and no factor is adjusted for itself."""
        others = people.drop(columns=self.factor.split(":"), errors="ignore")
        if len(self.samples) == 1 or others.columns.empty:
            return self
        return self._replace(method="adjusted regression", others=others)

    def described(self, tests: Sequence[str]) -> pd.DataFrame:
        """One row a test, with its labels and with each side's mean and SD."""
        table = statistics_table(map(self.of, tests), "")
        table = table.assign(
            factor=self.factor, level=self.level, reference=self.reference, method=self.method
        )
        sides = self.samples if self.groups else [side.where(self.samples[0].notna()) for side in self.sides]
        for name, side in zip(("level", "reference"), sides, strict=False):
            table[f"{name}_mean"], table[f"{name}_sd"] = (
                side[tests].mean().to_numpy(),
                side[tests].std().to_numpy(),
            )
        return table

    def of(self, test: str) -> Measurement:
        if self.others is not None:
            one, other = (sample[test] for sample in self.samples)
            if self.groups:
                measure = pd.concat([one, other])
                factor = pd.Series(measure.index.isin(one.index), measure.index, dtype=float)
            else:
                factor, measure = one, other
            return adjusted_test(test, factor, measure, self.others.loc[measure.index], bool(self.groups))
        values = [PerSubject.of(each.index, each[test].to_numpy(), "no value") for each in self.samples]
        run: Callable[..., Measurement] = (
            t_test if len(values) == 1 else welch_test if self.groups else slope_test
        )
        return with_influence(run(test, *values), values, run)


def may_contrast_parameters(descriptor: Descriptor) -> bool:
    patterns = descriptor.contrasts or "*"
    return bool(descriptor.factors) and any(each.startswith(("fit", "*")) for each in patterns)


def chosen_measures(subjects: pd.DataFrame, descriptor: Descriptor) -> list[str]:
    known = list(
        subjects.columns.difference(["subject", "excluded", "source", *descriptor.factors], sort=False)
    )
    found = {
        wanted: [name for name in known if fnmatchcase(name, wanted)]
        for wanted in descriptor.contrasts or "*"
    }
    if unmatched := [wanted for wanted in descriptor.contrasts or () if not found[wanted]]:
        wanted = unmatched[0]
        raise InputError(
            f"{descriptor.path}: `contrasts` names {wanted!r}, which is no column of subjects.tsv"
            f"{did_you_mean(wanted, known)}"
        )
    return list(dict.fromkeys(name for names in found.values() for name in names))


def _included(subjects: pd.DataFrame) -> pd.DataFrame:
    return subjects[subjects["excluded"] == 0] if "excluded" in subjects else subjects


def planned_contrasts(
    subjects: pd.DataFrame, descriptor: Descriptor, tests: Sequence[str]
) -> Iterator[Contrast]:
    """A subject enters by their mean over the conditions that a contrast is not about."""
    rows = _included(subjects).set_index("subject")
    people, conditions = (
        rows.groupby(level=0, sort=False).first(),
        [c for c in descriptor.conditions if c in rows],
    )

    def means(chosen: pd.DataFrame) -> pd.DataFrame:
        return mean_over_conditions(chosen[[*conditions, *tests]], conditions).reindex(people.index)

    def pairs(name: str) -> Iterator[tuple[str, str]]:
        if len(levels := levels_of(rows[name])) > MOST_LEVELS and name in descriptor.groups:
            raise InputError(
                f"{descriptor.path}: `groups.{name}` has {len(levels)} levels, past the limit of "
                f"{MOST_LEVELS}; if it is a number, list it under `covariates`"
            )
        return combinations(levels, 2)

    def apart(values: pd.DataFrame, group: str, *levels: str) -> tuple[pd.DataFrame, ...]:
        return tuple(values[people[group] == level] for level in levels)

    def difference(name: str, level: str, reference: str) -> pd.DataFrame:
        """One that is rounding alone is 0."""
        one, other = means(rows[rows[name] == level]), means(rows[rows[name] == reference])
        return (one - other).mask((one - other).abs() <= 1e-11 * one.abs(), 0)

    overall = means(rows)
    differences = {
        (name, level, reference): difference(name, level, reference)
        for name in conditions
        for reference, level in pairs(name)
    }
    for name in descriptor.groups:
        for reference, level in pairs(name):
            yield Contrast(
                name, level, reference, "Welch", apart(overall, name, level, reference), (level, reference)
            )
    for (name, level, reference), values in differences.items():
        sides = tuple(means(rows[rows[name] == side]) for side in (level, reference))
        yield Contrast(name, level, reference, "paired", (values,), sides=sides)
    for name in descriptor.covariates:
        covariate = pd.DataFrame(dict.fromkeys(tests, people[name].astype(float)), people.index)
        yield Contrast(name, None, None, "regression", (covariate, overall))
        for (condition, now, before), values in differences.items():
            method = "regression, of paired differences"
            yield Contrast(f"{name}:{condition}", now, before, method, (covariate, values))
    for name, ((condition, now, before), values) in product(descriptor.groups, differences.items()):
        for reference, level in pairs(name):
            labels = (f"{name}:{condition}", f"{level}:{now}", f"{reference}:{before}")
            samples = apart(values, name, level, reference)
            yield Contrast(*labels, "Welch, on paired differences", samples, (level, reference))


def on_test_scale(
    subjects: pd.DataFrame, observers: Mapping[str, Observer], response_models: Mapping[str, ResponseModel]
) -> tuple[pd.DataFrame, list[str]]:
    """With the logarithm of each parameter that is searched on that scale; and those columns' names.

    A poorly determined rate scatters far more above its true value than below it. Its plain mean would be
    higher in whichever group is noisier.
    """
    logged = []
    for (name, observer), (response, model) in product(observers.items(), response_models.items()):
        parameters = {model.column(key): parameter for key, parameter in model.parameters.items()}
        for key, parameter in (parameters | dict(observer.learner.parameters)).items():
            spellings = (f"fit.{name}.{key}.{response}", f"fit.{name}.{key}")
            logged += [
                test for test in spellings if parameter.log and test in subjects and test not in logged
            ]
    return subjects.assign(**{test: np.log(subjects[test]) for test in logged}), logged


def contrast_table(
    subjects: pd.DataFrame, study: Study, logged: Collection[str], nouns: Mapping[str, str]
) -> pd.DataFrame:
    """contrasts.tsv. Holm's method corrects each factor's tests together. `nouns` put measures in words."""
    from statsmodels.stats.multitest import multipletests  # slow to import

    tests = chosen_measures(subjects, study.descriptor) if study.descriptor.factors else []
    between = [*study.descriptor.covariates, *study.descriptor.groups]
    if unknown := [name for name in study.descriptor.adjust_for if name not in between]:
        raise InputError(
            f"adjust_for names {unknown[0]!r}, which is none of the study's covariates or groups"
        )
    others = subjects.groupby("subject")[list(study.descriptor.adjust_for)].first()
    contrasts = [each.adjusted(others) for each in planned_contrasts(subjects, study.descriptor, tests)]
    tables = [each.described(tests) for each in contrasts] if tests else []
    if not (tables and tests):
        return pd.DataFrame(columns=COLUMNS)
    table = pd.concat(tables, ignore_index=True).assign(p_adjusted=np.nan)
    for _, p in table["p"].dropna().groupby(table["factor"]):
        table.loc[p.index, "p_adjusted"] = multipletests(p, method="holm")[1]
    lacking = table["test"].map(lacking_a_condition(_included(subjects).set_index("subject")[tests]))
    is_averaged = table["factor"].isin([*study.descriptor.groups, *study.descriptor.covariates])
    notes = pd.DataFrame(
        {
            "test": table["note"],
            "dropouts": np.where(is_averaged & (lacking > 0), lacking.astype(str) + INCOMPLETE, ""),
            "scale": np.where(table["test"].isin(logged), LOGGED, ""),
            "fit": np.where(table["test"].str.startswith("fit."), ALONE, ""),
            "recovery": np.where(table["test"].isin(_unrecoverable(study)), UNRECOVERABLE, ""),
        }
    )
    joined = ["; ".join(filter(None, row)) or None for row in notes.astype(object).fillna("").to_numpy()]
    words = measures_in_words(tests, study, logged, nouns)
    table = table.assign(note=joined, measure=table["test"].map(words)).reindex(columns=COLUMNS)
    return table.assign(
        sentence=[contrast_sentence(row, _adjustment(row, study)) for row in table.to_dict("records")]
    )


def measures_in_words(
    tests: Collection[str], study: Study, logged: Collection[str], nouns: Mapping[str, str]
) -> dict[str, str]:
    """`nouns` has those that are no fitted parameter."""
    words = {test: nouns.get(test) or _parameter_noun(test, study) for test in tests}
    return words | {test: f"the logarithm of {words[test]}" for test in logged if test in words}


def _adjustment(row: Mapping[str, Any], study: Study) -> str:
    others = [name for name in study.descriptor.adjust_for if name not in row["factor"].split(":")]
    return (
        wording.joined(map(wording.name_in_words, others)) if row["method"] == "adjusted regression" else ""
    )


def _parameter_noun(test: str, study: Study) -> str:
    """For a column that `parameter_test` names."""
    _, model, parameter, *response = test.split(".")
    responses = FITTED[(response or study.modelled)[0]]
    return (
        f"the {wording.parameter_in_words(parameter)} in fits of the {wording.model_in_words(model)} to "
        f"{responses}"
    )


def _unrecoverable(study: Study) -> set[str]:
    if study.fits is None:
        return set()
    flags = study.fits[["model", "response", "unrecoverable"]].dropna().drop_duplicates()
    primary = next(iter(study.modelled), "")
    return {
        parameter_test(model, name, response, primary)
        for model, response, names in flags.to_numpy()
        for name in names.split()
    }


def contrast_values(subjects: pd.DataFrame, contrasts: pd.DataFrame, descriptor: Descriptor) -> pd.DataFrame:
    """The subjects behind the main measures' contrasts, one row a point to draw."""
    tests, tables = main_measures(list(contrasts["test"].unique()), descriptor), []
    conditions = [name for name in descriptor.conditions if name in subjects]
    overall = mean_over_conditions(
        _included(subjects).set_index("subject")[[*conditions, *tests]], conditions
    )
    for factor, rows in contrasts[contrasts["test"].isin(tests)].groupby("factor", sort=False):
        names = str(factor).split(":")
        roles = ["group", "level"][-len(names) :]
        if names[0] in descriptor.covariates:
            roles[0] = "covariate"
        averaged = [name for name in descriptor.conditions if name in subjects and name not in names]
        parts = []
        for levels, chosen in _included(subjects).set_index("subject").groupby(names, sort=False):
            means = (
                mean_over_conditions(chosen[[*averaged, *tests]], averaged)
                if names[-1] in descriptor.conditions
                else overall.loc[chosen.index.unique()]
            )
            values = means.rename_axis(index="subject", columns="test").stack().dropna().rename("value")
            parts.append(values.reset_index().assign(**dict(zip(roles, levels, strict=True))))
        points = pd.concat(parts)[["subject", *roles, "test", "value"]]
        least = rows.groupby("test").agg(
            p_adjusted=("p_adjusted", "min"),
            pairs=("p", "size"),
            note=("note", "first"),
            measure=("measure", "first"),
        )
        tables.append(
            points.join(least, on="test").assign(factor=factor, paired=names[-1] in descriptor.conditions)
        )
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()
