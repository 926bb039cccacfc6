"""The two models, each tuned to a set of sequences."""

from conflearn.analyses.fitting import fit_to_truth
from conflearn.observers.observer import Observer
from conflearn.settings import Config
from conflearn.task.sequences import Blocks


def tuned_models(blocks: Blocks, statistic: str, config: Config) -> dict[str, Observer]:
    shared = {name: value for name, value in config["observer"].items() if name != "p_change"}
    models = {model: Observer.from_shared(model, statistic, shared) for model in ("hierarchical", "flat")}
    data = (*blocks.end_to_end(), blocks.next_probability())
    return {
        model: observer.at(fit_to_truth(observer, *data, config).value) for model, observer in models.items()
    }
