"""The table of each subject's fits. It holds any models of the user's own that made it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import cloudpickle
import pandas as pd

from conflearn.datasets.names import FIT_COLUMNS
from conflearn.errors import InputError
from conflearn.models.learner import Learner
from conflearn.models.observer import Observer
from conflearn.responses.model import ResponseModel
from conflearn.responses.registry import BUILT_IN, find_response_model
from conflearn.study import Study

Row = dict[str, Any]


@dataclass(frozen=True)
class HeldModels:
    """A notebook's model is in no file, and may share a built-in one's name."""

    models: tuple[Learner | ResponseModel, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (cloudpickle.dumps(self.models),)  # plain pickle cannot save a notebook's function


def _unpickled(saved: bytes) -> HeldModels:
    return HeldModels(cloudpickle.loads(saved))


class Fits(pd.DataFrame):
    """A DataFrame whose models stay with it when it is filtered, joined or pickled."""

    _metadata = ["held"]
    held = HeldModels()

    @property
    def _constructor(self) -> type["Fits"]:
        return Fits

    def __finalize__(self, other: Any, method: str | None = None, **options: Any) -> Self:
        super().__finalize__(other, method, **options)
        if tables := [table for table in getattr(other, "input_objs", ()) if isinstance(table, Fits)]:
            self.held = HeldModels(
                tuple(dict.fromkeys(model for table in tables for model in table.held.models))
            )
        return self


def fit_labels(name: str, observer: Observer, model: ResponseModel) -> Row:
    """What every row says of the pair that was fitted."""
    own = [each.name for each in (observer.learner, model) if is_own(each)]
    return {
        "model": name,
        "response": model.response,
        "response_model": model.name,
        "learner": observer.learner.name,
        "statistic": observer.statistic.name,
        "own_models": " ".join(own) or None,
    }


def is_own(model: Learner | ResponseModel) -> bool:
    return model.function is not None if isinstance(model, Learner) else model not in BUILT_IN.values()


def as_fits(
    rows: list[Row], study: Study, observers: Mapping[str, Observer], models: Iterable[ResponseModel]
) -> Fits:
    """By subject. The usual columns come first, then the learners' parameters, and then any others."""
    learners = [observer.learner for observer in observers.values()]
    parameters = [name for learner in learners for name in learner.parameters]
    columns = dict.fromkeys([*FIT_COLUMNS, *parameters, *(name for row in rows for name in row)])
    place = {subject: index for index, subject in enumerate(study.subjects)}
    rows = sorted(rows, key=lambda row: (place[row["subject"]], list(observers).index(row["model"])))
    fits = Fits(rows, columns=list(columns)).assign(source=study.descriptor.tag, seed=study.config.seed)
    return holding(fits, [*learners, *models])


def holding(table: pd.DataFrame, models: Iterable[Learner | ResponseModel]) -> Fits:
    fits = Fits(table)
    # A built-in learner with some parameters fixed has a name of its own, and is held too.
    named = [each for each in models if is_own(each) or (isinstance(each, Learner) and each.is_variant)]
    fits.held = HeldModels(tuple(named))
    return fits


def models_of(fits: pd.DataFrame, study: Study) -> tuple[dict[str, Observer], dict[str, ResponseModel]]:
    """The observers, with this study's settings, and the response models that made these fits."""
    held = fits.held.models if isinstance(fits, Fits) else ()
    study = replace(study, learners=(*study.learners, *(each for each in held if isinstance(each, Learner))))
    at_hand = {
        each.name: each
        for each in (*study.given_response_models.values(), *held)
        if isinstance(each, ResponseModel)
    }
    observers, models = {}, {}
    labels = fits.reindex(columns=["model", "response", "response_model", "own_models"]).drop_duplicates()
    for name, response, model_name, own in labels.to_numpy():
        observers[name] = study.models[name]
        models[response] = at_hand.get(model_name) or find_response_model(
            model_name, study.descriptor.projects
        )
        for found in (observers[name].learner, models[response]):
            if found.name in str(own).split() and not is_own(found):
                raise InputError(
                    f"these fits are of your own {found.name}, and only the built-in one is at hand; "
                    "pass yours to `load`, under `models` or `response_models`"
                )
    return observers, models
