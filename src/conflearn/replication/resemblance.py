"""How far do simulated subjects resemble people, and what would they make of the model comparison?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.analyses.exclusion import after_exclusion
from conflearn.analyses.fitting import fit_subjects, task_optimal
from conflearn.analyses.registry import run_named
from conflearn.analyses.study import Study
from conflearn.datasets.descriptor import Descriptor
from conflearn.replication.claims import load_claims
from conflearn.replication.judgement import STATED
from conflearn.replication.settings import for_role, observed_under
from conflearn.settings import Config, merged
from conflearn.stats.group import Statistic, statistics_table
from conflearn.task.accounts import account_signals
from conflearn.task.designs import design_cohort
from conflearn.task.subjects import respond

# Each measure's label, and the claim that gives its published value.
MEASURES = {
    "estimate.slope": ("Slope of estimates", "h19.estimate.slope"),
    "estimate.correlation": ("Correlation of estimates", "h19.estimate.correlation"),
    "estimate.residual_autocorrelation": ("Autocorrelation, estimates", None),
    "confidence.slope": ("Slope of confidence", "h19.confidence.slope"),
    "confidence.correlation": ("Correlation of confidence", "h19.confidence.correlation"),
    "confidence.residual_autocorrelation": ("Autocorrelation, confidence", None),
    "confidence.residual_u_shape": ("Residual U shape (r)", None),
    "confidence.log_spread": ("Logarithm of the ratings' SD", None),
    "streak.subjects.confidence.difference": ("Streak effect on confidence", "h19.streaks.interaction"),
}
MEASURING = ("estimates", "confidence", "residuals", "U shape", "streaks")
COMPARED = {
    "leak": ("Leak that best predicts the true probabilities", "h19.fit.generative_leak"),
    "mse.estimate.hierarchical_minus_flat": (
        "Error on estimates, hierarchical minus flat",
        "h19.mse.estimate",
    ),
    "fit.estimate.flat": ("Median leak fitted to estimates", "h19.fit.estimate_leak"),
}
PRIOR_COUNTS = {STATED: "prior count as configured", "no_prior_count": "prior count 0"}


def simulated_study(
    design: pd.DataFrame, descriptor: Descriptor, config: Config, account: str, *purpose: object
) -> Study:
    signals = account_signals(account, design, descriptor.task, config)
    return Study.of(design.assign(**respond(design, signals, config, purpose)), descriptor, config)


def subject_statistics(descriptor: Descriptor, config: Config, cohorts: Iterable[int]) -> pd.DataFrame:
    """Hierarchical subjects, and flat ones with the task-optimal leak, read under both prior counts."""
    config, tables = for_role(config, descriptor.role), []
    for cohort in cohorts:
        subjects = range(1, descriptor.simulate["subjects"] + 1)
        design = design_cohort(descriptor, config, subjects, "subjects", cohort)
        leak = task_optimal(Study.of(design, descriptor, config), "flat").options["leak"]
        for account in ("hierarchical", "flat"):
            tuned = merged(config, {"observer": {"leak": leak}})
            study = simulated_study(design, descriptor, tuned, account, "subjects", cohort)
            for setting in PRIOR_COUNTS:
                read = after_exclusion(study if setting == STATED else observed_under(study, setting))
                names = [*MEASURING] * (setting == STATED and account == "hierarchical") + [
                    "model comparison"
                ]
                rows = statistics_table([*run_named(read, names).statistics, *_leaks(read)])
                tables.append(rows.iloc[:, :10].assign(cohort=cohort, account=account, setting=setting))
    return pd.concat(tables, ignore_index=True)


def _leaks(study: Study) -> list[Statistic]:
    estimates_alone = replace(study, table=study.table.drop(columns="confidence"))
    return [
        Statistic("leak", task_optimal(study, "flat").options["leak"]),
        Statistic("fit.estimate.flat", fit_subjects(estimates_alone, models=["flat"])["parameter"].median()),
    ]


def published_measures() -> pd.DataFrame:
    claims = {claim.id: claim for claim in load_claims()}
    own = {test: claims[name] for test, (_, name) in MEASURES.items() if name}
    rows = [(test, float(c.value), abs(float(c.value) / c.implied_t), c.subjects) for test, c in own.items()]
    return pd.DataFrame(rows, columns=["test", "value", "sem", "n"])


def with_spread(statistics: pd.DataFrame) -> pd.DataFrame:
    """Each measure's mean, and its standard deviation between subjects."""
    rows = statistics[statistics["test"].isin(MEASURES)].dropna(subset="sem")
    rows = rows.assign(mean=rows["value"], sd=rows["sem"] * np.sqrt(rows["n"]))
    return rows.groupby("test", sort=False)[["mean", "sd"]].mean()


def resemblance_table(
    simulated: pd.DataFrame, people: Sequence[tuple[Descriptor, pd.DataFrame]]
) -> pd.DataFrame:
    """People count where, as in the papers, they were asked now and then about transitions."""
    samples: dict[str, pd.DataFrame] = {"Simulated": simulated, "Published, 2019": published_measures()}
    for descriptor, evidence in people:
        setting = STATED if descriptor.task.p_change else "papers_rate"
        if descriptor.task.transitions:
            samples[descriptor.name] = evidence[evidence["setting"] == setting]
    table = pd.concat(
        {name: with_spread(rows) for name, rows in samples.items()}, names=["sample"]
    ).reset_index()
    table = table.sort_values("test", key=lambda tests: tests.map(list(MEASURES).index), kind="stable")
    return table.assign(
        label=[MEASURES[test][0] for test in table["test"]],
        source=np.where(table["sample"] == "Simulated", "simulated", "human"),
    )


def prior_count_table(simulated: pd.DataFrame) -> pd.DataFrame:
    """Medians over cohorts."""
    claims: Mapping[str, str] = {claim.id: claim.value for claim in load_claims()}
    groups = simulated[simulated["test"].isin(COMPARED)].groupby(["test", "account", "setting"], sort=False)
    table = groups[["value", "t"]].median().assign(cohorts=groups.size()).reset_index()
    return table.assign(
        setting=table["setting"].map(PRIOR_COUNTS),
        label=[COMPARED[test][0] for test in table["test"]],
        published=[float(claims[COMPARED[test][1]]) for test in table["test"]],
        source="simulated",
    )
