"""From the arguments of a call to the learners and the response models that it means."""

from collections.abc import Iterable, Mapping, Sequence

from conflearn.datasets.model_names import candidate_names
from conflearn.errors import InputError
from conflearn.models.learner import Learner
from conflearn.models.learners.constant import CONSTANT
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.responses.registry import find_response_model
from conflearn.study import Study

ModelChoice = Iterable[str | Learner] | str | Learner | None
ResponseChoice = str | Sequence[str] | None
ResponseModelChoice = str | ResponseModel | Iterable[str | ResponseModel] | None
SUITED = "auto"


def chosen_observers(study: Study, models: ModelChoice = None) -> dict[str, Observer]:
    """By default, the candidates that the descriptor lists."""
    observers: dict[str, Observer] = {}
    for model in (
        [models]
        if isinstance(models, str) or callable(models)
        else models or candidate_names(study.descriptor)
    ):
        observer = study.models[model]
        if observers.setdefault(model if isinstance(model, str) else model.name, observer) != observer:
            raise InputError(f"two of the models are called {observer.learner.name!r}; rename one")
    return observers


def with_constant(study: Study, observers: Mapping[str, Observer]) -> dict[str, Observer]:
    """Every comparison includes the learner that learns nothing."""
    return {**observers, CONSTANT.name: observers.get(CONSTANT.name, study.models[CONSTANT])}


def chosen_response_models(
    study: Study, response: ResponseChoice = None, choice: ResponseModelChoice = None
) -> dict[str, ResponseModel]:
    """For the responses that are asked for, or else those that `choice` has a model of, or else all."""
    asked = [response] if isinstance(response, str) else list(response or ())
    if unknown := [name for name in asked if name not in study.modelled]:
        raise InputError(
            f"response must be one that the study has ({', '.join(study.modelled)}); got {unknown[0]!r}"
        )
    wanted = [name for name in study.modelled if name in asked or not asked]
    if choice is None or choice == SUITED:
        return {name: study.response_models[name] for name in wanted}
    at_hand = {model.name: model for model in study.given_response_models.values()}
    models: dict[str, ResponseModel] = {}
    for given in [choice] if isinstance(choice, str) or not isinstance(choice, Iterable) else choice:
        given = at_hand.get(given, given) if isinstance(given, str) else given
        model = find_response_model(given, study.descriptor.projects)
        if model.response not in wanted:
            raise InputError(
                f"{model.name} is a model of {model.response}, but the fit is to {' and '.join(wanted)}"
            )
        if models.setdefault(model.response, model) is not model:
            raise InputError(f"a fit takes one model of {model.response}; fit each of them apart")
    return {
        name: models.get(name) or study.response_models[name] for name in wanted if name in models or asked
    }


def response_sets(
    study: Study, models: Mapping[str, ResponseModel], response: ResponseChoice = None
) -> list[dict[str, ResponseModel]]:
    """Responses that are asked for by name are fitted together, as are all if the descriptor says so."""
    if models and (response or study.descriptor.group_fit.together):
        return [dict(models)]
    return [{kind: model} for kind, model in models.items()]
