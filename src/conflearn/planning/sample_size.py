"""How many subjects does one design need?"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.contrasts import (
    Contrast,
    chosen_measures,
    measures_in_words,
    on_test_scale,
    planned_contrasts,
)
from conflearn.analyses.main_measures import main_measures
from conflearn.analyses.measures import measure_table, subject_rows
from conflearn.analyses.registry import giving
from conflearn.fitting.conditions import crossed_conditions
from conflearn.fitting.exclusion import exclusion_table
from conflearn.fitting.own_fits import own_fits
from conflearn.models.learner import Learner
from conflearn.planning.hypotheses import Hypothesis
from conflearn.planning.plans import Plan
from conflearn.planning.planted import is_planted, planted_values
from conflearn.planning.pools import responding, subject_effects
from conflearn.planning.power import NEEDED, Effect, power_table
from conflearn.progress import progress
from conflearn.study import Study
from conflearn.task.accounts import ALTERED
from conflearn.task.designs import allocation
from conflearn.task.schedules import schedule_label
from conflearn.wording import capitalised, contrast_in_words

COLUMNS = [
    *("test", "account", "subjects", "rate", "subjects_for_80", "factor", "level", "reference"),
    *("noise", "label", "rate_low", "rate_high", *NEEDED[1:], "kept", "planted", "sign"),
]
UNPLANTED = " (none was planted, so these are false positives)"
TRACKING = (
    Hypothesis("estimate.weight", "Estimates track the observer", 1),
    Hypothesis("confidence.weight", "Confidence tracks the observer", 1),
    Hypothesis("choice.slope", "Choices track the observer", 1),
    Hypothesis("stimulus_rt.slope", "Surprise slows responses", 1),
    Hypothesis("bandit.stay", "A reward makes a choice repeat", 1),
    Hypothesis("bandit.confidence.lead", "Confidence rises with the lead", 1),
)


def design_power(
    plan: Plan,
    hypotheses: Sequence[Hypothesis],
    accounts: Iterable[str | Learner],
    parameters: Mapping[str, float] | None = None,
    noise_factors: Sequence[float] = (1.0,),
) -> pd.DataFrame:
    """One row a test, account and sample size. A contrast counts in either direction."""
    size, effects = plan.config.power.pool, []
    designs = _in_each_group(plan, size)
    lent = plan.as_observer(size) if plan.real else None
    for account in progress(list(accounts), f"power, {plan.descriptor.name}, account"):
        is_own = account == plan.account
        pools: dict[float, list[Study]] = {noise: [] for noise in noise_factors}
        for design in designs if is_own else designs[:1]:  # only the plan's own account has its differences
            if lent:
                population = plan.read_out(lent, account, parameters)
            else:
                population = plan.planner.population(design.table, None if is_own else account, parameters)
            for noise, pool in responding(design, population, noise_factors):
                pools[noise].append(pool)
        for noise, groups in pools.items():
            groups = [_as_analysed(pool, is_own and not plan.real) for pool in groups]
            found = [*_one_sample(plan, groups, hypotheses), *(_contrasts(plan, groups) if is_own else ())]
            if account == "random":  # it has no effect, however the real sample fell
                found = [replace(each, known_from=()) for each in found]
            labels = {"account": getattr(account, "name", account), "noise": noise, "planted": True}
            for each in found:
                kept = each.kept * plan.included
                effects.append(replace(each, labels={**labels, **each.labels, "kept": kept}, kept=kept))
    sizes = sorted({*plan.config.power.sample_sizes, plan.simulation.subjects})
    rates = power_table(effects, sizes, plan.config.seed).reindex(columns=COLUMNS)
    rates[NEEDED] = rates[NEEDED].where(rates["planted"].astype(bool), axis=0)
    return rates.assign(source="simulated", **schedule_label(designs[0].table, plan.descriptor))


def _in_each_group(plan: Plan, size: int) -> list[Study]:
    """The same simulated subjects are put in each planned group, so that luck cannot set the groups apart."""
    groups = plan.simulation.groups
    if plan.real or not groups:
        return [plan.study(plan.trials(size, "power"))]
    alike = replace(plan, descriptor=plan.descriptor.but(simulate={"groups": None}))
    design = plan.study(alike.trials(size, "power"))
    return [replace(design, table=design.table.assign(**{groups.by: level})) for level in groups.values]


def _as_analysed(pool: Study, excludes: bool) -> Study:
    """Without the responses that the study's own rules would set aside. Their subjects keep their places."""
    pool = pool.usable()
    if not excludes or pool.descriptor.exclude_below is None:
        return pool
    lost = exclusion_table(replace(pool, descriptor=pool.descriptor.but(exclude_subjects=())))["excluded"]
    rows = lost.to_numpy()[pool.subject_codes]
    return pool.with_columns(**{name: pool.table[name].mask(rows) for name in pool.modelled})


