"""What a test gives by design alone: in simulated groups on a dataset's own sequences and questions.

Subjects who follow the papers' theory show how often it gives the published outcome. Subjects who lack the
effect in question show how often that outcome comes without it.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from conflearn.analyses.analysed import prepared
from conflearn.analyses.declaration import measure_allowed
from conflearn.analyses.measures import SHUFFLES
from conflearn.analyses.registry import giving
from conflearn.datasets.design import Simulation
from conflearn.fitting.least_squares.fits import least_squares_fits
from conflearn.fitting.truth import task_optimal
from conflearn.papers.claims import STATED, Term, load_claims, load_readings
from conflearn.papers.roles import PAPERS_RATE, RATE_OBSERVER, WITH_PATIENTS
from conflearn.report.evidence import healthy_part, with_ideal_observer
from conflearn.report.independent import CENTRAL, EXPECTATIONS, People, key_of, speaks_to, tested_terms
from conflearn.report.judgement import by_setting
from conflearn.stats import ALPHA
from conflearn.stats.group import Measurement, t_values, two_tailed
from conflearn.study import Study, once_per_design
from conflearn.task.planned import Planner
from conflearn.task.simulator import Simulator
from conflearn.task.subjects import report_changes, travel

THEORY = "hierarchical"
GROUPS = 1000  # drawn from the pool
MOST_STIMULI = 500_000  # in a pool; subjects with very many say enough each
# The theory has the time to answer fall with a first-order quantity alone. Both numbers are guesses, of its
# logarithm: the fall from an estimate of 0.5 to one of 0 or 1, and the noise. For a mean, it is the rise
# with a move over half of the scale.
HASTE, TIME_NOISE = 0.3, 0.3


class Groups(NamedTuple):
    """One test, in each simulated group."""

    t: np.ndarray
    signs: np.ndarray  # that of a significant result, or else 0


def expectation_table(study: Study, evidence: pd.DataFrame) -> pd.DataFrame:
    """One row for each setting, and each set of tests that judges a claim in this dataset."""
    people = People(
        study.descriptor, by_setting(evidence), study.control.descriptor if study.control else None
    )
    everyone, rows = with_ideal_observer(study), []
    ideal = prepared(healthy_part(everyone))
    for setting in (name for name in (STATED, PAPERS_RATE, WITH_PATIENTS) if name in people.under):
        design = prepared(everyone) if setting == WITH_PATIENTS else ideal
        design = design.with_observer(RATE_OBSERVER) if setting == PAPERS_RATE else design
        sets = {key_of(terms): terms for terms in _sets_of_tests(people, setting)}
        rivals = {key: _rival(terms, study) for key, terms in sets.items()}
        groups = {}
        for account in dict.fromkeys([THEORY, *rivals.values()]) if sets else ():
            tests = {term.test for key in sets if account in (THEORY, rivals[key]) for term in sets[key]}
            groups[account] = simulated_groups(design, account, tests)
        for key, terms in sets.items():
            expected, without = (_as_published(groups[name], terms) for name in (THEORY, rivals[key]))
            for term in terms:
                t = groups[THEORY][term.test].t if term.test in groups[THEORY] else np.nan
                ends = np.quantile(t, [(1 - CENTRAL) / 2, (1 + CENTRAL) / 2])
                rows.append((setting, key, term.test, expected, without, rivals[key], *ends))
    return pd.DataFrame(rows, columns=EXPECTATIONS).assign(source="simulated")


def _sets_of_tests(people: People, setting: str) -> Iterator[list[Term]]:
    claims = {
        claim.id: claim for claim in load_claims() if claim.basis == "human" and not claim.is_reanalysis
    }
    reread = [
        r.of(claims[r.id]) for r in load_readings() if r.id in claims and not r.setting and setting == STATED
    ]
    for claim in (*claims.values(), *reread):
        if speaks_to(people, claim) and (terms := tested_terms(claim, people.under[setting])):
            yield terms


def _rival(terms: Sequence[Term], study: Study) -> str:
    """The account of subjects who lack the effect that these tests look for.

    An estimate of a mean has no extremity to map confidence from, so there such subjects count their hits.
    """
    parts = set(terms[0].test.split("."))
    if parts & {"mse", "streak"}:
        return "flat"
    if not parts & {"confidence", "accuracy", "metric"}:
        return "random"
    return "hits" if "hits" in terms[0].test or not study.outcome.is_probability else "mapped"


def _as_published(groups: Mapping[str, Groups], terms: Sequence[Term]) -> float:
    """The share of groups in which all the tests end so."""
    if not all(term.test in groups for term in terms):
        return np.nan
    return np.all([groups[term.test].signs == term.sign for term in terms], axis=0).mean()


def simulated_groups(real: Study, account: str, tests: Collection[str]) -> dict[str, Groups]:
    """For each test, groups of the study's size, from a pool of subjects on its own trials."""
    analyses = giving(real, tests)
    found: dict[str, list[np.ndarray]] = {}
    for copy in range(_copies(real)):
        study = _simulated(real, account, copy, reports=any("reports." in test for test in tests))
        if any("fits" in analysis.needs for analysis in analyses):
            rivals = {name: study.models[name] for name in ("hierarchical", "flat")}
            study = replace(study, least_squares=least_squares_fits(study, rivals, cross_validate=False))
        for row in measure_allowed(study, analyses):
            if row.test in tests and (values := _values(row)) is not None:
                found.setdefault(row.test, []).append(values)
    # The same draws serve every test, so that a claim's tests are of one group.
    places = real.rng("expectations").random((len(real.subjects), GROUPS))
    return {test: _drawn_groups(np.concatenate(parts), places) for test, parts in found.items()}


