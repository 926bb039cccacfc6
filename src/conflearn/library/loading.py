"""Open a study."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from conflearn.analyses.quality.warnings import coding_warnings
from conflearn.config import Config, ConfigSource, load_config
from conflearn.datasets.account import Account
from conflearn.datasets.descriptor import Descriptor, load_descriptor
from conflearn.datasets.locations import built_in, descriptor_paths, mirrored, raw_files
from conflearn.datasets.trials import read_frame, read_trials
from conflearn.errors import InputError, MiscodingWarning, did_you_mean
from conflearn.models.learner import Learner
from conflearn.papers.roles import in_role, study_in_role
from conflearn.planning.designs import planned_design
from conflearn.responses.model import ResponseModel
from conflearn.study import Study
from conflearn.task.planned import Planner
from conflearn.task.subjects import simulate_dataset


def load(data: str | PathLike | pd.DataFrame, *, config: ConfigSource = None, **keys: Any) -> Study:
    """Read a dataset, and run its observer.

    Args:
        data: a descriptor's folder or file, a dataset's name, or a DataFrame with one row a stimulus.
        config: settings that differ from the defaults, as a mapping or a YAML file. A dataset in a
            project's `data/` starts from that project's `config/config.yaml`, as in the workflow.
        keys: any keys of a descriptor, which override its own. A DataFrame needs at least `task`, and may
            have a `name`. `models` and `response_models` may hold your own as well as names.

    Example:
        >>> load("mulders2023").trials.shape
        (24935, 10)
        >>> frame = pd.DataFrame({"subject": 1, "block": 1, "ring": ["red", "green"], "estimate": [0.4, 0.6]})
        >>> task = {"statistic": "frequency", "p_change": 0.005}
        >>> load(frame, task=task, columns={"stimulus": "ring"}, stimulus_a="green").trials.stimulus.tolist()
        ['B', 'A']
    """
    learners = _take_learners(keys)
    response_models, account = _take_response_models(keys), Account()
    if isinstance(data, pd.DataFrame):
        descriptor, settings = _describe_frame(data, keys), load_config(config)
        trials = read_frame(descriptor, data, account)
    else:
        descriptor = load_descriptor(find_descriptor(data), **keys)
        settings = config_of(descriptor, config)
        trials = _trials(descriptor, settings, account, response_models, learners)
    study = study_in_role(
        trials,
        descriptor,
        settings,
        control=_control(descriptor, settings),
        learners=learners,
        reading=account,
        given_response_models=response_models,
    )
    for text in (*account.warnings, *([] if descriptor.simulate else coding_warnings(study))):
        warnings.warn(text, MiscodingWarning, stacklevel=2)
    return study


def config_of(descriptor: Descriptor, overrides: ConfigSource = None) -> Config:
    """As the workflow would have it, in the descriptor's project. A built-in dataset joins the one here."""
    is_built_in = descriptor.path == built_in(descriptor.name)
    return load_config(overrides, Path() if is_built_in else descriptor.project)


def find_descriptor(source: str | PathLike) -> Path:
    if not isinstance(source, str | PathLike):
        raise InputError(
            f"expected a folder, a descriptor, a dataset's name or a DataFrame; got {type(source).__name__}"
        )
    path, named = Path(source).expanduser(), descriptor_paths()
    if (path / "dataset.yaml").is_file():
        return path / "dataset.yaml"
    if path.is_file() and path.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"{path}: is not a descriptor; `conflearn inspect` drafts one, or pass a DataFrame")
    if path.is_file():
        return path
    name = path.name if path.parent == Path("data") else str(source)
    if name not in named:
        raise InputError(
            f"{source}: is not a folder with a dataset.yaml, nor one of "
            f"{', '.join(named)}{did_you_mean(name, named)}"
        )
    return named[name]


def _take_learners(keys: dict[str, Any]) -> list[Learner]:
    """A descriptor holds names alone, so learners that are given as objects go beside it."""
    given = []
    if isinstance(keys.get("models"), list | tuple):
        given += keys["models"]
        keys["models"] = [getattr(each, "name", each) for each in given]
    if isinstance(keys.get("observer"), dict) and isinstance(model := keys["observer"].get("model"), Learner):
        given.append(model)
        keys["observer"] = keys["observer"] | {"model": model.name}
    return [each for each in given if isinstance(each, Learner)]


def _take_response_models(keys: dict[str, Any]) -> dict[str, ResponseModel]:
    """Likewise."""
    given = keys.get("response_models")
    if not isinstance(given, Mapping):
        return {}
    objects = {response: model for response, model in given.items() if isinstance(model, ResponseModel)}
    keys["response_models"] = {**given, **{response: model.name for response, model in objects.items()}}
    return objects


def _describe_frame(frame: pd.DataFrame, keys: dict[str, Any]) -> Descriptor:
    name = str(keys.pop("name", "study"))
    if unfit := [key for key in ("file", "simulate") if key in keys]:
        raise InputError(f"a DataFrame takes no `{unfit[0]}`")
    if "source" in frame and (frame["source"] == "simulated").any():  # simulated subjects stay labelled
        keys = {"source": "simulated", **keys}
    return Descriptor.of(keys, Path(name), name)


def _trials(
    descriptor: Descriptor,
    config: Config,
    account: Account | None = None,
    response_models: Mapping[str, ResponseModel] | None = None,
    learners: Sequence[Learner] = (),
) -> pd.DataFrame:
    if plan := descriptor.simulate:
        descriptor, config = in_role(descriptor, config)
        design = planned_design(descriptor, config, plan.subjects, learners=learners)
        population = Planner(descriptor, config, response_models or {}).population(design)
        return simulate_dataset(descriptor, config, design, population)
    files = raw_files(descriptor)
    if not files and (copy := mirrored(config, descriptor.name, descriptor.file, descriptor.sha256)):
        files = [copy]
    if not files and descriptor.url:
        raise InputError(
            f"{descriptor.name} is not at hand. `conflearn run public` downloads it, or copy "
            f"{descriptor.url} to data/{descriptor.name}/{descriptor.file}"
        )
    return read_trials(descriptor, files, account)


def _control(descriptor: Descriptor, config: Config) -> Study | None:
    if not descriptor.control:
        return None
    paths = descriptor_paths() | descriptor_paths(descriptor.path.parent.parent)
    if descriptor.control not in paths:
        raise InputError(
            f"{descriptor.path}: `control: {descriptor.control}` is not a dataset; there are "
            f"{', '.join(paths)}"
        )
    control = load_descriptor(paths[descriptor.control])
    if control.simulated != descriptor.simulated:
        raise InputError(
            f"{descriptor.path}: a dataset and its `control` must both be human or both be simulated"
        )
    return study_in_role(_trials(control, config), control, config)
