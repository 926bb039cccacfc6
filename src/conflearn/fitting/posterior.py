"""One learner's posterior for a group, and the tables that sum it up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy.special import expit

from conflearn.datasets.layout import free_name
from conflearn.datasets.names import FIT_COLUMNS
from conflearn.fitting import effects
from conflearn.fitting.convergence import Draws
from conflearn.fitting.design import Design
from conflearn.fitting.effects import Estimand
from conflearn.fitting.likelihood import Likelihood
from conflearn.fitting.population import PopulationModel
from conflearn.fitting.slow_slider import slider_does_the_learning
from conflearn.models.learner import Parameter
from conflearn.models.observer import Observer
from conflearn.responses.models.sticky import STICKY
from conflearn.wording import joined

if TYPE_CHECKING:
    from conflearn.fitting.task import GroupTask

QUANTILES = {"value": 0.5, "low": 0.025, "high": 0.975}
IN_OWN_UNITS = ["difference", "difference_low", "difference_high"]


@dataclass(frozen=True, eq=False, repr=False)
class Posterior:
    task: "GroupTask"
    model: str
    observer: Observer
    parameters: Mapping[str, Parameter]
    draws: Draws
    checks: dict[str, pd.DataFrame] = field(default_factory=dict)  # slow ones, once they have been run

    @property
    def design(self) -> Design:
        return self.task.design

    @property
    def response(self) -> str:
        return self.task.response

    @property
    def likelihood(self) -> Likelihood:
        return self.task.likelihood(self.observer)

    @cached_property
    def population_model(self) -> PopulationModel:
        return PopulationModel(self.design, len(self.parameters), self.task.study.config.group_fits)

    @cached_property
    def faults(self) -> list[str]:
        """In words, each check of convergence that the fit fails."""
        return self.draws.faults(self.design.subjects, self.task.study.config.group_fits)

    @property
    def converged(self) -> bool:
        return not self.faults

    @property
    def doubt(self) -> str | None:
        """A sentence, if the fit has not converged."""
        if self.converged:
            return None
        return (
            f"The fit of {self.model} to {self.response} has not converged: {'; '.join(self.faults)}. Do not "
            "rely on its numbers. Narrow its `ranges`, raise `group_fits.most_draws` or `fits.starts`, or "
            "compare the other learners without it."
        )

    @property
    def notes(self) -> list[str]:
        if not self.unknown_parameters:
            return []
        names = joined(f"`{name}`" for name in self.unknown_parameters)
        return [
            f"In the fit of {self.model}, {names} cannot be known: the subjects' slider is so slow that it "
            "does more of the learning than the learner, and the two cannot be told apart."
        ]

    @property
    def compared_evidence(self) -> pd.Series:
        """The log evidence of each subject who counts in a comparison."""
        return pd.Series(self.draws.evidence[:, 0], self.design.subjects)[self.task.compared_subjects]

    @property
    def main_parameters(self) -> list[str]:
        """The learner's, and the weight of its belief in each response. Failing those, the first."""
        weights = [model.column(model.weight) for model in self.task.response_models.values() if model.weight]
        names = [name for name in (*self.observer.learner.parameters, *weights) if name in self.parameters]
        names = [name for name in names if name not in self.unknown_parameters]
        return names or list(self.parameters)[:1]

    @cached_property
    def unknown_parameters(self) -> list[str]:
        """The learner's, if a slow slider does more of the learning than it does."""
        learned = list(self.observer.learner.parameters)
        if not learned or self.task.response_models.get("estimate") is not STICKY:
            return []
        return (
            learned if slider_does_the_learning(self.likelihood, self.draws.points.mean(axis=(0, 1))) else []
        )

    def subject_values(self, points: np.ndarray) -> np.ndarray:
        """From [..., coefficient] to [..., cell, parameter], in each parameter's own units."""
        by_term = points.astype(float).reshape(*points.shape[:-1], self.design.terms, len(self.parameters))
        return own_units(self.parameters, self.design.within.matrix @ by_term)

    def some_points(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """[draw, subject, coefficient]."""
        chains, draws = self.draws.points.shape[:2]
        chosen = rng.choice(chains * draws, count, replace=count > chains * draws)
        return self.draws.points[*np.divmod(chosen, draws)].astype(float)

    def subjects(self) -> pd.DataFrame:
        """A subject has a row for every cell. One that they never met comes from the population."""
        cells, points = cell_columns(self.design, self.parameters), self.draws.points
        summaries = [_summary(self.subject_values(points[:, :, index])) for index in range(points.shape[2])]
        keys = pd.DataFrame({"subject": self.design.subjects, "model": self.model}).merge(cells, "cross")
        keys = keys.merge(pd.DataFrame({"parameter": list(self.parameters)}), "cross")
        numbers = dict(zip(QUANTILES, np.stack(summaries, axis=1).reshape(3, -1), strict=True))
        ordered = keys[["subject", "model", "parameter"]].assign(**numbers).join(keys[list(cells)])
        return self._labelled(self._without_unknown(ordered))

    def effects(self) -> pd.DataFrame:
        rows, deciding = [], effects.deciding_subjects(self.design)
        for effect in effects.effects(self.design):
            signs, at_rows = np.outer(effect.between.signs, effect.within.signs), self._at_rows(effect)
            unbounded = np.tensordot(at_rows, signs, ([2, 3], [0, 1]))
            natural = np.tensordot(own_units(self.parameters, at_rows), signs, ([2, 3], [0, 1]))
            columns = dict(
                zip([*QUANTILES, *IN_OWN_UNITS], [*_summary(unbounded), *_summary(natural)], strict=True)
            )
            columns["positive"] = (unbounded > 0).mean(axis=(0, 1))
            decided_by = deciding.get(str(effect.between.factor))
            rows += [row | {"decided_by": decided_by} for row in self._informed_rows(effect, columns)]
        labels = ["model", "parameter", "factor", "level", "reference"]
        table = pd.DataFrame(rows, columns=[*labels, *QUANTILES, "positive", *IN_OWN_UNITS, "decided_by"])
        table["of_learner"] = table["parameter"].isin(self.observer.learner.parameters)
        return self._labelled(table[~table["parameter"].isin(self.unknown_parameters)])

    def population(self) -> pd.DataFrame:
        """The typical subject's values, in each parameter's own units, and the SD between subjects."""
        model, people = self.population_model, self.design.between.table
        rows: list[dict[str, Any]] = []
        spreads = _summary(model.spreads(self.draws.states))[0][model.group, : len(self.parameters)]
        for mean in effects.means(self.design) if len(people) > 1 else ():
            draws = own_units(self.parameters, self._at_rows(mean)[:, :, 0, 0])
            members = (
                people[mean.between.factor] == mean.between.level if mean.between.factor else slice(None)
            )
            columns = dict(zip(QUANTILES, _summary(draws), strict=True))
            rows += self._informed_rows(
                mean, columns | {"spread": np.sqrt(np.mean(spreads[members] ** 2, 0))}
            )
        table = pd.DataFrame(rows, columns=["model", "parameter", "factor", "level", *QUANTILES, "spread"])
        for column, key in {"meaning": "meaning", "least": "low", "most": "high", "log": "log"}.items():
            table[column] = [getattr(self.parameters[name], key) for name in table["parameter"]]
        return self._labelled(self._without_unknown(table))

    def evidence(self) -> pd.DataFrame:
        columns = dict(zip(["log_evidence", "error", "pareto_k"], self.draws.evidence.T, strict=False))
        table = pd.DataFrame({"subject": self.design.subjects, "model": self.model} | columns)
        return self._labelled(table.assign(search_gap=self.draws.search_gaps))

    def diagnostics(self) -> pd.DataFrame:
        """One row a group-level parameter, and then the worst of the subjects' for each coefficient."""
        groups = self.design.groups.unique()
        spreads = ["spread"] if len(groups) == 1 else [f"spread {group}" for group in groups]
        keys = pd.MultiIndex.from_product(
            [
                [*self.design.between.names, *spreads, "subjects"],
                self.design.within.names,
                list(self.parameters),
            ],
            names=["between", "within", "parameter"],
        ).to_frame(index=False)
        (rhat, bulk, tail), (subject_rhat, subject_bulk) = self.draws.state_checks, self.draws.subject_checks
        table = (keys if len(rhat) else keys[:0]).assign(
            r_hat=np.append(rhat, subject_rhat.max(axis=0)),
            ess_bulk=np.append(bulk, subject_bulk.min(axis=0)),
            ess_tail=pd.Series(tail),
            draws=self.draws.sweeps * len(self.draws.states),
        )
        table.insert(0, "model", self.model)
        return self._labelled(table)

    def for_arviz(self) -> dict[str, Any]:
        """The arguments of ArviZ's `from_dict`."""
        spreads = self.population_model.spreads(self.draws.states)
        spreads = spreads.reshape(*spreads.shape[:3], self.design.terms, len(self.parameters))
        values, arrays, dims = self.subject_values(self.draws.points), {}, {}
        for index, name in enumerate(self.parameters):
            for variable, array, axes in (
                (name, values, ["subject", "cell"]),
                (f"{name}_weights", self._weights, ["between", "within"]),
                (f"{name}_spread", spreads, ["group", "within"]),
            ):
                arrays[variable], dims[variable] = array[..., index], axes
        coords = {
            "subject": self.design.subjects,
            "cell": [":".join(levels) or "all" for levels in self.design.within.table.to_numpy()],
            "group": list(self.design.groups.unique()),
            "between": self.design.between.names,
            "within": self.design.within.names,
        }
        return {"posterior": arrays, "coords": coords, "dims": dims}

    @cached_property
    def _weights(self) -> np.ndarray:
        """[chain, draw, between-subject term, within-subject term, parameter]."""
        weights = self.population_model.weights(self.draws.states)
        return weights.reshape(*weights.shape[:3], self.design.terms, len(self.parameters))

    def _at_rows(self, estimand: Estimand) -> np.ndarray:
        """[chain, draw, row between, row within, parameter]: the typical subject, on the unbounded scale."""
        return np.einsum("cdbwp,ib,jw->cdijp", self._weights, estimand.between.rows, estimand.within.rows)

    def _informed_rows(
        self, estimand: Estimand, columns: Mapping[str, np.ndarray]
    ) -> Iterator[dict[str, Any]]:
        """One for each parameter that has data on it."""
        models, learned = self.task.response_models, self.observer.learner.parameters
        for index, name in enumerate(self.parameters):
            if name not in learned:
                kinds = [kind for kind, model in models.items() if name.startswith(model.column(""))]
            else:  # where one belief runs through all levels, a level's stimuli show at the others
                kinds = ["stimulus"] if self.task.switches else list(models)
            if estimand.is_informed(self.design, kinds):
                numbers = {key: column[index] for key, column in columns.items()}
                yield {"model": self.model, "parameter": name} | estimand.labels | numbers

    def _without_unknown(self, table: pd.DataFrame) -> pd.DataFrame:
        numbers = [name for name in (*QUANTILES, "spread") if name in table]
        table.loc[table["parameter"].isin(self.unknown_parameters), numbers] = np.nan
        return table

    def _labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(response=self.response, converged=self.converged)


def own_units(parameters: Mapping[str, Parameter], unbounded: np.ndarray) -> np.ndarray:
    """Of [..., parameter] values."""
    values = np.empty(unbounded.shape)
    for index, parameter in enumerate(parameters.values()):
        exact = parameter.at_share(expit(unbounded[..., index]))
        values[..., index] = exact.round() if parameter.whole else exact
    return values


def cell_columns(design: Design, parameters: Mapping[str, Parameter]) -> pd.DataFrame:
    """The conditions' levels, under names that no other column of a result has."""
    taken = {*FIT_COLUMNS, *QUANTILES, *parameters}
    return design.within.table.rename(columns=lambda name: free_name(name, taken))


def _summary(chains: np.ndarray) -> np.ndarray:
    """From [chain, draw, ...] to [quantile, ...]."""
    return np.quantile(np.concatenate(chains), list(QUANTILES.values()), axis=0)
