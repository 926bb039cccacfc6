"""An approximation to a subject's likelihood, from which points are proposed under any population.

It is a weighted sum of Gaussian factors, exp(shift·z − z·precision·z / 2). A factor times a normal prior is
normal again, so the proposal follows the population at no cost in runs of the learner. Points are drawn with
a t distribution's tails, and are weighted by the true likelihood, so a poor approximation costs only time.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conflearn.compiled import kernel

DEGREES = 10  # of freedom, of the t distribution around each factor
VECTORISE = {"reassoc", "contract"}


class Normal(NamedTuple):
    """A prior under which a subject's coefficients are independent. Both are [..., coefficient]."""

    mean: np.ndarray
    sd: np.ndarray

    def log_density(self, points: np.ndarray) -> np.ndarray:
        """Less a constant."""
        return -0.5 * ((points - self.mean) ** 2 @ self.sd**-2.0)


class Gaussians(NamedTuple):
    """A mixture of normal distributions."""

    weights: np.ndarray
    centres: np.ndarray  # [component, coefficient]
    covariances: np.ndarray

    def divided_by(self, prior: Normal) -> "Factors":
        """The factors that would turn the prior into this posterior. None makes it wider than the prior."""
        scales = np.outer(prior.sd, prior.sd)
        variances, axes = np.linalg.eigh(self.covariances / scales)
        gained = 1 / variances.clip(1e-10, 1) - 1
        precision = (axes * gained[:, None]) @ axes.swapaxes(1, 2) / scales
        shift = (precision @ self.centres[..., None])[..., 0] + (self.centres - prior.mean) / prior.sd**2
        return Factors(self.weights, precision, shift)

    def merged(self) -> "Gaussians":
        """One component, with the mixture's mean and covariance."""
        shares = self.weights / self.weights.sum()
        centre = shares @ self.centres
        offsets = self.centres - centre
        covariance = np.tensordot(shares, self.covariances, 1) + (shares * offsets.T) @ offsets
        return Gaussians(np.ones(1), centre[None], covariance[None])


class Factors(NamedTuple):
    weights: np.ndarray  # how often each is drawn from
    precision: np.ndarray  # [factor, coefficient, coefficient]
    shift: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["Factors"]) -> "Factors":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def times(self, prior: Normal) -> Gaussians:
        covariances = np.linalg.inv(self.precision + np.diag(prior.sd**-2.0))
        centres = covariances @ (self.shift + prior.mean / prior.sd**2)[..., None]
        return Gaussians(self.weights, centres[..., 0], covariances)

    def log_integrals(self, priors: Normal) -> np.ndarray:
        """[prior, factor]: of each factor times each [prior, coefficient] prior."""
        return _log_integrals(self.precision, self.shift, priors.mean, priors.sd)


class Particles(NamedTuple):
    points: np.ndarray  # [subject, chain, candidate, particle, coefficient]
    log_ratio: np.ndarray  # of the prior's density at each point to the proposal's


def draw_particles(
    factors: Factors,
    edges: np.ndarray,
    priors: Normal,
    count: int,
    rng: np.random.Generator,
    present: np.ndarray | None = None,
) -> Particles:
    """`count` points for each of [subject, chain, candidate, coefficient] priors.

    Subject s has the factors from edges[s] to edges[s + 1]. The candidates of a chain share their random
    numbers, so that chance favours none. The first candidate's first particle is any [subject, chain,
    coefficient] `present` point.
    """
    subjects, chains, _, size = priors.mean.shape
    standard = rng.standard_normal((subjects, chains, count, size))
    standard *= np.sqrt(DEGREES / rng.chisquare(DEGREES, (subjects, chains, count, 1)))
    uniform = rng.random((subjects, chains, count))
    given = np.empty((0, chains, size)) if present is None else present
    return Particles(*_particles(*factors, edges, priors.mean, priors.sd, given, uniform, standard))