def _copies(real: Study) -> int:
    """How many simulated subjects take each real one's trials."""
    wanted = math.ceil(real.config.power.pool / 2 / len(real.subjects))
    return max(min(wanted, MOST_STIMULI // len(real.table)), 1)


def _simulated(real: Study, account: str, copy: int, reports: bool) -> Study:
    """Other subjects on the same trials, with people's habits."""
    plan = Simulation(
        design="periodic", subjects=max(len(real.subjects), 2), responses=("estimate", "confidence")
    )
    descriptor = real.descriptor.but(simulate=plan, response_models={}, groups={}, conditions={}, inputs={})
    renamed = real.table["subject"].cat.rename_categories(lambda name: f"{name} {copy}")
    design = real.table.assign(subject=renamed, question=real.asked)
    population = Planner(descriptor, real.config).population(design, THEORY if account == "flat" else account)
    observer = task_optimal(real, "flat") if account == "flat" else real.observer
    given = Simulator(design, descriptor, real.config).columns(
        replace(population, observer=observer), "expectations"
    )
    rng, columns = real.rng("expectations", copy), {name: given[name] for name in real.responses}
    for name in filter(real.has, ("estimate_rt", "confidence_rt")):
        distance = travel(given["estimate"], "estimate", descriptor.task) if name == "estimate_rt" else 0
        haste = 2 * HASTE * distance * (1 if real.outcome.is_probability else -1)
        columns[name] = 3 * rng.lognormal(0, TIME_NOISE, len(design)) * np.exp(-haste)
    columns = {name: np.where(real.table[name].notna(), values, np.nan) for name, values in columns.items()}
    if reports:
        columns |= _reports(real, copy, account, rng)
    config = real.config.but(analysis=SHUFFLES)
    study = replace(
        real, table=real.table.assign(**columns, question=real.asked), config=config, least_squares=None
    )
    # Nobody is excluded, so the tests with nobody excluded are the same.
    return replace(study, before_exclusion=study if real.before_exclusion else None)


@once_per_design
def _report_positions(real: Study) -> np.ndarray:
    """[copy, row], for subjects who follow the theory."""
    rngs = [real.rng("expected reports", copy) for copy in range(_copies(real))]
    return report_changes(real.table, real.descriptor, real.config, rngs)


def _reports(real: Study, copy: int, account: str, rng: np.random.Generator) -> dict[str, np.ndarray]:
    """Subjects without the effect report as often, at random moments."""
    trial = real.table["trial"].to_numpy()
    lag = trial - _report_positions(real)[copy]
    if account != THEORY:
        lag = np.concatenate([rng.permutation(lag[block]) for block in real.blocks])
    columns = {"reported_change": ~np.isnan(lag)}
    if real.has("reported_position"):
        columns["reported_position"] = np.maximum(trial - lag, 1)
    return columns


def _values(row: Measurement) -> np.ndarray | None:
    """[subject, 1], or [subject, 2] for a correlation over subjects."""
    if row.pairs:
        return np.column_stack(row.pairs)
    return (
        row.subjects.values[row.subjects.kept, None] if row.subjects and row.subjects.kept.sum() > 1 else None
    )


def _drawn_groups(pool: np.ndarray, places: np.ndarray) -> Groups:
    drawn, n = pool[(places * len(pool)).astype(int)], len(places)
    if pool.shape[1] == 1:
        t, df = t_values(drawn[..., 0]), n - 1
    else:
        x, y = np.moveaxis(drawn - drawn.mean(axis=0), -1, 0)
        r = np.sum(x * y, axis=0) / np.sqrt(np.sum(x**2, axis=0) * np.sum(y**2, axis=0) + 1e-300)
        t, df = r * np.sqrt((n - 2) / np.maximum(1 - r**2, 1e-12)), n - 2
    return Groups(t, np.where(two_tailed(t, df) < ALPHA, np.sign(t), 0))
