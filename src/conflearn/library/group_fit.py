"""The result of `fit_group`: its tables, its checks and its draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from conflearn.errors import InputError, did_you_mean
from conflearn.fitting.checks.predictive import predictive_checks
from conflearn.fitting.checks.recovery import fitted_model_recovery, fitted_parameter_recovery
from conflearn.fitting.checks.reliability import half_values, reliability_table
from conflearn.fitting.checks.replicates import prediction_table
from conflearn.fitting.comparison import WINNER, comparison
from conflearn.fitting.posterior import Posterior
from conflearn.models.learner import Learner
from conflearn.report.group_wording import comparison_sentence
from conflearn.study import Study


@dataclass(frozen=True, eq=False, repr=False)
class GroupFit:
    """Learners fitted to a whole group, as `conflearn.fit_group` gives them. Printing it gives its findings.

    Every table has the columns `response`, `source` and `converged`. A method that takes a `model` uses the
    leading learner by default, and one that takes a `response` uses each that was fitted.

    Example:
        >>> import conflearn
        >>> study = conflearn.simulate(model="delta", parameters={"rate": 0.3}, subjects=10)
        >>> group = conflearn.fit_group(study, ["delta"], "estimate")
        >>> group.best()
        'delta'
    """

    study: Study
    posteriors: Sequence[Posterior]
    left_out: Sequence[str]  # sentences on who or what is, and why

    def __repr__(self) -> str:
        heading = f"Group fit of {self.study.descriptor.name} ({self.study.descriptor.tag} subjects)"
        findings = [
            comparison_sentence(rows.to_dict("records"))
            for _, rows in self.comparison.groupby("response", sort=False)
        ]
        return "\n".join([heading, *findings, *self.doubts, *self.notes])

    @cached_property
    def comparison(self) -> pd.DataFrame:
        """One row a model and response, always with `constant`."""
        tables = []
        for response in self.responses:
            rivals = {posterior.model: posterior for posterior in self._of(response)}
            evidence = pd.DataFrame({name: each.compared_evidence for name, each in rivals.items()})
            converged = pd.Series({name: each.converged for name, each in rivals.items()})
            models = "+".join(model.name for model in self._of(response)[0].task.response_models.values())
            tables.append(comparison(evidence, converged, response, models, self.study.config.seed))
        return self._joined(tables)

    @cached_property
    def subjects(self) -> pd.DataFrame:
        """Each subject's posterior median and 95% interval, for each model, parameter and condition."""
        return self._from_each(Posterior.subjects)

    @cached_property
    def effects(self) -> pd.DataFrame:
        """Of groups, conditions, covariates and their interactions, in two kinds of units."""
        return self._from_each(Posterior.effects)

    @cached_property
    def population(self) -> pd.DataFrame:
        """The typical subject's parameters in their own units, overall and at each level of each factor."""
        return self._from_each(Posterior.population)

    @cached_property
    def evidence(self) -> pd.DataFrame:
        """Each subject's log marginal likelihood under each model, with its Monte Carlo error and checks."""
        return self._from_each(Posterior.evidence)

    @cached_property
    def diagnostics(self) -> pd.DataFrame:
        """ArviZ's R-hat and effective sample sizes."""
        return self._from_each(Posterior.diagnostics)

    @property
    def doubts(self) -> list[str]:
        """A sentence for each fit that has not converged."""
        return [posterior.doubt for posterior in self.posteriors if posterior.doubt]

    @cached_property
    def notes(self) -> list[str]:
        """A sentence on each subject, factor, learner or parameter that is left out, or cannot be known."""
        return list(
            dict.fromkeys([*self.left_out, *(note for each in self.posteriors for note in each.notes)])
        )

    @property
    def responses(self) -> list[str]:
        return list(dict.fromkeys(posterior.response for posterior in self.posteriors))

    def best(self, response: str | None = None) -> str | None:
        """The learner that wins on this response, or the first; None unless the outcome is `clear`."""
        row = self._leading_row(self._responses(response)[0])
        return row["model"] if row["outcome"] == WINNER else None

    def predictive_checks(self, model: str | None = None, response: str | None = None) -> pd.DataFrame:
        """Summaries of the responses, beside those of subjects simulated from their own posteriors."""
        return self._joined([predictive_checks(one) for one in self.chosen(model, response)])

    def predictions(
        self, model: str | None = None, response: str | None = None, subject: object = None
    ) -> pd.DataFrame:
        """One row a response: what was observed, what the model predicts, and the learner's belief."""
        wanted, count = None if subject is None else [str(subject)], self.study.config.group_fits.replicates
        fitted = [
            one for one in self.chosen(model, response) if not wanted or wanted[0] in one.design.subjects
        ]
        if not fitted:
            raise InputError(f"subject must be one of those that were fitted; got {subject!r}")
        count *= 5 if wanted else 1  # one subject's course is drawn, and so should be smooth
        return self._joined([prediction_table(one, count, wanted) for one in fitted])

    def halves(
        self, model: str | None = None, response: str | None = None, by: str | None = None
    ) -> pd.DataFrame:
        """Each subject's parameters in odd and in even blocks, or at the two levels of the condition `by`."""
        return self._joined([half_values(one, by) for one in self.chosen(model, response)])

    def reliability(
        self, model: str | None = None, response: str | None = None, by: str | None = None
    ) -> pd.DataFrame:
        """How well those two sets of values agree, for each parameter."""
        return self.agreement(self.halves(model, response, by))

    def agreement(self, halves: pd.DataFrame) -> pd.DataFrame:
        """The same, from the table that `halves` gave."""
        return self._joined([reliability_table(halves)])

    def recovery(self, response: str | None = None) -> tuple[pd.DataFrame, pd.DataFrame]:
        """As `conflearn.recovery`, for subjects who are simulated from the posteriors."""
        rivals = [self._of(name) for name in self._responses(response)]
        models = [fitted_model_recovery(posteriors) for posteriors in rivals]
        parameters = [fitted_parameter_recovery(each) for posteriors in rivals for each in posteriors]
        return pd.concat(models, ignore_index=True), pd.concat(parameters, ignore_index=True)

    def draws(self, model: str | None = None, response: str | None = None) -> dict[str, Any]:
        """One model's draws, as `posterior`, `coords` and `dims` for ArviZ's `from_dict`."""
        return self.chosen(model, response)[0].for_arviz()

    def chosen(self, model: str | Learner | None = None, response: str | None = None) -> list[Posterior]:
        found = []
        for name in self._responses(response):
            wanted = getattr(model, "name", model) or self._leading_row(name)["model"]
            found += [posterior for posterior in self._of(name) if posterior.model == wanted]
        if not found:
            known = list(dict.fromkeys(posterior.model for posterior in self.posteriors))
            raise InputError(
                f"model must be one that was fitted ({', '.join(known)}); got {model!r}"
                f"{did_you_mean(model, known)}"
            )
        return found

    def _responses(self, response: str | None) -> list[str]:
        known = self.responses
        found = [name for name in known if response in (None, name, *name.split("+"))]
        if not found:
            raise InputError(f"response must be one that was fitted ({', '.join(known)}); got {response!r}")
        return found

    def _leading_row(self, response: str) -> pd.Series:
        return self.comparison[(self.comparison["response"] == response) & self.comparison["leads"]].iloc[0]

    def _of(self, response: str) -> list[Posterior]:
        return [posterior for posterior in self.posteriors if posterior.response == response]

    def _from_each(self, table_of: Callable[[Posterior], pd.DataFrame]) -> pd.DataFrame:
        return self._joined([table_of(posterior) for posterior in self.posteriors])

    def _joined(self, tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
        table = (
            pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=["model", "response"])
        )
        return table.assign(source=self.study.descriptor.tag)
