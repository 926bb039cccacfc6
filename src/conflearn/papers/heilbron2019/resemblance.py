"""How far do simulated subjects resemble people, and what would they make of the model comparison?"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import measure_allowed
from conflearn.analyses.registry import chosen
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.fitting.exclusion import after_exclusion
from conflearn.fitting.subjects import fit
from conflearn.fitting.truth import task_optimal
from conflearn.papers.claims import STATED, load_claims
from conflearn.papers.heilbron2019 import PAPER
from conflearn.papers.roles import PAPERS_RATE, drawn_cohort
from conflearn.responses.models.identity import IDENTITY
from conflearn.statistic import TRANSITIONS
from conflearn.stats.group import Measurement, statistics_table
from conflearn.study import Study
from conflearn.task.planned import Planner
from conflearn.task.simulator import Simulator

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
COMPARED: dict[str, tuple[str, str | None]] = {
    "leak": ("Memory (leak) that best predicts the true probabilities", "h19.fit.generative_leak"),
    "mse.estimate.hierarchical_minus_flat": (
        "Error on estimates, hierarchical minus flat",
        "h19.mse.estimate",
    ),
    "mse.estimate.line.hierarchical_minus_flat": ("The same, with a line for each subject", None),
    "mse.confidence.hierarchical_minus_flat": (
        "Error on confidence, hierarchical minus flat",
        "h19.mse.confidence",
    ),
    "fit.estimate.flat.leak": ("Median memory (leak) fitted to estimates", "h19.fit.estimate_leak"),
}
PRIOR_COUNTS = {STATED: "prior count as configured", "no_prior_count": "prior count 0"}


def simulated_study(design: Study, account: str, *purpose: object, **parameters: float) -> Study:
    population = Planner(design.descriptor, design.config).population(design.table, account, parameters)
    return design.with_columns(
        **Simulator(design.table, design.descriptor, design.config).columns(population, *purpose)
    )


def subject_statistics(descriptor: Descriptor, config: Config, cohorts: Iterable[int]) -> pd.DataFrame:
    """Hierarchical subjects, and flat ones with the task-optimal leak, read under both prior counts."""
    assert descriptor.simulate
    tables = []
    for cohort in cohorts:
        design = drawn_cohort(
            descriptor, config, range(1, descriptor.simulate.subjects + 1), "subjects", cohort
        )
        accounts = {"hierarchical": {}, "flat": {"leak": task_optimal(design, "flat").options["leak"]}}
        for account, parameters in accounts.items():
            study = after_exclusion(simulated_study(design, account, "subjects", cohort, **parameters))
            for setting in PRIOR_COUNTS:
                read = study
                if setting != STATED:
                    read = study.with_observer(PAPER.settings[setting]["observer"])
                is_measured = setting == STATED and account == "hierarchical"
                names = [*MEASURING, "model comparison"] if is_measured else ["model comparison"]
                measured = measure_allowed(read, chosen(read, names))
                rows = statistics_table([*measured, *_leaks(read)], "simulated")
                tables.append(rows.loc[:, :"n"].assign(cohort=cohort, account=account, setting=setting))
    return pd.concat(tables, ignore_index=True)


def _leaks(study: Study) -> list[Measurement]:
    return [
        Measurement("leak", task_optimal(study, "flat").options["leak"]),
        Measurement(
            "fit.estimate.flat.leak",
            fit(study, "flat", response_model=IDENTITY, cross_validate=False)["leak"].median(),
        ),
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
        setting = STATED if descriptor.task.p_change else PAPERS_RATE
        if descriptor.task.statistic == TRANSITIONS:
            samples[descriptor.heading] = evidence[evidence["setting"] == setting]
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
    negative = groups["value"].agg(lambda values: (values < 0).sum())
    table = groups[["value", "t"]].median().assign(cohorts=groups.size(), negative=negative).reset_index()
    table = table.sort_values("test", key=lambda tests: tests.map(list(COMPARED).index), kind="stable")
    return table.assign(
        setting=table["setting"].map(PRIOR_COUNTS),
        label=[COMPARED[test][0] for test in table["test"]],
        published=[float(claims.get(COMPARED[test][1] or "", "nan")) for test in table["test"]],
        source="simulated",
    )
