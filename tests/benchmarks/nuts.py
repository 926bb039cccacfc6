"""A group fit of delta-rule choosers by NumPyro's NUTS, with conflearn's priors. It prints JSON.

It needs `pip install numpyro`, and not conflearn. An argument sets the number of subjects; without one,
its output is tests/fitting/nuts.json. The argument `bandit` fits the subjects of `for_bandit_nuts` instead.
"""

import json
import sys
import time
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
from numpyro import distributions
from numpyro.diagnostics import effective_sample_size, split_gelman_rubin
from numpyro.infer import MCMC, NUTS

sys.path.insert(0, str(Path(__file__).parents[1]))

from gamblers import for_bandit_nuts
from populations import CHOOSERS, for_nuts, natural


def model(stimuli, choices):
    """Not centred, as hBayesDM writes such models."""
    subjects, size = len(stimuli), len(CHOOSERS)
    group = (np.arange(subjects) >= subjects / 2) - 0.5
    mean = numpyro.sample("mean", distributions.Normal(0, 1.5).expand([size]))
    effect = numpyro.sample("effect", distributions.Normal(0, 1).expand([size]))
    spread = numpyro.sample("spread", distributions.HalfNormal(1).expand([2, size]))
    scores = numpyro.sample("scores", distributions.Normal(0, 1).expand([subjects, size]))
    own_spread = spread[(group > 0).astype(int)]
    unbounded = numpyro.deterministic("subjects", mean + group[:, None] * effect + own_spread * scores)
    rate, slope, bias, pull, lapse = (
        natural(name, jax.nn.sigmoid(unbounded[:, index]), CHOOSERS) for index, name in enumerate(CHOOSERS)
    )

    def learn(belief, seen):
        belief += rate * (seen - belief)
        return belief, belief

    beliefs = jax.lax.scan(learn, jnp.full(subjects, 0.5), stimuli.T)[1].clip(0.01, 0.99)
    last = np.vstack([np.zeros(subjects), 2 * choices.T[:-1] - 1])
    score = slope * jnp.log(beliefs / (1 - beliefs)) + bias + pull * last
    chance = lapse / 2 + (1 - lapse) * jax.nn.sigmoid(score)
    numpyro.sample("choices", distributions.Bernoulli(chance), obs=choices.T)


def bandit_model(rewards, choices):
    """Choices are 1 for A."""
    subjects, size = len(rewards), 5
    mean = numpyro.sample("mean", distributions.Normal(0, 1.5).expand([size]))
    spread = numpyro.sample("spread", distributions.HalfNormal(1).expand([size]))
    scores = numpyro.sample("scores", distributions.Normal(0, 1).expand([subjects, size]))
    shares = jax.nn.sigmoid(numpyro.deterministic("subjects", mean + spread * scores))
    rate, slope, lapse = shares[:, 0], 0.2 * 1000 ** shares[:, 1], shares[:, 4] / 2
    bias, pull = 10 * shares[:, 2:4].T - 5

    def learn(expected, trial):
        (a, b), (reward, chose_a) = expected, trial
        return (a + chose_a * rate * (reward - a), b + (1 - chose_a) * rate * (reward - b)), a - b

    leads = jax.lax.scan(learn, (jnp.full(subjects, 0.5),) * 2, (rewards.T, choices.T))[1]
    last = np.vstack([np.zeros(subjects), 2 * choices.T[:-1] - 1])
    chance = lapse / 2 + (1 - lapse) * jax.nn.sigmoid(slope * leads + bias + pull * last)
    numpyro.sample("choices", distributions.Bernoulli(chance), obs=choices.T)


def summary(chains):
    chains = np.asarray(chains, dtype=float)
    parts = {"mean": chains.mean(axis=(0, 1)), "sd": chains.std(axis=(0, 1))}
    parts |= {"ess": effective_sample_size(chains), "r_hat": split_gelman_rubin(chains)}
    return {name: values.round(4).ravel().tolist() for name, values in parts.items()}


if __name__ == "__main__":
    is_bandit = sys.argv[1:] == ["bandit"]
    if is_bandit:
        frame = for_bandit_nuts()
        data = [
            column.to_numpy().reshape(frame.subject.nunique(), -1)
            for column in (frame.points, 2.0 - frame.door)
        ]
    else:
        data = for_nuts(*map(int, sys.argv[1:]))[:2]
    sampler = MCMC(
        NUTS(bandit_model if is_bandit else model),
        num_warmup=500,
        num_samples=1000,
        num_chains=4,
        chain_method="sequential",
        progress_bar=False,
    )
    started = time.process_time()
    sampler.run(jax.random.key(0), *data)
    draws = sampler.get_samples(group_by_chain=True)
    found = {name: summary(draws[name]) for name in ("mean", "effect", "spread", "subjects") if name in draws}
    print(
        json.dumps(
            {"numpyro": numpyro.__version__, "seconds": round(time.process_time() - started, 1)} | found
        )
    )