def _one_sample(plan: Plan, groups: Sequence[Study], hypotheses: Sequence[Hypothesis]) -> Iterator[Effect]:
    """The groups are mixed in their planned shares."""
    tables = [subject_effects(pool, hypotheses) for pool in groups]
    weights = plan.simulation.groups.weights if plan.simulation.groups and len(groups) > 1 else [1]
    group_of = allocation(weights, len(tables[0]))
    mixed = pd.concat(table[group_of == index] for index, table in enumerate(tables))
    known_from = [len(plan.real.subjects)] if plan.real else []
    for hypothesis in hypotheses:
        if hypothesis.test in mixed and mixed[hypothesis.test].nunique() > 1:
            labels = {"test": hypothesis.test, "label": hypothesis.label, "sign": hypothesis.sign}
            values = mixed[hypothesis.test].dropna().to_numpy()
            yield Effect(
                labels, [values], hypothesis.sign, known_from=known_from, kept=len(values) / len(mixed)
            )


def _contrasts(plan: Plan, groups: Sequence[Study]) -> Iterator[Effect]:
    """A real subject lends one set of values, so only a planned design differs between conditions."""
    descriptor = plan.descriptor.but(covariates={}, conditions={}) if plan.real else plan.descriptor
    if not descriptor.factors:
        return
    named = [test for test in descriptor.contrasts or () if "*" not in test]
    analyses = giving(groups[0], [*(hypothesis.test for hypothesis in TRACKING), *named])
    observers = {} if plan.real or plan.account in ALTERED else {plan.account: groups[0].models[plan.account]}
    models, tables = dict(list(plan.fitted_with.items())[:1]), []
    for pool in (replace(pool, descriptor=descriptor) for pool in groups):
        # A pool is of one group, and nobody is excluded from it.
        alone = replace(
            pool,
            descriptor=descriptor.but(
                groups={}, covariates={}, exclude_below=None, group_fit={"factors": None}
            ),
        )
        fits = (
            own_fits(alone, observers, models, crossed_conditions(pool)[0], brief=True) if observers else None
        )
        tables.append(subject_rows(pool, measure_table(pool, analyses), fits))
    subjects = pd.concat(
        [table.assign(subject=table["subject"] + f" in group {index}") for index, table in enumerate(tables)],
        ignore_index=True,
    )
    everything = descriptor.but(contrasts=None)
    known = chosen_measures(subjects, everything)
    tests = [*main_measures(known, everything), *_planned_fits(plan, known)]
    tests = list(dict.fromkeys(tests + [test for test in named if test in known]))
    subjects = on_test_scale(subjects, observers, models)[0]
    nouns = {test: said.measure for each in analyses for test, said in each.statements(groups[0]).items()}
    words = measures_in_words(tests, groups[0], (), nouns)
    for contrast in planned_contrasts(subjects, descriptor, tests):
        values = set() if plan.real else planted_values(plan, contrast)
        for test in tests:
            planted = bool(plan.real) or is_planted(plan, test, values)
            # An unplanted parameter is kept, since one that seems to differ is a trap worth knowing.
            if (planted or test.startswith("fit.")) and np.isfinite(contrast.of(test).t):
                yield _effect(plan, contrast, test, words[test], planted)


def _planned_fits(plan: Plan, measures: Sequence[str]) -> list[str]:
    """The fitted parameters but those of the noise, and any that the plan makes differ."""
    noise = {
        model.column(name)
        for model in plan.fitted_with.values()
        for name in model.parameters
        if name not in (model.weight, "bias")
    }
    unwanted = noise - plan.simulation.differing
    return [name for name in measures if name.startswith("fit.") and name.split(".")[2] not in unwanted]


def _effect(plan: Plan, contrast: Contrast, test: str, measure: str, planted: bool) -> Effect:
    compared = contrast_in_words(contrast.factor, contrast.level, contrast.reference)
    labels = {
        "test": test,
        "factor": contrast.factor,
        "level": contrast.level,
        "reference": contrast.reference,
        "label": f"{capitalised(measure.removeprefix('the '))}: {compared}{'' if planted else UNPLANTED}",
        "planted": planted,
    }
    samples = [sample[test].to_numpy() for sample in contrast.samples]
    if not contrast.groups:  # between conditions, or on a trait
        *scores, values = (_in_planned_shares(plan, sample) for sample in samples)
        given = ~np.isnan(values)
        return Effect(
            labels, [values[given]], kept=given.mean(), covariate=scores[0][given] if scores else None
        )
    sizes = _group_sizes(plan, contrast.factor.partition(":")[0])
    counts = [sizes.pop(level) for level in contrast.groups]
    weights = [*counts, *sizes.values()]
    if plan.real:
        return Effect(
            labels, [values[~np.isnan(values)] for values in samples], 0, weights, known_from=counts
        )
    in_both = ~np.isnan(samples).any(axis=0)
    return Effect(
        labels,
        [values[in_both] for values in samples],
        0,
        weights,
        twins=True,
        kept=(~np.isnan(samples)).mean(),
    )


def _in_planned_shares(plan: Plan, values: np.ndarray) -> np.ndarray:
    """`values` has each simulated subject once in each group. This keeps each in one."""
    groups = plan.simulation.groups
    if plan.real or not groups:
        return values
    by_group = values.reshape(len(groups.values), -1)
    subjects = by_group.shape[1]
    return by_group[allocation(groups.weights, subjects), np.arange(subjects)]


def _group_sizes(plan: Plan, factor: str) -> dict[str, int]:
    if plan.real:
        return plan.real.table.groupby(factor, observed=True)["subject"].nunique().to_dict()
    groups = plan.simulation.groups
    assert groups
    return dict(zip(groups.values, groups.weights, strict=True))
