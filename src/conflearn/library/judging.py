"""Judge the papers' claims from a notebook."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from conflearn.analyses.running import analyse
from conflearn.config import Config, ConfigSource, load_config
from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.locations import built_in
from conflearn.errors import InputError
from conflearn.fitting.least_squares.fits import least_squares_fits
from conflearn.library.loading import load
from conflearn.papers.claims import simulation_settings
from conflearn.papers.registry import COHORTS, step
from conflearn.papers.roles import drawn_cohort
from conflearn.papers.simulations import simulate_models
from conflearn.progress import progress
from conflearn.report.cohorts import cohort_statistics
from conflearn.report.evidence import gather_evidence
from conflearn.report.expectations import expectation_table
from conflearn.report.verdicts import Answers, Dataset, judge_claims
from conflearn.stats.group import statistics_table
from conflearn.study import Study

ALGORITHMS_ON = "sim2015"  # the design on whose sequences the two algorithms are compared


def verdicts(*studies: Study | str, models: bool = True, config: ConfigSource = None) -> Answers:
    """Judge every published claim. It gives replication.tsv, readings.tsv and independent.tsv, in that order.

    Args:
        studies: datasets of people, or their names, on which the claims about people are tested. A bandit
            tests none.
        models: False leaves out the claims about models, whose simulated cohorts take several minutes.
        config: as for `load`; for the cohorts, and for any dataset that is given by its name.

    Example:
        >>> small = {"power": {"pool": 20}, "analysis": {"permutations": 50}}
        >>> claims, readings, independent = verdicts("mulders2023", models=False, config=small)
        >>> claims.set_index("id").independent["h19.estimate.slope"]
        'supported'
    """
    people = [study if isinstance(study, Study) else load(study, config=config) for study in studies]
    if simulated := [study.descriptor.name for study in people if study.descriptor.simulated]:
        raise InputError(f"the subjects of {simulated[0]} are simulated, and so give no verdict")
    if len({study.descriptor.name for study in people}) < len(people):
        raise InputError("two of the studies have one name; give each its own `name` when you load it")
    people = [study for study in people if not study.outcome.is_bandit]  # the papers say nothing of one
    cohorts, single_runs = (
        _simulations(load_config(config, Path())) if models else (pd.DataFrame(columns=["role"]), {})
    )
    answers = judge_claims(cohorts, single_runs, list(map(_dataset, people)))
    if models:
        return answers
    about_people = answers.verdicts["id"][answers.verdicts["basis"] == "human"]
    return Answers(*(table[table["id"].isin(about_people)].reset_index(drop=True) for table in answers))


def _dataset(study: Study) -> Dataset:
    study = replace(study, least_squares=least_squares_fits(study, cross_validate=False))
    evidence = gather_evidence(study, analyse(study))
    return Dataset(study.descriptor, evidence, expectation_table(study, evidence))


def _simulations(config: Config) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    designs = {name: load_descriptor(built_in(name)) for name in COHORTS}
    cohorts = [
        cohort_statistics(descriptor, config, progress(range(config.cohorts.count), f"{name}, cohort"))
        for name, descriptor in designs.items()
    ]
    alone = [
        statistics_table(simulate_models(config, setting).statistics, "simulated").assign(setting=setting)
        for setting in (None, *simulation_settings())
    ]
    name, descriptor = ALGORITHMS_ON, designs[ALGORITHMS_ON]
    assert descriptor.simulate
    algorithms = step("compare_algorithms")(
        drawn_cohort(descriptor, config, range(1, descriptor.simulate.subjects + 1))
    )
    return pd.concat(cohorts, ignore_index=True), {
        "simulations": pd.concat(alone, ignore_index=True),
        f"{name}/algorithms": statistics_table(algorithms.statistics, "simulated"),
    }
