"""Fit learners to a whole group."""

from collections.abc import Sequence

from conflearn.errors import InputError, TooFewError
from conflearn.fitting.choosing import (
    ModelChoice,
    ResponseChoice,
    ResponseModelChoice,
    chosen_observers,
    chosen_response_models,
    response_sets,
    with_constant,
)
from conflearn.fitting.posterior import Posterior
from conflearn.fitting.subjects import warn_of
from conflearn.fitting.task import GroupTask
from conflearn.library.group_fit import GroupFit
from conflearn.study import Study


def fit_group(
    study: Study,
    models: ModelChoice = None,
    response: ResponseChoice = None,
    *,
    response_model: ResponseModelChoice = None,
    factors: str | Sequence[str] | None = None,
) -> GroupFit:
    """Fit each learner to all subjects at once, with partial pooling, and compare the learners.

    Every parameter gets a posterior for each subject and for the group, and every group, condition and
    covariate an effect on it that is adjusted for the others. docs/fitting.md is the guide.

    Args:
        study: from `load` or `simulate`. Its config's `group_fits` sets the priors and the sampler.
        models: names or learners; by default, those that the descriptor lists. `constant`, which learns
            nothing, is always added.
        response: "estimate", "confidence", "choice" or "stimulus_rt". A list is fitted together, with one set
            of the learner's parameters. By default each of the study's is fitted apart.
        response_model: a name or an object, or a list of them. Any other response gets the one that the
            descriptor names, or that suits the data.
        factors: the groups, conditions and covariates that have effects; by default, all.

    Example:
        >>> import conflearn
        >>> group = fit_group(conflearn.simulate(model="flat", subjects=4), ["flat"], "estimate")
        >>> group.comparison.model.tolist()
        ['flat', 'constant']
    """
    factors = [factors] if isinstance(factors, str) else factors
    chosen = chosen_response_models(study, response, response_model)
    if not chosen:
        raise InputError(f"{study.descriptor.name} has no responses to fit")
    tasks = [GroupTask.of(study, kinds, factors) for kinds in response_sets(study, chosen, response)]
    if any(len(task.design.subjects) < 2 for task in tasks):
        raise TooFewError("a group fit needs at least 2 subjects, and here has 1; fit one alone with `fit`")
    group = _fitted(study, tasks, [note for task in tasks for note in task.notes], models)
    warn_of(group.posteriors, group.left_out)
    return group


def workable_tasks(study: Study) -> tuple[list[GroupTask], list[str]]:
    """As the workflow fits a study, whose report should not be lost to a design that allows less."""
    tasks = []
    notes: list[str] = []
    for models in response_sets(study, study.response_models):
        try:
            tasks.append(GroupTask.workable(study, models))
            notes += tasks[-1].notes
        except TooFewError as error:
            notes.append(f"There is no fit to {'+'.join(models)}: {error}.")
    return tasks, notes


def workable_group(study: Study, models: ModelChoice = None) -> GroupFit:
    return _fitted(study, *workable_tasks(study), models)


def _fitted(study: Study, tasks: Sequence[GroupTask], notes: list[str], models: ModelChoice) -> GroupFit:
    observers = with_constant(study, chosen_observers(study, models))
    posteriors: list[Posterior] = []
    for task in tasks:
        found, skipped = task.fit_each(observers)
        posteriors, notes = posteriors + found, notes + skipped
    return GroupFit(study, posteriors, notes)
