"""What a study's fit is of: which subjects, factors and responses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from conflearn.errors import DesignError, InputError, TooFewError, did_you_mean
from conflearn.fitting.building import NothingToFit, build_likelihood
from conflearn.fitting.conditions import conditions_inside_blocks, crossed_conditions
from conflearn.fitting.design import Design
from conflearn.fitting.effects import design_notes
from conflearn.fitting.exclusion import after_exclusion
from conflearn.fitting.likelihood import Likelihood
from conflearn.fitting.pipeline import fit_learner, search_subjects
from conflearn.fitting.posterior import Posterior
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.study import Study


@dataclass(frozen=True, eq=False)
class GroupTask:
    """Responses that are fitted together, and the subjects who gave them."""

    study: Study  # of those subjects alone
    response_models: Mapping[str, ResponseModel]
    design: Design
    notes: Sequence[str] = ()  # on who or what is left out
    everyone: Study | None = None  # with those who are

    @classmethod
    def of(
        cls, study: Study, response_models: Mapping[str, ResponseModel], factors: Sequence[str] | None = None
    ) -> "GroupTask":
        """By default with the factors that the descriptor names, or else with all."""
        descriptor, kinds = study.descriptor, list(response_models)
        notes: list[str] = []
        if factors is None:
            factors = descriptor.group_fit.factors
        if factors is None:
            crossed, notes = crossed_conditions(study)
            factors = [*descriptor.groups, *descriptor.covariates, *crossed]
        _check_factors(study, factors)
        between = [name for name in (*descriptor.groups, *descriptor.covariates) if name in factors]
        people = study.table.groupby("subject", observed=True)[between].first()
        people.index = people.index.astype(str)

        responding = _without_unvarying(study, kinds)
        reasons = _reasons_to_leave_out(responding, kinds, people)
        notes += [
            f"The fit to {'+'.join(kinds)} leaves out {_named(names)}: {why}."
            for why, names in reasons.items()
        ]
        people = people.drop([name for names in reasons.values() for name in names])
        if people.index.empty:
            raise TooFewError(f"no subject is left, since {' or '.join(reasons)}")
        kept = responding.of_subjects(list(people.index))
        covariates = [name for name in between if name in descriptor.covariates]
        conditions = [name for name in descriptor.conditions if name in factors]
        design = Design.of(kept.table, people, covariates, conditions, kinds)
        # The scales and the usual response models are read off everyone's responses.
        return cls(
            replace(kept, whole=study, cache={}),
            response_models,
            design,
            [*notes, *design_notes(design)],
            study,
        )

    @classmethod
    def workable(
        cls, study: Study, response_models: Mapping[str, ResponseModel], needed: Sequence[str] = ()
    ) -> "GroupTask":
        """With the conditions `needed`, and the descriptor's factors, or else as many as can be fitted."""
        descriptor, notes, (crossed, faults) = study.descriptor, [], crossed_conditions(study)
        between, named = [*descriptor.groups, *descriptor.covariates], descriptor.group_fit.factors
        attempts = [[*between, *crossed], between, crossed, []] if named is None else [list(named)]
        for number, factors in enumerate(attempts, 1):
            try:
                task = cls.of(study, response_models, [*factors, *needed])
                break
            except DesignError as error:
                if number == len(attempts):
                    raise
                notes.append(f"The group fit leaves out the effects of some factors: {error}.")
        return replace(task, notes=[*(faults if named is None else ()), *notes, *task.notes])

    @classmethod
    def of_responders(
        cls, study: Study, response_models: Mapping[str, ResponseModel], conditions: Sequence[str]
    ) -> "GroupTask":
        """Everyone who gave such responses, with no group or covariate, and with nobody excluded."""
        responders = study.table["subject"][study.table[list(response_models)].notna().any(axis=1)]
        people = pd.DataFrame(index=responders.astype(str).unique())
        design = Design.of(study.table, people, (), conditions, list(response_models))
        return cls(study, response_models, design)

    @property
    def response(self) -> str:
        return "+".join(self.response_models)

    @cached_property
    def compared_subjects(self) -> list[str]:
        """Those with enough responses for values of their own; or all, if none has."""
        table = self.study.usable().table
        enough = set(table["subject"][table[list(self.response_models)].notna().any(axis=1)])
        return [subject for subject in self.design.subjects if subject in enough or not enough]

    @cached_property
    def switches(self) -> bool:
        """Does a condition change inside a block?"""
        return bool(conditions_inside_blocks(self.study, self.design.conditions))

    def likelihood(self, observer: Observer) -> Likelihood:
        return build_likelihood(self.study, self.design, observer, self.response_models)

    def fit(self, name: str, observer: Observer, brief: bool = False) -> Posterior:
        likelihood = self.likelihood(observer)
        draws = fit_learner(likelihood, self.study.config, self._rng(name), self._label(name), brief)
        return Posterior(self, name, observer, likelihood.parameters, draws)

    def search(self, name: str, observer: Observer, brief: bool = False) -> np.ndarray:
        """Each subject's most probable point alone, just as `fit` finds it, and nothing more."""
        config, rng = self.study.config, self._rng(name)
        optima = search_subjects(self.likelihood(observer), config, rng, self._label(name), not brief)
        return np.array([own.points[0] for own in optima])

    def fit_each(self, observers: Mapping[str, Observer]) -> tuple[list[Posterior], list[str]]:
        """The posteriors, and a note for each learner that has none."""
        posteriors, notes = [], []
        for name, observer in observers.items():
            try:
                posteriors.append(self.fit(name, observer))
            except NothingToFit as reason:
                notes.append(f"The learner {name} is not fitted to {self.response}: {reason}.")
            self.study.cache.clear()  # its tables of beliefs are large
        return posteriors, notes

    def _rng(self, name: str) -> np.random.Generator:
        """Each learner has random numbers of its own, so its result does not depend on the others."""
        return self.study.rng("fit", name, self.response)

    def _label(self, name: str) -> str:
        return f"fit, {self.study.descriptor.name}, {name}"


