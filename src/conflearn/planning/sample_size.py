"""How many subjects does a design need?"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from conflearn.analyses.contrasts import chosen_measures, planned_contrasts
from conflearn.analyses.main_measures import main_measures
from conflearn.analyses.measures import SHUFFLES, measure_table
from conflearn.analyses.registry import giving
from conflearn.models.learner import Learner
from conflearn.planning.hypotheses import Hypothesis, runner_of
from conflearn.planning.plans import Plan
from conflearn.progress import progress
from conflearn.seeds import stream
from conflearn.stats import ALPHA
from conflearn.study import Study

DRAWS, MOST, ENOUGH = 2000, 400, 0.8  # samples drawn from the pool; their greatest size a group; power
SURE = 3  # the pool's own t, below which its effect may be its luck
COLUMNS = [
    "test",
    "account",
    "subjects",
    "rate",
    "subjects_for_80",
    "factor",
    "level",
    "reference",
    "noise",
    "label",
]
TRACKING = (
    Hypothesis("estimate.weight", "Estimates track the observer", 1),
    Hypothesis("confidence.weight", "Confidence tracks the observer", 1),
    Hypothesis("choice.slope", "Choices track the observer", 1),
    Hypothesis("stimulus_rt.slope", "Surprise slows responses", 1),
)


def design_power(
    plan: Plan,
    hypotheses: Sequence[Hypothesis],
    accounts: Iterable[str | Learner],
    parameters: Mapping[str, float] | None = None,
    noise_factors: Sequence[float] = (1.0,),
) -> pd.DataFrame:
    """One row a test, account and sample size. A contrast counts in either direction."""
    plan = Plan(plan.descriptor, plan.config.but(analysis=SHUFFLES), plan.real)
    design, rows = plan.design(plan.config.power.pool, "power"), []
    sizes = sorted({*plan.config.power.sample_sizes, plan.size})
    for account, noise in progress(
        list(product(accounts, noise_factors)), f"power, {plan.descriptor.name}, account"
    ):
        pool = plan.under(design, account, parameters, noise)
        tests = [*_one_sample(pool, hypotheses), *(_contrasts(plan, pool) if account == plan.account else ())]
        for labels, samples, sign, groups in tests:
            rates, is_sure = _rates(samples, sign, stream(plan.config.seed, "own power"))
            needed = groups * np.argmax(rates >= ENOUGH) if is_sure and rates[-1] >= ENOUGH else np.nan
            labels |= {
                "account": getattr(account, "name", account),
                "noise": noise,
                "subjects_for_80": needed,
            }
            rows += [
                labels | {"subjects": n, "rate": rates[n // groups]}
                for n in sizes
                if 2 <= n // groups <= MOST
            ]
    return pd.DataFrame(rows, columns=COLUMNS).assign(source="simulated")


Test = tuple[dict[str, object], list[np.ndarray], int, int]  # labels, samples, sign or 0, groups in all


def _one_sample(pool: Study, hypotheses: Sequence[Hypothesis]) -> Iterator[Test]:
    found = {row.test: row for row in runner_of(pool, [each.test for each in hypotheses])(pool)}
    for each in hypotheses:
        if (row := found.get(each.test)) and row.subjects and np.isfinite(row.t):
            values = row.subjects.values[row.subjects.kept]
            yield {"test": each.test, "label": each.label}, [values], each.sign, 1


def _contrasts(plan: Plan, pool: Study) -> Iterator[Test]:
    """A real subject lends one set of weights, so only a planned design differs between conditions."""
    descriptor = pool.descriptor.but(covariates={}, **({"conditions": {}} if plan.real else {}))
    if not descriptor.factors:
        return
    pool = Study(pool.table, descriptor, pool.config, learners=pool.learners)
    named = [test for test in descriptor.contrasts or () if "*" not in test]
    analyses = giving(pool, [*(each.test for each in TRACKING), *named])
    models = [] if plan.real else [plan.account] * (plan.account not in ("mapped", "heuristic", "random"))
    subjects = measure_table(pool, analyses, models=models, response=next(iter(pool.modelled), None))
    known = chosen_measures(subjects, descriptor.but(contrasts=None))
    fitted = [test for test in known if test.startswith("fit.")]
    tests = list(
        dict.fromkeys(
            [
                *main_measures(known, descriptor.but(contrasts=None)),
                *fitted,
                *filter(known.__contains__, named),
            ]
        )
    )
    for contrast, test in product(planned_contrasts(subjects, descriptor, tests), tests):
        if np.isfinite(contrast.of(test).t):
            labels = {
                "test": test,
                "factor": contrast.factor,
                "level": contrast.level,
                "reference": contrast.reference,
            }
            groups = subjects[contrast.factor.partition(":")[0]].nunique() if len(contrast.samples) > 1 else 1
            label = f"{test}: {contrast.level} against {contrast.reference}"
            yield (
                labels | {"label": label},
                [each[test].dropna().to_numpy() for each in contrast.samples],
                0,
                groups,
            )


def _rates(samples: Sequence[np.ndarray], sign: int, rng: np.random.Generator) -> tuple[np.ndarray, bool]:
    """By the number in each sample, from 0: how often the t-test, or Welch's, is significant.

    Also whether the pool as a whole leaves no doubt of an effect.
    """
    n, means, errors = np.arange(1, MOST + 1)[:, None], [], []
    for values in samples:
        drawn = rng.choice(values - values.mean(), (MOST, DRAWS))
        mean = drawn.cumsum(axis=0) / n
        means.append(mean + values.mean())
        errors.append(np.maximum((drawn**2).cumsum(axis=0) / n - mean**2, 1e-300)[1:] / (n[1:] - 1))
    t = (means[0] - sum(means[1:]))[1:] / np.sqrt(sum(errors))
    df = (n[1:] - 1) / sum((each / sum(errors)) ** 2 for each in errors)
    known = np.geomspace(1, 2 * MOST, 400)  # the critical value is smooth, and slow to compute
    passed = (sign * t if sign else np.abs(t)) > np.interp(df, known, stdtrit(known, 1 - ALPHA / 2))
    effect = samples[0].mean() - sum(each.mean() for each in samples[1:])
    is_sure = abs(effect) > SURE * np.sqrt(sum(each.var() / len(each) for each in samples))
    return np.concatenate([[0, 0], passed.mean(axis=1)]), bool(is_sure)
