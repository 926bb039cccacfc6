"""The tables that set every learner beside the others."""

import pandas as pd

from conflearn.config import Config
from conflearn.fitting.comparison import compare
from conflearn.papers.ccn2025.errors import benchmark_evidence, benchmark_table
from conflearn.papers.heilbron2019.rivals import learner_table, passing
from conflearn.planning.recovery import confusion, parameter_recovery
from conflearn.stats.group import statistics_table, t_test
from conflearn.stats.subjects import PerSubject

KINDS = ("design", "habits")  # of simulated subject


def summarise_learners(
    config: Config,
    tuned: pd.DataFrame,
    effects: pd.DataFrame,
    recovery: pd.DataFrame,
    fits: pd.DataFrame | None = None,
    folds: pd.DataFrame | None = None,
) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    """The benchmark's statistics, and the tables. `fits` and `folds` need human datasets."""
    tests = learner_table(effects, tuned, config)
    tables = {
        "learner_tests": tests,
        "passing": passing(tests),
        "model_recovery": confusion(recovery, "bic", KINDS).assign(source="simulated"),
        "parameter_recovery": parameter_recovery(recovery, KINDS).assign(source="simulated"),
    }
    if fits is not None and len(fits):
        tables["learner_comparison"] = pd.concat(
            _compared(own).assign(dataset=name) for name, own in fits.groupby("dataset", sort=False)
        )
    if folds is None:
        return statistics_table([], "human").assign(role=None, dataset=None, setting=None), tables
    return benchmark_evidence(folds), tables | {"benchmark": benchmark_table(folds)}


def _compared(fits: pd.DataFrame) -> pd.DataFrame:
    """comparison.tsv, with each model's held-out error as a share above the least, and its interval."""
    rows = []
    for response, own in fits.groupby("response", sort=False):
        errors = own.pivot(index="subject", columns="model", values="cv_mse").dropna()
        best = errors[errors.mean().fillna(0).idxmin()]
        for model, values in errors.items():
            test = t_test(
                str(model), PerSubject.of(errors.index, ((values - best) / best.mean()).to_numpy(), "")
            )
            flagged = own["unrecoverable"][own["model"] == model].iloc[0]
            rows.append((model, response, test.value, test.low, test.high, flagged))
    excess = pd.DataFrame(rows, columns=["model", "response", "excess", "low", "high", "unrecoverable"])
    return compare(fits).merge(excess)
