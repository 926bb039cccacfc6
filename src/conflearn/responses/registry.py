"""Response models by name, and the one that suits a study where none is named."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from conflearn import plugins
from conflearn.datasets.descriptor import Descriptor
from conflearn.errors import InputError, did_you_mean
from conflearn.models.learner import Learner
from conflearn.models.registry import FOLDER, all_learners
from conflearn.outcomes.outcome import Outcome
from conflearn.responses.model import ResponseModel
from conflearn.statistic import HIGHER_ORDERS, STATISTICS

ENTRY_POINTS = "conflearn.response_models"
BUILT_IN: dict[str, ResponseModel] = plugins.built_in(ResponseModel, "conflearn.responses.models")  # type: ignore[type-abstract]
LEAST_SQUARES = {model.response: model for model in BUILT_IN.values() if model.least_squares}
USUAL = {"estimate": "scaled", "confidence": "bounded", "choice": "lapsing", "stimulus_rt": "surprise"}
USUAL_IN_A_BANDIT = {"choice": "softmax", "confidence": "leading"}


def usual_response_models(outcome: Outcome) -> dict[str, ResponseModel]:
    return {
        kind: BUILT_IN[name] for kind, name in (USUAL_IN_A_BANDIT if outcome.is_bandit else USUAL).items()
    }


def find_response_model(model: object, projects: Iterable[Path] = (Path(),)) -> ResponseModel:
    if isinstance(model, ResponseModel):
        return model
    if not isinstance(model, str):
        raise InputError(
            "a response model must be a name, or a function under @conflearn.response_model(...); "
            f"got {model!r}"
        )
    folders = [project / FOLDER for project in projects]
    # A user's own come first, so that a built-in one never takes the place of theirs.
    known = BUILT_IN | plugins.from_outside(ResponseModel, folders, ENTRY_POINTS)  # type: ignore[type-abstract]
    if model not in known:
        raise InputError(
            f"a response model must be one of {', '.join(known)}, or one in {FOLDER}/*.py; got {model!r}"
            f"{did_you_mean(model, known)}"
        )
    return known[model]


def named_response_models(
    descriptor: Descriptor, given: Mapping[str, ResponseModel]
) -> dict[str, ResponseModel]:
    """By response: those that are `given` as objects, and any others that the descriptor names."""
    models = dict(given)
    for response, name in descriptor.response_models.items():
        if response not in models:
            try:
                models[response] = find_response_model(name, descriptor.projects)
            except InputError as error:
                raise InputError(
                    f"{descriptor.path}: `response_models.{response}`: {error}"
                ) from error.__cause__
    for response, model in models.items():
        if model.response != response:
            raise InputError(
                f"{descriptor.path}: {model.name} is a model of {model.response}, and not of {response}"
            )
        check_takes(model, descriptor)
    return models


def check_takes(model: ResponseModel, descriptor: Descriptor) -> None:
    if (outcome := descriptor.task.statistic.outcome).kind not in model.takes:
        raise InputError(f"{descriptor.path}: the response model {model.name} is not for {outcome.in_words}")


def check_range_names(descriptor: Descriptor, at_hand: Iterable[Learner | ResponseModel]) -> None:
    """A misspelt model under `ranges` would otherwise leave its range as it was, in silence."""
    known = {*plugins.BUILT_IN_LEARNERS, *BUILT_IN, *(model.name for model in at_hand)}
    known |= {*(descriptor.models or ()), *descriptor.response_models.values()}
    statistics = (*STATISTICS.values(), *HIGHER_ORDERS)
    known |= {f"{name}_{statistic}" for name in known for statistic in statistics}
    for name in descriptor.ranges:
        if name not in known and name not in all_learners(descriptor.projects):
            raise InputError(
                f"{descriptor.path}: `ranges.{name}` is neither a learner nor a response model"
                f"{did_you_mean(name, known)}"
            )
