"""Simulated subjects, and the power that they give."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from conflearn.analyses.registry import chosen
from conflearn.config import Config, ConfigSource, load_config
from conflearn.datasets.descriptor import Descriptor, Simulation, load_descriptor
from conflearn.errors import InputError, did_you_mean
from conflearn.library.loading import find_descriptor, load
from conflearn.models.learner import Learner
from conflearn.papers.headlines import headlines
from conflearn.papers.roles import cohort_size, in_role
from conflearn.planning.hypotheses import Hypothesis
from conflearn.planning.power import power_cohort, signals_by_account, significance_rates, subject_effects
from conflearn.progress import progress
from conflearn.study import Study
from conflearn.task.designs import borrowed_design
from conflearn.task.subjects import NO_HABITS, simulate_dataset

Like = Study | str | PathLike | None
USUAL_TASK = {"statistic": "transitions", "p_change": 1 / 75}
USUAL_PLAN = {"design": "periodic", "subjects": 20, "responses": ["estimate", "confidence"]}


def simulate(
    like: Like = None,
    model: str | Learner | None = None,
    parameters: Mapping[str, float] | None = None,
    *,
    subjects: int | None = None,
    task: Mapping[str, Any] | None = None,
    noise: float = 1.0,
    habits: bool = True,
    config: ConfigSource = None,
) -> Study:
    """A study of simulated subjects, labelled as such. They are no evidence about people.

    Args:
        like: a study, or whatever `load` takes, whose design is used. Subjects get a real study's own
            sequences and questions, and new ones for a simulated design.
        model: what the subjects read out: a learner, or the account "mapped", "heuristic" or "random". A
            learner without a confidence rates it by the extremity of its estimate.
        parameters: the learner's, by name.
        subjects: how many; by default as many as `like` has, or else 20.
        task: in place of `like`, the `task` of a descriptor; the config's `design` gives the rest.
        noise: a multiple of the noise that people show.
        habits: False removes people's shallow estimates and their U shape. With `noise=0` as well, estimates
            are the learner's own.
        config: as for `load`; its `seed` gives another draw.

    Example:
        >>> import conflearn
        >>> study = simulate(model="flat", parameters={"leak": 8}, subjects=2, noise=0, habits=False)
        >>> conflearn.fit(study, ["flat"], "estimate").leak.round(1).tolist()
        [8.0, 8.0]
    """
    if not noise >= 0:
        raise InputError(f"noise must be at least 0; got {noise!r}")
    descriptor, settings, real = _planned(like, task, config, subjects)
    assert descriptor.simulate
    design = real and borrowed_design(real.table, range(1, descriptor.simulate.subjects + 1))
    assumed = settings if habits else settings.but(responses=NO_HABITS)
    trials = simulate_dataset(descriptor, assumed, design, model, parameters, noise)
    learners = [*(real.learners if real else ()), *[model] * isinstance(model, Learner)]
    return Study.of(trials, descriptor, settings, learners=learners)


def power(
    like: Like = None,
    tests: Mapping[str, int] | None = None,
    accounts: Iterable[str | Learner] = ("hierarchical",),
    *,
    parameters: Mapping[str, float] | None = None,
    subjects: Sequence[int] | None = None,
    task: Mapping[str, Any] | None = None,
    noise: Sequence[float] = (1.0,),
    config: ConfigSource = None,
) -> pd.DataFrame:
    """How often each test is significant in simulated subjects, by account, noise and group size.

    `rate` counts the expected sign alone. It rests on the assumed noise, and is no evidence about people.

    Args:
        like, task, config, parameters: as for `simulate`. The config's `power.cohorts` sets the work.
        tests: each test's expected sign, 1 or -1; by default, those headline tests that the design allows.
        accounts: what the subjects read out; each is a `model` of `simulate`.
        subjects: group sizes, beside the design's own.
        noise: multiples of the noise that people show.

    Example:
        >>> rates = power(tests={"estimate.weight": 1}, subjects=[12], config={"power": {"cohorts": 3}})
        >>> rates[["subjects", "rate"]].values.tolist()
        [[12.0, 1.0], [20.0, 1.0]]
    """
    descriptor, settings, real = _planned(like, task, config)
    if subjects is not None:
        settings = load_config(
            settings.model_dump() | {"power": settings.power.model_dump() | {"sample_sizes": subjects}}
        )
    accounts = [accounts] if isinstance(accounts, str | Learner) else list(accounts)
    hypotheses = headlines(descriptor.role)
    cohort = partial(power_cohort, descriptor, settings, size=cohort_size(descriptor), real=real)
    if tests is not None:
        hypotheses = _hypotheses(cohort(0), tests)
    effects = pd.concat(
        subject_effects(each, hypotheses, signals_by_account(each, accounts, parameters), noise)
        for each in map(cohort, progress(range(settings.power.cohorts), f"power, {descriptor.name}, cohort"))
    )
    for test in (test for test in tests or () if test not in effects or effects[test].isna().all()):
        raise InputError(f"{test} has no value for each subject in this design, so its power is not known")
    return significance_rates(effects, hypotheses, settings).assign(source="simulated")


def _hypotheses(study: Study, tests: Mapping[str, int]) -> list[Hypothesis]:
    if not isinstance(tests, Mapping) or not set(tests.values()) <= {1, -1}:
        raise InputError('tests must give each expected sign, as in {"confidence.weight": 1}')
    known = {test: sentence for each in chosen(study) for test, sentence in each.tests(study).items()}
    for test in (test for test in tests if test not in known):
        raise InputError(f"no analysis gives the test {test!r}{did_you_mean(test, known)}")
    return [Hypothesis(test, known[test], sign) for test, sign in tests.items()]


def _planned(
    like: Like, task: Mapping[str, Any] | None, config: ConfigSource, subjects: int | None = None
) -> tuple[Descriptor, Config, Study | None]:
    """A simulated dataset's descriptor and config, and the real study that lends its sequences, if any."""
    if like is not None and task is not None:
        raise InputError("give either a study to imitate or a `task`")
    settings = like.config if isinstance(like, Study) and config is None else load_config(config)
    if like is None:
        described = Descriptor.of(
            {"task": task or USUAL_TASK, "simulate": USUAL_PLAN}, Path("simulated"), "simulated"
        )
    else:
        described = like.descriptor if isinstance(like, Study) else load_descriptor(find_descriptor(like))
    real = None
    if described.simulate:
        plan = described.simulate.model_dump()
    else:
        real = like if isinstance(like, Study) else load(described.path, config=settings)
        if not real.responses:
            raise InputError(f"{described.name} has no ratings, and so no questions to simulate")
        plan = USUAL_PLAN | {"subjects": len(real.subjects), "responses": real.responses}
        described = described.but(
            title=f"Simulated subjects on the design of {described.name}", credit="", notes=""
        )
    plan = plan if subjects is None else plan | {"subjects": subjects}
    simulation = Simulation.checked(plan, "simulate", "docs/keys.md")
    return *in_role(described.but(simulate=simulation, source="simulated", control=None), settings), real