def _check_factors(study: Study, factors: Sequence[str]) -> None:
    known = study.descriptor.factors
    for name in factors:
        if name not in known:
            raise InputError(
                "factors must be among the study's groups, conditions and covariates "
                f"({', '.join(known) or 'none'}); got {name!r}{did_you_mean(name, known)}"
            )
        if (
            name in study.descriptor.conditions
            and study.table.groupby("subject", observed=True)[name].nunique().max() < 2
        ):
            raise InputError(f"the condition `{name}` has one level in each subject; list it under `groups`")


def _without_unvarying(study: Study, kinds: Sequence[str]) -> Study:
    """Many responses that are all the same say nothing of learning. A few that are may be chance."""
    columns = {}
    for kind in kinds:
        given = pd.Series(study.observed(kind)).groupby(study.subject_codes)
        is_still = given.transform("max") - given.transform("min") < 1e-9
        columns[kind] = study.table[kind].mask(
            is_still & (given.transform("count") >= study.config.analysis.least_trials)
        )
    return replace(study, table=study.table.assign(**columns))


def _reasons_to_leave_out(study: Study, kinds: Sequence[str], people: pd.DataFrame) -> dict[str, list[str]]:
    """Each subject comes under the first reason that holds."""
    responding = {subject for kind in kinds for subject in study.responses_of(kind)}
    holds = {
        "they are excluded": ~people.index.isin(after_exclusion(study.usable()).subjects),
        "they gave no such responses, or none that vary": ~people.index.isin(responding),
        **{f"their `{name}` is not known": people[name].isna().to_numpy() for name in people},
    }
    reasons: dict[str, list[str]] = {}
    for subject, row in pd.DataFrame(holds, people.index).iterrows():
        if row.any():
            reasons.setdefault(row.idxmax(), []).append(str(subject))
    return reasons


def _named(subjects: Sequence[str]) -> str:
    noun = "subjects" if len(subjects) > 1 else "subject"
    return f"{noun} {', '.join(subjects)}"
