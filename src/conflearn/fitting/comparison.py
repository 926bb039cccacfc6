"""Compare learners by each subject's evidence, and say what the comparison shows.

Every rule here is one that more evidence for a learner can only help it to meet.
"""

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.errors import InputError
from conflearn.fitting.selection import exceedance_of_first, select
from conflearn.models.learners.constant import CONSTANT
from conflearn.seeds import stream

DECISIVE = 0.95  # protected exceedance probability
# Total log evidence over `constant`. Where there is nothing to find, all differences are tiny but may be
# consistent, so a learner needs the first. Chance does not give the second.
LEAST_GAIN, LARGE_GAIN = 3.0, 10.0
WINNER, TIED, FEW, NOTHING, UNSETTLED = "clear", "tied", "few", "none", "unsettled"


def compare(fits: pd.DataFrame) -> pd.DataFrame:
    """Compare fitted learners over the group. The result is a group fit's `comparison`, and has its winner.

    Subjects may differ in which learner they use. `frequency` is the estimated share who use each, and
    `protected_exceedance` the probability that it is the commonest, allowing that all may be equally common.
    `best_in` counts the subjects in whom it has the most evidence. Only subjects fitted by every learner
    count. `constant` is always among the rows, and docs/fitting.md explains `outcome`.

    Example:
        >>> import conflearn
        >>> study = conflearn.simulate(model="delta", parameters={"rate": 0.3}, subjects=10)
        >>> table = compare(conflearn.fit(study, ["delta"], "estimate", recover=False))
        >>> table[["model", "leads", "outcome"]].values.tolist()
        [['delta', True, 'clear'], ['constant', False, 'clear']]
    """
    needed = ["subject", "model", "fitted_to", "response_model", "log_evidence", "converged"]
    if "method" in fits and (fits["method"] == "least squares").any():
        raise InputError(
            "least squares blames a learner for how people respond, and so gives no evidence to compare; "
            "fit without naming one of its response models, or read `cv_mse` for the papers' own test"
        )
    if lacking := [name for name in (*needed, "response", "constant_log_evidence") if name not in fits]:
        raise InputError(f"the fits have no column {lacking[0]!r}; pass what `fit` returns")
    if fits.duplicated(["subject", "model", "response"]).any():
        raise InputError(
            "the fits hold a subject, model and response twice; give different models different names, "
            "and compare one condition and one response model at a time"
        )
    if (fits.groupby("response")["response_model"].nunique() > 1).any():
        raise InputError(
            "the fits to one response have different response models; compare learners under one"
        )
    fits, tables = pd.DataFrame(fits), []
    for response, rows in fits.groupby("fitted_to", sort=False):
        constant = rows.assign(
            model=CONSTANT.name,
            log_evidence=rows["constant_log_evidence"],
            converged=rows["constant_converged"],
        )
        both = pd.concat([rows, constant]).drop_duplicates(["subject", "model"])
        by_model = both.groupby("model", sort=False)
        evidence = pd.DataFrame(
            {name: own.set_index("subject")["log_evidence"] for name, own in by_model}, dtype=float
        ).dropna()
        if evidence.empty:
            raise InputError(f"no subject's {response} was fitted by every model")
        seed = int(rows["seed"].iloc[0]) if "seed" in rows else Config().seed
        names = "+".join(rows["response_model"].unique())
        table = comparison(evidence, by_model["converged"].all(), str(response), names, seed)
        tables.append(table.assign(source=rows["source"].iloc[0] if "source" in rows else None))
    if not tables:
        return pd.DataFrame(columns=["model", "response", "source"])
    return pd.concat(tables, ignore_index=True)


def comparison(
    evidence: pd.DataFrame, converged: pd.Series, response: str, response_model: str, seed: int
) -> pd.DataFrame:
    """From one column a model and one row a subject, to one row a model. It must include `constant`."""
    frequency, protected = select(evidence.to_numpy(), stream(seed, "selection"))
    gains = evidence.sub(evidence[CONSTANT.name], axis=0)
    table = pd.DataFrame(
        {
            "response": response,
            "log_evidence": evidence.sum(),
            "best_in": evidence.idxmax(axis=1).value_counts().reindex(evidence.columns, fill_value=0),
            "frequency": pd.Series(frequency, evidence.columns),
            "protected_exceedance": pd.Series(protected, evidence.columns),
            "n": len(evidence),
            "gain": gains.sum(),
            "gain_error": gains.std() * np.sqrt(len(evidence)),
        }
    )
    outcome, leader = _outcome(table, gains)
    if not converged.all():  # a fit that missed a mode can be any amount too low, so every learner contends
        outcome = UNSETTLED
    labels = {"leads": table.index == leader, "outcome": outcome, "response_model": response_model}
    labels["contends"] = _contenders(evidence, leader)
    return table.assign(**labels, converged=converged).rename_axis("model").reset_index()


def _outcome(table: pd.DataFrame, gains: pd.DataFrame) -> tuple[str, str]:
    """With the learner that the checks are about: the winner, or else the one with the most evidence."""
    learners = table.drop(CONSTANT.name)
    if learners.empty:
        return NOTHING, CONSTANT.name
    commonest = learners["protected_exceedance"].idxmax()
    if learners["protected_exceedance"][commonest] >= DECISIVE and learners["gain"][commonest] > LEAST_GAIN:
        return WINNER, commonest
    leader = learners["log_evidence"].idxmax()
    if any(_explains_most(gains[name].to_numpy()) for name in learners.index):
        return TIED, leader
    return FEW if learners["gain"].max() > LARGE_GAIN else NOTHING, leader


def _contenders(evidence: pd.DataFrame, leader: str) -> pd.Series:
    """Those that are not clearly behind the leader, and any with more evidence than one of those."""
    behind = evidence.rsub(evidence[leader], axis=0)
    margin = 2 * behind.std().fillna(0) * np.sqrt(len(behind))
    totals = behind.sum()
    return totals <= totals[totals <= margin.clip(lower=LEAST_GAIN)].max()


def _explains_most(gains: np.ndarray) -> bool:
    """Is this learner commoner than `constant`: surely, or else probably and with a large gain?"""
    commoner = exceedance_of_first(gains)
    return bool(
        (commoner >= DECISIVE and gains.sum() > LEAST_GAIN) or (commoner > 0.5 and gains.sum() > LARGE_GAIN)
    )
