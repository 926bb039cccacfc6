"""Small studies for tests."""

from functools import cache

import yaml

from conflearn.analyses.study import Study
from conflearn.bundle import BUNDLE
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.files import matching_files
from conflearn.datasets.trials import read_trials
from conflearn.settings import load_config
from conflearn.task.accounts import account_signals
from conflearn.task.designs import design_cohort
from conflearn.task.subjects import respond

QUICK = {"analysis": {"permutations": 199, "other_windows": [3]}, "fits": {"grid_points": 9}}
CONFIG = load_config(QUICK)


def built_in(name):
    return load_descriptor(BUNDLE / "data" / name / "dataset.yaml")


@cache
def design(name, subjects):
    return design_cohort(built_in(name), CONFIG, range(1, subjects + 1), "test")


def simulated(name, subjects, account="hierarchical", noise=1.0):
    trials, descriptor = design(name, subjects), built_in(name)
    signals = account_signals(account, trials, descriptor.task, CONFIG)
    return Study.of(trials.assign(**respond(trials, signals, CONFIG, ("test",), noise)), descriptor, CONFIG)


def describe(folder, **keys):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "dataset.yaml"
    path.write_text(yaml.safe_dump({"task": {"statistic": "transitions", "p_change": "1/75"}} | keys))
    return load_descriptor(path)


def read(folder, **keys):
    descriptor = describe(folder, **keys)
    return read_trials(descriptor, matching_files(folder, descriptor.file))
