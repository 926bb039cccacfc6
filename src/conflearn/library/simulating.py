"""Simulated subjects, and the power that they give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from conflearn.analyses.analysed import prepared
from conflearn.analyses.registry import chosen
from conflearn.config import ConfigSource, Power
from conflearn.datasets.descriptor import Descriptor, load_descriptor
from conflearn.datasets.design import Simulation
from conflearn.errors import InputError, did_you_mean
from conflearn.library.from_fits import posterior_fits, simulate_fits
from conflearn.library.group_fit import GroupFit
from conflearn.library.group_fitting import workable_group
from conflearn.library.loading import config_of, find_descriptor, load
from conflearn.models.learner import Learner
from conflearn.papers.headlines import headlines
from conflearn.papers.roles import in_role
from conflearn.planning.design_comparison import design_comparison
from conflearn.planning.hypotheses import Hypothesis
from conflearn.planning.plans import Plan
from conflearn.planning.recovery import design_recovery
from conflearn.planning.sample_size import TRACKING, design_power
from conflearn.responses.model import ResponseModel
from conflearn.responses.models.sticky import STICKY
from conflearn.responses.registry import find_response_model
from conflearn.study import Study
from conflearn.task.assumptions import NO_HABITS
from conflearn.task.schedules import DRAWN, has_schedule
from conflearn.task.subjects import simulate_dataset

Like = Study | str | PathLike | None
ResponseModels = str | ResponseModel | Sequence[str | ResponseModel] | None
USUAL_TASK = {"statistic": "transitions", "p_change": 1 / 75}
USUAL_PLAN = {"design": "periodic", "subjects": 20, "responses": ["estimate", "confidence"]}


def simulate(
    like: Like | GroupFit = None,
    model: str | Learner | None = None,
    parameters: Mapping[str, float] | None = None,
    *,
    fits: pd.DataFrame | None = None,
    response_model: ResponseModels = None,
    subjects: int | None = None,
    task: Mapping[str, Any] | None = None,
    noise: float = 1.0,
    habits: bool = True,
    config: ConfigSource = None,
) -> Study:
    """A study of simulated subjects, labelled as such. They are no evidence about people.

    Args:
        like: a study, or whatever `load` takes, whose design is used. Subjects get a real study's own
            sequences, questions and scales, and new sequences for a simulated design. From a group fit,
            each subject answers their own trials with a draw from their own posterior.
        model: what the subjects read out: a learner, or the account "mapped", "heuristic" or "random". A
            learner without a confidence rates it by the extremity of its estimate.
        parameters: the learner's, or a response model's by their names in results, such as `choice_lapse`.
        fits: from `fit` on the study in `like`. Each subject then answers their own trials with their own
            fitted values. If it holds several models, `model` picks one.
        response_model: a name or an object, or a list of them, in place of the descriptor's. For any other
            response, subjects answer as the config's `responses` assume.
        subjects: how many; by default as many as `like` has, or else 20.
        task: in place of `like`, the `task` of a descriptor; the config's `design` gives the rest.
        noise: a multiple of the noise that people show.
        habits: False removes people's shallow estimates and their U shape. With `noise=0` as well, estimates
            are the learner's own.
        config: as for `load`; its `seed` gives another draw.

    Example:
        >>> import conflearn
        >>> study = simulate(model="flat", parameters={"leak": 8}, subjects=2, noise=0, habits=False)
        >>> conflearn.fit(study, ["flat"], response_model="identity").leak.round(1).tolist()
        [8.0, 8.0]
    """
    if not noise >= 0:
        raise InputError(f"noise must be at least 0; got {noise!r}")
    if any(isinstance(argument, pd.DataFrame) for argument in (model, parameters)):
        raise InputError("pass a table of fits by name: simulate(study, fits=fits)")
    if isinstance(like, GroupFit):
        if fits is not None or task or parameters or response_model or not habits:
            raise InputError("a group fit gives every value and model itself; only `model` picks among them")
        study = (
            like.study
            if config is None
            else replace(like.study, config=config_of(like.study.descriptor, config))
        )
        return simulate_fits(study, posterior_fits(like, model, study), None, subjects, noise)
    if fits is not None:
        if like is None or task or parameters or response_model or not habits:
            raise InputError(
                "`fits` needs the study that they are of, and gives every value and model itself"
            )
        study = like if isinstance(like, Study) else load(like, config=config)
        study = study if config is None else replace(study, config=config_of(study.descriptor, config))
        return simulate_fits(study, fits, model, subjects, noise)
    plan = _planned(like, task, config, subjects, response_model)
    if isinstance(model, Learner):
        plan = replace(plan, learners=(*plan.learners, model))
    planner = plan.planner
    if not habits:
        planner = replace(planner, config=plan.config.but(responses=NO_HABITS))
    elif plan.real and plan.real.has("estimate") and plan.real.response_models["estimate"] is STICKY:
        planner = replace(
            planner,
            response_models={"estimate": plan.real.response_models["estimate"], **plan.response_models},
        )
    design = plan.trials(plan.simulation.subjects)
    population = planner.population(design, model, parameters)
    return plan.study(simulate_dataset(plan.descriptor, plan.config, design, population, noise))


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
    It and each `rate` have a 95% interval, in the columns that end in `_low` and `_high`.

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
        accounts = [plan.account] if parameters else dict.fromkeys([plan.account, "flat", "random"])
    accounts = [accounts] if isinstance(accounts, str | Learner) else list(accounts)
    hypotheses = list({each.test: each for each in (*TRACKING, *headlines())}.values())
    if tests is not None:
        hypotheses = _hypotheses(plan.study(plan.trials(2, "power")), tests)
    rates = design_power(plan, hypotheses, accounts, parameters, noise)
    if lacking := [test for test in tests or () if test not in set(rates["test"])]:
        raise InputError(
            f"{lacking[0]} has no value for each subject in this design, so its power is not known"
        )
    return rates


def recovery(
    like: Like = None,
    models: Sequence[str | Learner] | None = None,
    *,
    task: Mapping[str, Any] | None = None,
    config: ConfigSource = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Can a design tell its models apart, and find their parameters? It gives a table for each question.

    Subjects are simulated from each model, and are fitted as real ones would be. The first table gives the
    `share` of each model's subjects in whom each has the most evidence. The second gives the rank correlation
    `r` between each parameter's true and fitted values. For a study that has been run, this is the check of
    its group fit, whose first table is of the three leading learners and `constant`.

    Args:
        like, task, config: as for `simulate`. The config's `power.own_recovery_subjects` sets the work for
            a plan, and `fits.recovery_subjects` for a study that has been run.
        models: names or learners; by default, those that the descriptor lists.

    Example:
        >>> small = {"power": {"own_recovery_subjects": 5}}
        >>> models, parameters = recovery(models=["flat", "delta"], config=small)
        >>> parameters.parameter.tolist()
        ['leak', 'leak', 'rate']
    """
    plan = _planned(like, task, config)
    if plan.real:
        whole = like if isinstance(like, Study) else load(plan.real.descriptor.path)
        return workable_group(replace(whole, config=plan.config), models).recovery()
    return design_recovery(plan, [models] if isinstance(models, str | Learner) else models)


