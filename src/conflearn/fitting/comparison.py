"""Random-effects model selection (Stephan et al. 2009; Rigoux et al. 2014)."""

import numpy as np
import pandas as pd
from scipy.integrate import quad
from scipy.special import digamma, expit, gammainc, gammaincinv, gammaln, logsumexp, softmax, xlogy

from conflearn.errors import InputError

COLUMNS = [
    "model",
    "response",
    "cv_mse",
    "bic",
    "best_in",
    "frequency",
    "protected_exceedance",
    "n",
    "source",
]


def compare(fits: pd.DataFrame) -> pd.DataFrame:
    """Compare fitted models over the group. The result is comparison.tsv, one row a model and response.

    Subjects may differ in which model they use. `frequency` is the estimated share who use each, and
    `protected_exceedance` the probability that it is the commonest, allowing that all may be equally common.
    Both take -BIC / 2 as a subject's log evidence. `best_in` counts the subjects in whom a model has the
    least BIC, `bic` is their sum, and `cv_mse` their mean. Only subjects fitted by every model count.

    Example:
        >>> fits = pd.DataFrame({"subject": "s1", "model": ["a", "b"], "response": "estimate", "bic": [3, 9]})
        >>> compare(fits).best_in.tolist()
        [1, 0]
    """
    if lacking := [name for name in ("subject", "model", "response", "bic") if name not in fits]:
        raise InputError(f"the fits have no column {lacking[0]!r}; pass what `fit` returns")
    if fits.duplicated(["subject", "model", "response"]).any():
        raise InputError(
            "the fits hold a subject, model and response twice; give different models different names, "
            "and compare one condition at a time"
        )
    tables = []
    for response, own in fits.reindex(columns=fits.columns.union(COLUMNS)).groupby("response", sort=False):
        bic = own.pivot(index="subject", columns="model", values="bic")[own["model"].unique()].dropna()
        if bic.empty:
            raise InputError(f"no subject's {response} was fitted by every model")
        frequency, protected = select(-bic.to_numpy(dtype=float) / 2)
        columns = {
            "cv_mse": own[own["subject"].isin(bic.index)].groupby("model")["cv_mse"].mean(),
            "bic": bic.sum(),
            "best_in": bic.idxmin(axis=1).value_counts().reindex(bic.columns, fill_value=0),
        }
        table = pd.DataFrame(columns, bic.columns).assign(frequency=frequency, protected_exceedance=protected)
        tables.append(table.reset_index().assign(response=response, n=len(bic), source=own["source"].iloc[0]))
    return pd.concat(tables, ignore_index=True)[COLUMNS] if tables else pd.DataFrame(columns=COLUMNS)


def select(evidence: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each model's frequency and protected exceedance probability, from [subject, model] log evidence.

    Variational Bayes: g ∝ exp(evidence + ψ(α)) for each subject, then α = α₀ + Σ g, with α₀ = 1 / models.
    """
    models = evidence.shape[1]
    evidence = evidence - evidence.max(axis=1, keepdims=True)
    alpha = prior = np.full(models, 1 / models)
    for _ in range(10_000):
        shares = softmax(evidence + digamma(alpha), axis=1)
        alpha, earlier = prior + shares.sum(axis=0), alpha
        if np.abs(alpha - earlier).max() < 1e-10:
            break
    # At the fixed point, the terms in E[ln frequency] cancel.
    differing = (shares * evidence - xlogy(shares, shares)).sum() + _log_beta(alpha) - _log_beta(prior)
    risk = expit((logsumexp(evidence, axis=1) - np.log(models)).sum() - differing)
    return alpha / alpha.sum(), (1 - risk) * _exceedance(alpha) + risk / models


def _log_beta(alpha: np.ndarray) -> float:
    return gammaln(alpha).sum() - gammaln(alpha.sum())


def _exceedance(alpha: np.ndarray) -> np.ndarray:
    """A Dirichlet's components are normalised gammas; integrate over the quantiles of each."""

    def beats_all(quantile: float, model: int) -> float:
        return gammainc(np.delete(alpha, model), gammaincinv(alpha[model], quantile)).prod()

    shares = np.array(
        [quad(beats_all, 0, 1, (model,), epsabs=1e-7, limit=200)[0] for model in range(len(alpha))]
    )
    return shares / shares.sum()