@kernel(fastmath=VECTORISE, error_model="numpy")
def _particles(
    weights: np.ndarray,
    precision: np.ndarray,
    shift: np.ndarray,
    edges: np.ndarray,
    means: np.ndarray,
    sds: np.ndarray,
    present: np.ndarray,
    uniform: np.ndarray,
    standard: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """A particle is a choice of factor and a standard point u. Its place is z, where root·z = level + u."""
    (subjects, chains, candidates, size), count = means.shape, uniform.shape[2]
    points = np.empty((subjects, chains, candidates, count, size))
    log_ratio = np.empty((subjects, chains, candidates, count))
    most = np.diff(edges).max()
    roots, levels, log_scales = np.zeros((most, size, size)), np.empty((most, size)), np.empty(most)
    densities, chosen, z = np.empty(most), np.empty(count, np.int64), np.empty(size)
    constant = math.lgamma(DEGREES / 2) - math.lgamma((DEGREES + size) / 2) + size / 2 * math.log(DEGREES / 2)
    for s, chain in np.ndindex(subjects, chains):
        first, own = edges[s], edges[s + 1] - edges[s]
        for m in range(count):
            chosen[m] = _pick(weights[first : first + own], uniform[s, chain, m])
        for j in range(candidates):
            mean, sd = means[s, chain, j], sds[s, chain, j]
            for f in range(own):
                log_scales[f] = _factorise(
                    precision[first + f], shift[first + f], mean, sd, roots[f], levels[f]
                )
                log_scales[f] += math.log(weights[first + f])
            if j == 0 and len(present):
                z[:] = present[s, chain]
                _log_mixture(roots, levels, log_scales, own, z, densities)
                f = chosen[0] = _pick(densities[:own], uniform[s, chain, 0])
                for a in range(size):
                    standard[s, chain, 0, a] = _standardised(roots, levels, f, a, z)
            log_volume = math.log(sd.prod())
            for m in range(count):
                f, squares = chosen[m], 0.0
                for a in range(size - 1, -1, -1):
                    rest = levels[f, a] + standard[s, chain, m, a]
                    for b in range(a + 1, size):
                        rest -= roots[f, a, b] * z[b]
                    points[s, chain, j, m, a] = z[a] = rest / roots[f, a, a]
                    squares += ((z[a] - mean[a]) / sd[a]) ** 2
                log_proposal = _log_mixture(roots, levels, log_scales, own, z, densities)
                log_ratio[s, chain, j, m] = constant - squares / 2 - log_volume - log_proposal
    return points, log_ratio


@kernel(fastmath=VECTORISE, error_model="numpy", inline="always")
def _factorise(
    precision: np.ndarray,
    shift: np.ndarray,
    mean: np.ndarray,
    sd: np.ndarray,
    root: np.ndarray,
    level: np.ndarray,
) -> float:
    """Cholesky's method for a factor times a prior. It fills `root` and `level`, and gives ln det(root).

    rootᵀ·root is the posterior's precision, and `level` is root·(the posterior's mean).
    """
    size, determinant = len(mean), 1.0
    for a in range(size):
        for b in range(a, size):
            rest = precision[a, b] + (sd[a] ** -2 if a == b else 0.0)
            for earlier in range(a):
                rest -= root[earlier, a] * root[earlier, b]
            root[a, b] = math.sqrt(rest) if a == b else rest / root[a, a]
        rest = shift[a] + mean[a] / sd[a] ** 2
        for earlier in range(a):
            rest -= root[earlier, a] * level[earlier]
        level[a] = rest / root[a, a]
        determinant *= root[a, a]
    return math.log(determinant)


@kernel(fastmath=VECTORISE, error_model="numpy", inline="always")
def _standardised(roots: np.ndarray, levels: np.ndarray, f: int, a: int, z: np.ndarray) -> float:
    """Coordinate a of the standard point that factor f would place at z."""
    total = -levels[f, a]
    for b in range(a, len(z)):
        total += roots[f, a, b] * z[b]
    return total


@kernel(fastmath=VECTORISE, error_model="numpy", inline="always")
def _log_mixture(
    roots: np.ndarray,
    levels: np.ndarray,
    log_scales: np.ndarray,
    own: int,
    z: np.ndarray,
    densities: np.ndarray,
) -> float:
    """The proposal's log density, less a constant. It fills `densities` with each factor's part of it."""
    greatest, total = -1e300, 0.0
    for f in range(own):
        squares = 0.0
        for a in range(len(z)):
            squares += _standardised(roots, levels, f, a, z) ** 2
        densities[f] = log_scales[f] - (DEGREES + len(z)) / 2 * math.log(1 + squares / DEGREES)
        greatest = max(greatest, densities[f])
    for f in range(own):
        densities[f] = math.exp(densities[f] - greatest)
        total += densities[f]
    return greatest + math.log(total)


@kernel(inline="always")
def _pick(weights: np.ndarray, uniform: float) -> int:
    left = uniform * weights.sum()
    for index in range(len(weights) - 1):
        left -= weights[index]
        if left < 0:
            return index
    return len(weights) - 1


@kernel(fastmath=VECTORISE, error_model="numpy")
def _log_integrals(
    precision: np.ndarray, shift: np.ndarray, means: np.ndarray, sds: np.ndarray
) -> np.ndarray:
    out, root, level = (
        np.empty((len(means), len(shift))),
        np.zeros(precision.shape[1:]),
        np.empty(shift.shape[1]),
    )
    for p, f in np.ndindex(out.shape):
        out[p, f] = -_factorise(precision[f], shift[f], means[p], sds[p], root, level)
        for a in range(len(level)):
            out[p, f] += (level[a] ** 2 - (means[p, a] / sds[p, a]) ** 2) / 2 - math.log(sds[p, a])
    return out
