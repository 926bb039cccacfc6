"""The observers that a dataset is compared with."""

import pandas as pd

from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.layout import block_starts, encoded_stimuli
from conflearn.errors import InputError
from conflearn.observers.checks import STATISTICS
from conflearn.observers.models import MODELS
from conflearn.observers.observer import Observer
from conflearn.settings import Config


def reference_observer(descriptor: Descriptor, config: Config) -> Observer:
    """The task's ideal observer, but for what the descriptor's `observer` says."""
    options = dict(descriptor.observer)
    model = options.pop("model", _ideal_model(descriptor))
    statistic = options.pop("statistic", descriptor.task.statistic)
    try:
        Observer.of(model, statistic, **{name: value for name, value in options.items() if value is not None})
        return _observer(model, statistic, descriptor, config)
    except ValueError as error:
        raise InputError(f"{descriptor.path}: `observer`: {error}") from None


def rival_observers(descriptor: Descriptor, config: Config) -> dict[str, Observer]:
    """Every model on each statistic. The bare model name stands for the task's own statistic."""
    own = descriptor.task.statistic
    return {
        model if statistic == own else f"{model}_{statistic}": _observer(model, statistic, descriptor, config)
        for statistic in sorted(STATISTICS, key=lambda statistic: statistic != own)
        for model in MODELS
        if (model, statistic)
        != ("uncoupled", "frequency")  # with one probability, it is the hierarchical model
    }


def trace_table(trials: pd.DataFrame, observer: Observer) -> pd.DataFrame:
    try:
        trace = observer.run(encoded_stimuli(trials), block_starts(trials)).to_frame()
    except ValueError as error:
        raise InputError(f"`observer`: {error}") from None
    return pd.concat([trials[["subject", "block", "trial"]], trace], axis=1)


def _ideal_model(descriptor: Descriptor) -> str:
    return "uncoupled" if descriptor.task.independent else "hierarchical"


def _observer(model: str, statistic: str, descriptor: Descriptor, config: Config) -> Observer:
    options = config["observer"] | descriptor.observer
    rate = descriptor.task.p_change if options["p_change"] is None else options["p_change"]
    # The uncoupled model's p_change is for each transition probability, the others' for any change.
    if (
        descriptor.observer.get("p_change")
        and descriptor.observer.get("model", _ideal_model(descriptor)) == "uncoupled"
    ):
        rate *= 2 if descriptor.task.transitions else 1
    halved = model == "uncoupled" and statistic == "transitions"
    return Observer.from_shared(
        model, statistic, options | {"p_change": rate / 2 if halved else min(rate, 0.999)}
    )
