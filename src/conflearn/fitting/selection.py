"""Random-effects model selection (Stephan et al. 2009; Rigoux et al. 2014), without the variational step.

Where two models fit almost alike, that approximation gives nearly every subject to whichever is a little
ahead, and then is sure of it.
"""

import numpy as np
from scipy.special import expit, softmax

PARTICLES = 20_000
NODES = 2000  # of a frequency, for two models


def select(evidence: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Each model's frequency and protected exceedance probability, from [subject, model] log evidence.

    All frequencies are equally likely beforehand. Each particle counts the subjects that it has given to each
    model, and takes them in one at a time.
    """
    models = evidence.shape[1]
    likelihoods = np.exp(evidence - evidence.max(axis=1, keepdims=True))
    counts, log_differing = np.ones((PARTICLES, models)), 0.0
    for seen, likelihood in enumerate(rng.permutation(likelihoods)):
        reached = np.cumsum(counts * likelihood)  # over every particle and model
        log_differing += np.log(reached[-1] / PARTICLES / (models + seen))
        evenly_spread = (np.arange(PARTICLES) + rng.random(PARTICLES)) / PARTICLES
        parent, model = np.divmod(reached.searchsorted(evenly_spread * reached[-1]), models)
        counts = counts[parent]
        counts[np.arange(PARTICLES), model] += 1
    exceedance = np.bincount(rng.gamma(counts).argmax(axis=1), minlength=models) / PARTICLES
    risk = expit(np.log(likelihoods.mean(axis=1)).sum() - log_differing)  # that all are equally common
    return counts.mean(axis=0) / counts[0].sum(), (1 - risk) * exceedance + risk / models


def exceedance_of_first(gains: np.ndarray) -> float:
    """Of two models, by quadrature: the probability that the one with these gains in evidence is commoner."""
    frequency, share = (np.arange(NODES) + 0.5) / NODES, expit(gains)[:, None]
    density = softmax(np.log(frequency * share + (1 - frequency) * (1 - share)).sum(axis=0))
    return float(density[frequency > 0.5].sum())
