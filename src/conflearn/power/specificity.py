"""How often does each headline test come out significant under each rival account?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflearn.analyses.study import Study
from conflearn.datasets.descriptor import Descriptor
from conflearn.power.headlines import HEADLINES, SHUFFLES, run_headlines
from conflearn.progress import progress
from conflearn.replication.claims import load_claims
from conflearn.replication.settings import for_role
from conflearn.seeds import stream
from conflearn.settings import Config, merged
from conflearn.stats.effect_sizes import implied_power
from conflearn.stats.group import ALPHA, t_values, two_tailed
from conflearn.task.accounts import ACCOUNTS, account_signals
from conflearn.task.designs import design_cohort
from conflearn.task.subjects import respond

DRAWS = 2000  # groups drawn from the pool of subjects, for each sample size


def subject_effects(
    descriptor: Descriptor, size: int, config: Config, cohorts: Sequence[int]
) -> pd.DataFrame:
    """Each subject's effect in each test. All accounts share the sequences and the draws of noise."""
    config, parts = merged(for_role(config, descriptor.role), SHUFFLES), []
    tests = [test for test, headline in HEADLINES.items() if f"{headline.paper}_main" == descriptor.role]
    for cohort in progress(cohorts, f"power, {descriptor.name}, cohort"):
        design = design_cohort(descriptor, config, range(cohort * size + 1, (cohort + 1) * size + 1), "power")
        study = Study.of(design, descriptor, config)
        for account in ACCOUNTS:
            signals = account_signals(account, design, descriptor.task, config)
            for noise in config["power"]["noise_factors"]:
                responses = respond(design, signals, config, ("power", descriptor.name), noise)
                effects = {
                    row.test: row.subjects.values
                    for row in run_headlines(study.with_columns(**responses), tests)
                    if row.subjects
                }
                parts.append(
                    pd.DataFrame(
                        {
                            "subject": study.subjects,
                            "account": account,
                            "noise": noise,
                            "paper_size": size,
                            **effects,
                        }
                    )
                )
    return pd.concat(parts, ignore_index=True)


def significance_rates(effects: pd.DataFrame, config: Config) -> pd.DataFrame:
    """Two-tailed t-tests on groups drawn, without replacement, from the pool of subjects."""
    rows, published = [], {claim.id: claim.effect_size for claim in load_claims() if claim.basis == "human"}
    for test in filter(effects.columns.__contains__, HEADLINES):
        for (account, noise, paper_size), pool in effects.dropna(subset=test).groupby(
            ["account", "noise", "paper_size"], sort=False
        ):
            values = pool[test].to_numpy() * HEADLINES[test].sign
            sizes = sorted(n for n in {*config["power"]["sample_sizes"], paper_size} if n <= len(values))
            rng = stream(config["seed"], "power", test, len(values))
            groups = np.column_stack(
                [rng.choice(values, max(sizes, default=0), replace=False) for _ in range(DRAWS)]
            )
            for n in sizes:
                t = t_values(groups[:n])
                significant = two_tailed(t, n - 1) < ALPHA
                rows.append(
                    (
                        test,
                        HEADLINES[test].label,
                        account,
                        noise,
                        n,
                        n == paper_size,
                        np.mean(significant & (t > 0)),
                        np.mean(significant),
                        len(values),
                        implied_power(published[HEADLINES[test].claim], n),
                    )
                )
    return pd.DataFrame(
        rows,
        columns=[
            "test",
            "label",
            "account",
            "noise",
            "subjects",
            "is_paper_size",
            "rate",
            "rate_either_sign",
            "pool",
            "published_power",
        ],
    )
