"""One large sample of each subject's posterior, which stands in for their likelihood.

Reweighting it gives the subject's likelihood of any nearby population, with no further run of the learner.
That holds only while the weights stay even, which they do where each subject's responses say much.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from conflearn.fitting.evidence import posterior_sample
from conflearn.fitting.importance import Proposal, thinned
from conflearn.fitting.likelihood import Likelihood
from conflearn.fitting.mixture import Normal

LEAST_EFFECTIVE = 100  # points, under all but this share of subjects and populations:
SHARE_BELOW = 0.05
SIZES = (500, 1500)  # effective points of a subject's sample; the second is for one whose first is uneven
MARGIN = 1.5  # on LEAST_EFFECTIVE, since the populations that are drawn next will differ a little

Weighted = tuple[np.ndarray, np.ndarray]  # one subject's points, and their log weights


class StoredSamples(NamedTuple):
    points: np.ndarray  # [subject, particle, coefficient]
    centres: np.ndarray  # [subject, coefficient]
    terms: np.ndarray  # [subject, term, particle]: of a log weight, which is quadratic in the point

    @classmethod
    def of(cls, samples: Sequence[Weighted]) -> "StoredSamples":
        """A short sample is filled up with weightless points."""
        longest, size = max(points.shape for points, _ in samples)
        points = np.array([np.resize(own, (longest, size)) for own, _ in samples])
        log_weights = np.array(
            [np.pad(own, (0, longest - len(own)), constant_values=-1e9) for _, own in samples]
        )
        centres = points.mean(axis=1)
        offsets = (points - centres[:, None]).swapaxes(1, 2)
        terms = np.concatenate([offsets, offsets**2, log_weights[:, None]], axis=1)
        return cls(points, centres, terms.astype(np.float32))

    def log_weights(self, priors: Normal) -> np.ndarray:
        """[subject, ..., particle], under [subject, ..., coefficient] priors."""
        mean, sd = (part.reshape(len(part), -1, part.shape[-1]) for part in priors)
        mean, precision = mean - self.centres[:, None], sd**-2.0
        factors = np.concatenate([mean * precision, -precision / 2, np.ones_like(mean[..., :1])], axis=-1)
        log_weights = factors.astype(np.float32) @ self.terms
        log_weights -= np.sum(mean**2 * precision / 2 + np.log(sd), axis=-1, keepdims=True).astype(np.float32)
        return log_weights.reshape(*priors.mean.shape[:-1], -1)

    def evenness(self, priors: Normal) -> float:
        """The effective size that all but a few of [subject, draw, coefficient] priors leave."""
        effective = []
        for subject in range(len(self.points)):
            own = StoredSamples(*(part[subject, None] for part in self))
            weights = softmax(own.log_weights(Normal(*(part[subject, None] for part in priors))), axis=-1)
            effective.append(1 / np.sum(weights**2, axis=-1))
        return float(np.quantile(effective, SHARE_BELOW))


def covers(sample: Weighted, priors: Normal) -> bool:
    """Do its weights stay even under these [draw, coefficient] priors?"""
    of_one = Normal(*(part[None] for part in priors))
    return StoredSamples.of([sample]).evenness(of_one) >= MARGIN * LEAST_EFFECTIVE


def sample_to_store(
    likelihood: Likelihood, subject: int, proposal: Proposal, priors: Normal, rng: np.random.Generator
) -> tuple[Weighted, Proposal]:
    """Points that cover all these [draw, coefficient] priors, with log weights that hold none of them.

    It also gives the proposal, which it may have refined.
    """
    of_one = Normal(*(part[None] for part in priors))
    for size in SIZES:
        sample = posterior_sample(likelihood, subject, proposal, priors, size, rng)
        points, weights = thinned(sample.points, softmax(sample.log_weights), rng)
        (log_priors,) = StoredSamples.of([(points, 0 * weights)]).log_weights(of_one)
        proposal = sample.proposal
        log_weights = np.log(weights) - logsumexp(log_priors - sample.approximate[:, None], axis=0)
        stored = points, log_weights - log_weights.mean()
        if covers(stored, priors):
            break
    return stored, proposal
