"""Can a fit be trusted? Its chains must agree, and so must its searches."""

from dataclasses import dataclass

import numpy as np

from conflearn.config import GroupFits
from conflearn.fitting.importance import MOST_PARETO_K
from conflearn.fitting.search import AGREE_WITHIN

AXES = {"chain_axis": 0, "draw_axis": 1}
SUBJECTS_SHARE = 0.25  # of the effective draws that the population needs, which each subject needs


@dataclass(frozen=True)
class Draws:
    """What a fit finds. Arrays alone, so that a job can store them."""

    optima: np.ndarray  # [subject, coefficient]: each one's best under the wide prior
    log_likelihood: np.ndarray  # [subject], there
    search_gaps: np.ndarray  # [subject]: between the two best searches, or from the best up to a chain
    states: np.ndarray  # [chain, draw, state]
    points: np.ndarray  # [chain, draw, subject, coefficient]
    evidence: np.ndarray  # [subject, each field of an Evidence]
    sweeps: int  # of each chain, before it was thinned
    state_checks: np.ndarray  # [R-hat, bulk ESS or tail ESS; state]
    subject_checks: np.ndarray  # [R-hat or bulk ESS; subject, coefficient]

    def faults(self, subjects: list[str], settings: GroupFits) -> list[str]:
        """In words, each check that the fit fails."""
        faults = []
        if (
            shortfall(self.state_checks, settings) > 1
            or shortfall(self.subject_checks, settings, SUBJECTS_SHARE) > 1
        ):
            rhat, effective = np.hstack([self.state_checks[:2], self.subject_checks.reshape(2, -1)])
            faults.append(
                f"its worst R-hat is {rhat.max():.3f} and its least effective sample {effective.min():.0f}"
            )
        for fault, fails in (
            ("the search may have missed the best values", ~(self.search_gaps <= AGREE_WITHIN)),
            ("a few draws decide the evidence", ~(self.evidence[:, 2] < MOST_PARETO_K)),
        ):
            if fails.any():
                faults.append(f"{fault} for subject(s) {', '.join(np.array(subjects)[fails])}")
        return faults


def chain_checks(chains: np.ndarray) -> np.ndarray:
    """The rank-normalised R-hat and effective sample size of Vehtari et al. (2021)."""
    from arviz_stats.base import array_stats  # slow to import

    return np.array([array_stats.rhat(chains, **AXES), array_stats.ess(chains, **AXES)])


def tail_ess(chains: np.ndarray) -> np.ndarray:
    """It is reported, but does not decide when to stop."""
    from arviz_stats.base import array_stats

    return array_stats.ess(chains, method="tail", prob=(0.025, 0.975), **AXES)


def shortfall(checks: np.ndarray, settings: GroupFits, share: float = 1.0) -> float:
    """About how many times longer the chains must be. It is infinite if one never moved."""
    rhat, effective = checks[0].max(initial=1), checks[1].min(initial=np.inf)
    factor = np.maximum((rhat - 1) / (settings.most_rhat - 1), share * settings.least_ess / effective)
    return float(np.nan_to_num(factor, nan=np.inf))
