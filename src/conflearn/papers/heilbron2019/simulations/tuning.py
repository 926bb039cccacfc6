"""The two models, each tuned to a set of sequences."""

from conflearn.config import Config
from conflearn.fitting.truth import fit_to_truth
from conflearn.models.observer import Observer
from conflearn.statistic import Statistic
from conflearn.task.sequences import Blocks


def tuned_models(blocks: Blocks, statistic: Statistic, config: Config) -> dict[str, Observer]:
    data = (*blocks.end_to_end(), blocks.next_probability())
    return {
        model: fit_to_truth(
            Observer.from_shared(model, statistic, dict(config.observer)), *data, config
        ).observer
        for model in ("hierarchical", "flat")
    }


def parameters(observer: Observer) -> dict[str, float]:
    return {name: observer.options[name] for name in observer.learner.parameters}
