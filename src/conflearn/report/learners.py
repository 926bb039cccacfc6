"""The tables that set every learner beside the others."""

from collections.abc import Mapping

import pandas as pd

from conflearn.fitting.checks.recovery import confusion, parameter_recovery
from conflearn.models.registry import built_in_learners
from conflearn.papers.every_learner import learner_table, passing
from conflearn.stats.group import t_test
from conflearn.stats.subjects import PerSubject

KINDS = ("design", "habits")  # of simulated subject


def simulated_tables(
    seed: int, tuned: pd.DataFrame, effects: pd.DataFrame, recovery: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    tests = learner_table(effects, tuned, seed)
    parameters = {name: list(learner.parameters) for name, learner in built_in_learners().items()}
    return {
        "learner_tests": tests,
        "passing": passing(tests),
        "model_recovery": confusion(recovery, KINDS).assign(source="simulated"),
        "parameter_recovery": parameter_recovery(recovery, parameters, KINDS).assign(source="simulated"),
    }


def people_table(
    comparisons: Mapping[str, pd.DataFrame], evidence: Mapping[str, pd.DataFrame], titles: Mapping[str, str]
) -> pd.DataFrame:
    """Each dataset's comparison, with each learner's mean `evidence` against the best's."""
    rows = []
    for dataset, table in evidence.items():
        for response, own in table.groupby("response", sort=False):
            by_model = own.pivot(index="subject", columns="model", values="log_evidence")
            for model, values in by_model.sub(by_model[by_model.mean().idxmax()], axis=0).items():
                test = t_test("", PerSubject.of(values.index, values.to_numpy(), ""))
                rows.append((dataset, response, model, test.value, test.low, test.high))
    means = pd.DataFrame(
        rows, columns=["dataset", "response", "model", "evidence", "evidence_low", "evidence_high"]
    )
    named = [table.assign(dataset=name, title=titles[name]) for name, table in comparisons.items()]
    return pd.concat(named).merge(means)
