"""How often does each test come out significant, in subjects simulated under each account?"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from conflearn.analyses.measures import SHUFFLES
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.planning.hypotheses import Hypothesis, runner_of
from conflearn.seeds import stream
from conflearn.stats import ALPHA
from conflearn.stats.effect_sizes import implied_power
from conflearn.stats.group import t_values, two_tailed
from conflearn.study import Study
from conflearn.task.accounts import Signals
from conflearn.task.designs import design_cohort
from conflearn.task.subjects import respond

DRAWS = 2000  # groups drawn from the pool of subjects, for each sample size
COLUMNS = [
    *("test", "label", "account", "noise", "subjects", "is_paper_size"),
    *("rate", "rate_either_sign", "pool", "published_power"),
]


def power_cohort(descriptor: Descriptor, config: Config, cohort: int, size: int) -> Study:
    subjects = range(cohort * size + 1, (cohort + 1) * size + 1)
    return Study.of(design_cohort(descriptor, config, subjects, "power"), descriptor, config)


def subject_effects(
    cohort: Study,
    hypotheses: Sequence[Hypothesis],
    accounts: Mapping[str, Signals],
    noise_factors: Iterable[float],
) -> pd.DataFrame:
    """Each subject's effect in each test. All accounts share the sequences and the draws of noise."""
    descriptor, config, parts = cohort.descriptor, cohort.config.but(analysis=SHUFFLES), []
    study = Study(cohort.table, descriptor, config)
    run = runner_of(study, [each.test for each in hypotheses])
    for account, signals in accounts.items():
        for noise in noise_factors:
            responses = respond(study.table, signals, config, ("power", descriptor.name), noise)
            effects = {
                row.test: row.subjects.values for row in run(study.with_columns(**responses)) if row.subjects
            }
            labels = {"subject": study.subjects, "account": account, "noise": noise}
            parts.append(pd.DataFrame(labels | {"paper_size": len(study.subjects)} | effects))
    return pd.concat(parts, ignore_index=True)


def significance_rates(
    effects: pd.DataFrame, hypotheses: Sequence[Hypothesis], config: Config
) -> pd.DataFrame:
    """Two-tailed t-tests on groups drawn, without replacement, from the pool of subjects."""
    rows = []
    for each in (each for each in hypotheses if each.test in effects):
        pools = effects.dropna(subset=each.test).groupby(["account", "noise", "paper_size"], sort=False)
        for (account, noise, own_size), pool in pools:
            values = pool[each.test].to_numpy() * each.sign
            sizes = sorted(n for n in {*config.power.sample_sizes, own_size} if n <= len(values))
            rng = stream(config.seed, "power", each.test, len(values))
            groups = np.column_stack(
                [rng.choice(values, max(sizes, default=0), replace=False) for _ in range(DRAWS)]
            )
            for n in sizes:
                t = t_values(groups[:n])
                significant = two_tailed(t, n - 1) < ALPHA
                rates = np.mean(significant & (t > 0)), np.mean(significant)
                published = implied_power(each.effect_size, n)
                rows.append(
                    (each.test, each.label, account, noise, n, n == own_size, *rates, len(values), published)
                )
    return pd.DataFrame(rows, columns=COLUMNS)
