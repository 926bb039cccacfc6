"""Make a likelihood from a study, a learner and its response models."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from conflearn.errors import InputError, LearnerError
from conflearn.fitting.beliefs import BeliefSource, Trials
from conflearn.fitting.conditions import conditions_inside_blocks
from conflearn.fitting.design import Design
from conflearn.fitting.likelihood import Likelihood, Part
from conflearn.fitting.space import Space
from conflearn.models.choice import naming_subject
from conflearn.models.learner import Parameter, with_ranges
from conflearn.models.observer import Observer
from conflearn.models.switching import changes_inside_blocks, check_can_switch, filled_cells
from conflearn.progress import progress
from conflearn.responses.model import ResponseModel
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.registry import check_range_names, check_takes
from conflearn.study import Study

PROBES = 16  # settings of the learner, which show what the responses can take from it


class NothingToFit(Exception):
    """The responses take nothing from this learner. The message says why."""


def build_likelihood(
    study: Study, design: Design, observer: Observer, models: Mapping[str, ResponseModel]
) -> Likelihood:
    check_names(study, observer, models)
    space = Space.of(observer, study.config, to_ceilings=True)
    parameters = {
        name: replace(observer.learner.parameters[name], low=low, high=high)
        for name, (low, high) in zip(space.names, space.ranges.T.tolist(), strict=True)
    }
    sources = _belief_sources(study, design, observer, dict(parameters), models)
    probes = space.spread(study.rng("probes").random((PROBES, len(parameters)))).T
    probes = probes[:, None].repeat(len(design.within.table), axis=1)
    parts: dict[str, list[Part]] = {subject: [] for subject in design.subjects}
    is_used = False
    for kind, model in models.items():
        own = {responses: source for responses, source in sources.items() if responses.kind == kind}
        probed = {responses: _probed(study, observer, responses, own[responses], probes) for responses in own}
        fitted, fixed = _response_parameters(study, model, probed)
        is_used |= any(_depends_on_learner(model, responses, probed[responses]) for responses in own)
        places = {name: len(parameters) + place for place, name in enumerate(fitted)}
        parameters |= {model.column(name): parameter for name, parameter in fitted.items()}
        for responses, source in own.items():
            parts[responses.subject].append(Part(model, responses, source, len(space.names), places, fixed))
    if space.names and not is_used:
        raise NothingToFit("it gives nothing that these responses could follow")
    return Likelihood(design, space, parameters, list(parts.values()))


def check_names(study: Study, observer: Observer, models: Mapping[str, ResponseModel]) -> None:
    check_range_names(study.descriptor, [observer.learner, *study.learners, *models.values()])
    for model in models.values():
        check_takes(model, study.descriptor)
        if shared := observer.learner.parameters.keys() & set(map(model.column, model.parameters)):
            raise InputError(
                f"the learner {observer.learner.name} and the response model {model.name} both have a "
                f"parameter that results call {min(shared)!r}; rename the learner's"
            )


def _belief_sources(
    study: Study,
    design: Design,
    observer: Observer,
    parameters: Mapping[str, Parameter],
    models: Mapping[str, ResponseModel],
) -> dict[Responses, BeliefSource]:
    """Each subject's responses of each kind, with their cells, and the learner's beliefs at them."""
    cells = {kind: design.cells_of(study.table, kind) for kind in ("stimulus", *models)}
    given, sources = {kind: study.responses_of(kind) for kind in models}, {}
    for subject in progress(design.subjects, f"fit, {observer.learner.name}, beliefs of subject"):
        span = study.subject_rows[subject]
        cell = filled_cells(cells["stimulus"][span], study.first[span])
        trials = Trials(study.stimuli[span], study.first[span], cell if parameters else 0 * cell)
        if changes_inside_blocks(trials.cell, trials.first):
            check_can_switch(observer.learner, conditions_inside_blocks(study, design.conditions))
        own = observer.scheduled(study.table.iloc[span])
        for kind, model in models.items():
            if responses := given[kind].get(subject):
                if design.conditions:
                    cell = cells[kind][span][responses.rows]
                    responses = replace(responses, counted=responses.counted & (cell >= 0), cell=cell.clip(0))
                with naming_subject(study.table, span.start):
                    sources[responses] = _source(study, own, parameters, trials, model, responses)
    return sources


def _source(
    study: Study,
    observer: Observer,
    parameters: Mapping[str, Parameter],
    trials: Trials,
    model: ResponseModel,
    responses: Responses,
) -> BeliefSource:
    """It is kept, since a recovery study fits many simulated subjects on the same trials."""
    outputs = ["estimate"]
    if responses.symbols > 2:
        outputs.append("rewards" if study.outcome.is_bandit else "probabilities")
    if model.reads_confidence and observer.has_confidence:
        outputs.append("confidence")
    elif model.needs_confidence:
        raise NothingToFit(f"it has no confidence, which the response model {model.name} needs")
    settings = [value.tobytes() if isinstance(value, np.ndarray) else value for _, value in observer.settings]
    arrays = [array.tobytes() for array in (*trials, responses.belief_rows)]
    key = (observer.learner, observer.statistic, *settings, *parameters.values(), *arrays, *outputs)
    if key not in study.cache:
        study.cache[key] = BeliefSource(observer, parameters, trials, responses.belief_rows, tuple(outputs))
    return study.cache[key]


def _probed(
    study: Study, observer: Observer, responses: Responses, source: BeliefSource, probes: np.ndarray
) -> Belief:
    """The beliefs at those probes where the learner is defined."""
    span = study.subject_rows[responses.subject]
    with naming_subject(study.table, span.start):
        belief, is_defined = source.at(probes)
        if not is_defined.any():  # the learner says why, if it can
            space = Space.of(observer, study.config)
            values = space.values(space.from_shares(probes[:, 0, -1]))
            observer.at(values).scheduled(study.table.iloc[span]).run(study.stimuli[span], study.first[span])
            raise LearnerError(f"the learner {observer.learner.name} gives no estimate in its ranges")
    return Belief(**{name: part.compress(is_defined, axis=-1) for name, part in belief.parts.items()})


def _response_parameters(
    study: Study, model: ResponseModel, probed: Mapping[Responses, Belief]
) -> tuple[dict[str, Parameter], dict[str, float]]:
    """Those that any subject's responses can determine, with the descriptor's ranges; and the others."""
    parameters = model.parameters_for(next(iter(probed))) if probed else {}
    try:
        parameters |= with_ranges(parameters, study.descriptor.ranges.get(model.name, {}))
    except ValueError as error:
        raise InputError(f"{study.descriptor.path}: `ranges.{model.name}`: {error}") from None
    free = {
        name for responses, belief in probed.items() for name in model.fitted_parameters(responses, belief)
    }
    fixed = {name: float(each.default or 0) for name, each in parameters.items() if name not in free}
    return {name: each for name, each in parameters.items() if name in free}, fixed


def _depends_on_learner(model: ResponseModel, responses: Responses, belief: Belief) -> bool:
    if model.weight is None or model.weight in model.fitted_parameters(responses, belief):
        return True
    # Without its weight, a model may still take something from the belief, as `bounded` takes the extremity.
    settings = belief.estimate.shape[1]
    values = {
        name: np.full((1, settings), float(parameter.default or 0))
        for name, parameter in model.parameters_for(responses).items()
    }
    return bool(np.ptp(model.likelihood(responses, belief, values), axis=1).any())
