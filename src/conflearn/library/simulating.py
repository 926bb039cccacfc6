"""Simulated subjects, and the power that they give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from conflearn.analyses.registry import chosen
from conflearn.analyses.running import prepared
from conflearn.config import ConfigSource, Power, load_config
from conflearn.datasets.descriptor import Descriptor, load_descriptor
from conflearn.datasets.design import Simulation
from conflearn.errors import InputError, did_you_mean
from conflearn.library.loading import find_descriptor, load
from conflearn.models.learner import Learner
from conflearn.papers.headlines import headlines
from conflearn.papers.roles import in_role
from conflearn.planning.hypotheses import Hypothesis
from conflearn.planning.plans import Plan
from conflearn.planning.recovery import design_recovery
from conflearn.planning.sample_size import TRACKING, design_power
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
    plan = _planned(like, task, config, subjects)
    descriptor, settings, real = plan.descriptor, plan.config, plan.real
    design = real and borrowed_design(real.table, range(1, plan.size + 1), descriptor.factors)
    assumed = settings if habits else settings.but(responses=NO_HABITS)
    trials = simulate_dataset(descriptor, assumed, design, model, parameters, noise)
    learners = [*(real.learners if real else ()), *[model] * isinstance(model, Learner)]
    return Study.of(trials, descriptor, settings, learners=learners)


def power(
    like: Like = None,
    tests: Mapping[str, int] | None = None,
    accounts: Iterable[str | Learner] | None = None,
    *,
    parameters: Mapping[str, float] | None = None,
    subjects: Sequence[int] | None = None,
    task: Mapping[str, Any] | None = None,
    noise: Sequence[float] = (1.0,),
    config: ConfigSource = None,
) -> pd.DataFrame:
    """power.tsv: how often each test is significant in simulated subjects, by account and sample size.

    A real study lends its sequences, its questions, and its subjects' own weights and noise. A descriptor
    with `simulate` gives its planned design and differences. `subjects_for_80` is the least sample with 80%.

    Args:
        like, task, config, parameters: as for `simulate`. The config's `power.pool` sets the work.
        tests: each test's expected sign, 1 or -1; by default, those headline tests that the design allows.
            The main contrasts between its groups and conditions come as well.
        accounts: what the subjects read out; each is a `model` of `simulate`. By default, the study's own
            learner and then "flat" and "random".
        subjects: sample sizes, beside the design's own.
        noise: multiples of the noise.

    Example:
        >>> small = {"power": {"pool": 60}}
        >>> rates = power(None, {"estimate.weight": 1}, ["flat"], subjects=[12], config=small)
        >>> rates[["subjects", "rate"]].round(1).values.tolist()
        [[12.0, 1.0], [20.0, 1.0]]
    """
    plan = _planned(like, task, config)
    if subjects is not None:
        sizes = Power.checked(dict(plan.config.power) | {"sample_sizes": subjects}, "subjects", "docs/api.md")
        plan = replace(plan, config=plan.config.but(power=sizes))
    if accounts is None:
        accounts = dict.fromkeys([plan.account, *["flat", "random"] * (not parameters)])
    accounts = [accounts] if isinstance(accounts, str | Learner) else list(accounts)
    hypotheses = list({each.test: each for each in (*TRACKING, *headlines())}.values())
    if tests is not None:
        hypotheses = _hypotheses(plan.design(2, "power"), tests)
    rates = design_power(plan, hypotheses, accounts, parameters, noise)
    for test in (test for test in tests or () if test not in set(rates["test"])):
        raise InputError(f"{test} has no value for each subject in this design, so its power is not known")
    return rates


def recovery(
    like: Like = None,
    models: Sequence[str | Learner] | None = None,
    *,
    task: Mapping[str, Any] | None = None,
    config: ConfigSource = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Can a design tell its models apart, and find their parameters? It gives a table for each question.

    Subjects are simulated from each model, as for `power`, and every model is fitted to them. The first table
    gives the `share` of each model's subjects in whom each has the least BIC. The second gives the rank
    correlation `r` between each parameter's true and fitted values.

    Args:
        like, task, config: as for `simulate`. The config's `power.own_recovery_subjects` sets the work.
        models: names or learners; by default, those that the descriptor lists.

    Example:
        >>> small = {"power": {"own_recovery_subjects": 5}}
        >>> models, parameters = recovery(models=["flat", "delta"], config=small)
        >>> parameters.parameter.tolist()
        ['leak', 'leak', 'rate']
    """
    return design_recovery(
        _planned(like, task, config), [models] if isinstance(models, str | Learner) else models
    )


def _hypotheses(study: Study, tests: Mapping[str, int]) -> list[Hypothesis]:
    if not isinstance(tests, Mapping) or not set(tests.values()) <= {1, -1}:
        raise InputError('tests must give each expected sign, as in {"confidence.weight": 1}')
    known = {test: sentence for each in chosen(study) for test, sentence in each.tests(study).items()}
    for test in (test for test in tests if test not in known):
        raise InputError(f"no analysis gives the test {test!r}{did_you_mean(test, known)}")
    return [Hypothesis(test, known[test], sign) for test, sign in tests.items()]


def _planned(
    like: Like, task: Mapping[str, Any] | None, config: ConfigSource, subjects: int | None = None
) -> Plan:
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
        if not real.modelled:
            raise InputError(f"{described.name} has no responses to simulate")
        plan = USUAL_PLAN | {"subjects": max(len(real.subjects), 2), "responses": real.modelled}
        described = described.but(
            title=f"Simulated subjects on the design of {described.name}", credit="", notes=""
        )
    plan = plan if subjects is None else plan | {"subjects": subjects}
    simulation = Simulation.checked(plan, "simulate", "docs/keys.md")
    simulated = described.but(simulate=simulation, source="simulated", control=None)
    return Plan(*in_role(simulated, settings), real and prepared(real))
