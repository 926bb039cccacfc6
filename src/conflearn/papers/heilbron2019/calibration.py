"""Set the simulated subjects' assumptions from how people track the observer, and from nothing else."""

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from conflearn.analyses.registry import run_named
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.fitting.exclusion import after_exclusion
from conflearn.papers.heilbron2019.resemblance import published_measures, with_spread
from conflearn.papers.roles import RATE_OBSERVER, drawn_cohort
from conflearn.stats.group import statistics_table
from conflearn.study import Study
from conflearn.task.planned import Planner
from conflearn.task.simulator import Simulator

SUBJECTS = 1000
# Where the search starts, and the most that each may be.
ASSUMPTIONS = {
    "estimate_gain": (1, 3),
    "gain_spread": (0.3, 1.5),
    "estimate_noise": (1, 5),
    "noise_spread": (0.3, 1),
    "estimate_autocorrelation": (0.1, 0.9),
    "confidence_noise": (5, 100),
    "confidence_weight_spread": (1, 20),
    "extremity_weight": (5, 50),
    "extremity_spread": (1, 50),
    "confidence_width": (2, 8),
    "width_spread": (0.5, 2),
    "confidence_autocorrelation": (0.2, 0.9),
}
PUBLISHED = ["estimate.slope", "estimate.correlation", "confidence.slope", "confidence.correlation"]
AUTOCORRELATIONS = ["estimate.residual_autocorrelation", "confidence.residual_autocorrelation"]
SHAPE, WIDTH = "confidence.residual_u_shape", "confidence.log_spread"


def measured(study: Study) -> pd.DataFrame:
    return with_spread(
        statistics_table(
            run_named(study, ["estimates", "confidence", "residuals"]).statistics, study.descriptor.tag
        )
    )


def targets(people: Study) -> pd.Series:
    """Means and spreads. That of an autocorrelation is mostly sampling error, and is not a target."""
    residuals = measured(people.with_observer(RATE_OBSERVER))
    both = pd.concat([with_spread(published_measures()).loc[PUBLISHED], residuals.loc[[SHAPE]]]).stack()
    return pd.concat(
        [both, residuals.loc[AUTOCORRELATIONS, ["mean"]].stack(), residuals.loc[[WIDTH], ["sd"]].stack()]
    )


def calibrate(descriptor: Descriptor, people: Study, config: Config) -> pd.DataFrame:
    study, wanted = drawn_cohort(descriptor, config, range(1, SUBJECTS + 1), "calibration"), targets(people)
    believing = Planner(descriptor, study.config).population(study.table, "hierarchical")
    beliefs = {
        kind: belief.at_responses(study.asked)
        for kind, belief in Simulator(study.table, descriptor, study.config).beliefs(believing).items()
    }
    asked = Study(study.questions.assign(trial=_question_numbers(study)), descriptor, config)

    def misses(values: np.ndarray) -> np.ndarray:
        assumed = config.but(responses=dict(zip(ASSUMPTIONS, values, strict=True)))
        population = Planner(descriptor, assumed).population(asked.table, "hierarchical")
        responses = Simulator(asked.table, descriptor, assumed).columns(
            population, "calibration", beliefs=beliefs
        )
        return (
            measured(after_exclusion(asked.with_columns(**responses))).stack()[wanted.index] - wanted
        ).to_numpy()

    start, most = np.array(list(ASSUMPTIONS.values()), dtype=float).T
    # Steps are wide, because an exclusion makes the measures jump.
    found = least_squares(misses, start, bounds=(0, most), x_scale=start, diff_step=0.05, max_nfev=25)
    return pd.DataFrame({"key": list(ASSUMPTIONS), "value": found.x})


def _question_numbers(study: Study) -> pd.Series:
    """The rows between questions play no part, and only slow the search."""
    return study.questions.groupby(["subject", "block"], observed=True).cumcount() + 1
