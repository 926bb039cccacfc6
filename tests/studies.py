"""Small studies for tests."""

from dataclasses import replace
from functools import cache

import pandas as pd
import yaml

from conflearn.analyses.registry import chosen
from conflearn.bundle import BUNDLE
from conflearn.config import load_config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.files import matching_files
from conflearn.datasets.trials import read_trials
from conflearn.fitting.least_squares.fits import least_squares_fits
from conflearn.study import Study
from conflearn.task.assumptions import NO_HABITS
from conflearn.task.designs import design_cohort
from conflearn.task.planned import Planner
from conflearn.task.simulator import Simulator
from conflearn.task.subjects import simulate_dataset

QUICK = {"analysis": {"permutations": 199, "other_windows": [3]}, "fits": {"grid_points": 9}}
CONFIG = load_config(QUICK)
PLAIN = CONFIG.but(responses=NO_HABITS)


def built_in(name):
    return load_descriptor(BUNDLE / "data" / name / "dataset.yaml")


@cache
def design(name, subjects):
    return design_cohort(built_in(name), CONFIG, range(1, subjects + 1), "test")


def simulated(name, subjects, account="hierarchical", noise=1.0):
    """Subjects who read out their account with noise, and have no habit of their own."""
    trials, descriptor = design(name, subjects), built_in(name)
    population = Planner(descriptor, PLAIN).population(trials, account)
    columns = Simulator(trials, descriptor, CONFIG).columns(population, "test", noise=noise)
    return Study.of(trials.assign(**columns), descriptor, CONFIG)


def _awkward(trials, case):
    first = trials.subject == "1"
    return {
        "one subject": trials[first],
        "one block": trials[trials.block == "1"],
        "short blocks": trials[trials.trial <= 20],
        "a block of one stimulus": trials[~(first & (trials.block == "2") & (trials.trial > 1))],
        "constant ratings": trials.assign(confidence=trials.confidence * 0 + 0.5),
        "extreme estimates": trials.assign(estimate=trials.estimate.round()),
        "a silent subject": trials.assign(
            **{
                name: trials[name].mask(first)
                for name in trials.filter(regex="^(estimate|confidence|reported_p)")
            }
        ),
        "one stimulus throughout": trials.assign(stimulus="A"),
        "reports alone": trials.filter(regex="^(?!estimate|confidence)"),
        "no generative": trials.filter(regex="^(?!generative|change)"),
        "gaps in generative": trials.assign(generative_a_after_a=trials.generative_a_after_a.mask(first)),
    }[case].reset_index(drop=True)


def awkward_study(name, case):
    descriptor = built_in(name).but(simulate={"subjects": 3}, exclude_below=None)
    study = Study.of(_awkward(simulate_dataset(descriptor, CONFIG), case), descriptor, CONFIG)
    return replace(study, least_squares=least_squares_fits(study))


def coverage(study):
    return pd.Series({each.name: each.lacking(study) for each in chosen(study)})


def describe(folder, **keys):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "dataset.yaml"
    path.write_text(yaml.safe_dump({"task": {"statistic": "transitions", "p_change": "1/75"}} | keys))
    return load_descriptor(path)


def read(folder, **keys):
    descriptor = describe(folder, **keys)
    return read_trials(descriptor, matching_files(folder, descriptor.file))