def compare_designs(like: Study | str | PathLike, *, config: ConfigSource = None) -> pd.DataFrame:
    """design_comparison.tsv: a plan with `design: optimised`, beside the ordinary design of the same size.

    For each `design`, it gives the share of new simulated subjects who are misidentified, or the error of the
    parameter that the plan measures, and then the statistics of the task that the optimisation could bend.

    Args:
        like, config: as for `simulate`. The config's `power.recovery_subjects` sets the work.

    Example:
        >>> import conflearn
        >>> small = {"design": {"candidates": 100}, "power": {"recovery_subjects": 3}}
        >>> plan = {"design": "optimised", "subjects": 2, "blocks": 2, "stimuli": 100}
        >>> study = conflearn.load("sim2015", simulate=plan, config=small)
        >>> compare_designs(study).query("measure == 'all'").design.tolist()
        ['ordinary', 'optimised']
    """
    plan = _planned(like, None, config)
    if plan.simulation.design != "optimised":
        raise InputError(f"{plan.descriptor.path}: has no `simulate.design: optimised` to compare")
    return design_comparison(plan)


def _hypotheses(study: Study, tests: Mapping[str, int]) -> list[Hypothesis]:
    if not isinstance(tests, Mapping) or not set(tests.values()) <= {1, -1}:
        raise InputError('tests must give each expected sign, as in {"confidence.weight": 1}')
    known = {test: sentence for each in chosen(study) for test, sentence in each.tests(study).items()}
    if unknown := [test for test in tests if test not in known]:
        raise InputError(f"no analysis gives the test {unknown[0]!r}{did_you_mean(unknown[0], known)}")
    return [Hypothesis(test, known[test], sign) for test, sign in tests.items()]


def _planned(
    like: Like,
    task: Mapping[str, Any] | None,
    config: ConfigSource,
    subjects: int | None = None,
    response_model: ResponseModels = None,
) -> Plan:
    if like is not None and task is not None:
        raise InputError("give either a study to imitate or a `task`")
    if like is None:
        usual = USUAL_PLAN | ({"responses": ["choice"]} if task and task.get("options") else {})
        described = Descriptor.of(
            {"task": task or USUAL_TASK, "simulate": usual}, Path("simulated"), "simulated"
        )
    else:
        described = like.descriptor if isinstance(like, Study) else load_descriptor(find_descriptor(like))
    settings = like.config if isinstance(like, Study) and config is None else config_of(described, config)
    real = None
    if described.simulate and not (isinstance(like, Study) and described.inputs):
        plan = described.simulate.model_dump()
    else:
        real = like if isinstance(like, Study) else load(described.path, config=settings)
        if not real.modelled:
            raise InputError(f"{described.name} has no responses to simulate")
        plan = USUAL_PLAN | {"subjects": max(len(real.subjects), 2), "responses": real.modelled}
        described = described.but(
            title=f"Simulated subjects on the design of {described.name}",
            exclude_subjects=(),
            file="",
            credit="",
            lab="",
            procedure="",
            notes=DRAWN if described.is_bandit and not has_schedule(real.table) else "",
            task=real.descriptor.task,
        )
    if subjects is not None:
        plan |= {"subjects": subjects}
    source = like if isinstance(like, Study) else real
    learners, models = (tuple(source.learners), dict(source.given_response_models)) if source else ((), {})
    for given in (
        response_model if isinstance(response_model, list | tuple) else filter(None, [response_model])
    ):
        model = find_response_model(given, described.projects)
        if model.response not in plan["responses"]:
            if real:
                raise InputError(
                    f"{model.name} is a model of {model.response}, which {described.name} does not have"
                )
            plan |= {"responses": [*plan["responses"], model.response]}
        models[model.response] = model
    simulation = Simulation.checked(plan, "simulate", "docs/keys.md")
    named = described.response_models | {kind: model.name for kind, model in models.items()}
    simulated = described.but(simulate=simulation, source="simulated", control=None, response_models=named)
    return Plan(*in_role(simulated, settings), real and prepared(real), learners, models)
