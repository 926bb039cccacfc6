"""A group fit of delta-rule choosers by NumPyro's NUTS, with conflearn's priors. It prints JSON.

It needs `pip install numpyro`, and not conflearn. An argument sets the number of subjects; without one,
its output is tests/fitting/nuts.json.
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


def summary(chains):
    chains = np.asarray(chains, dtype=float)
    parts = {"mean": chains.mean(axis=(0, 1)), "sd": chains.std(axis=(0, 1))}
    parts |= {"ess": effective_sample_size(chains), "r_hat": split_gelman_rubin(chains)}
    return {name: values.round(4).ravel().tolist() for name, values in parts.items()}


if __name__ == "__main__":
    stimuli, choices, _ = for_nuts(*map(int, sys.argv[1:]))
    sampler = MCMC(
        NUTS(model),
        num_warmup=500,
        num_samples=1000,
        num_chains=4,
        chain_method="sequential",
        progress_bar=False,
    )
    started = time.process_time()
    sampler.run(jax.random.key(0), stimuli, choices)
    draws = sampler.get_samples(group_by_chain=True)
    found = {name: summary(draws[name]) for name in ("mean", "effect", "spread", "subjects")}
    print(
        json.dumps(
            {"numpyro": numpyro.__version__, "seconds": round(time.process_time() - started, 1)} | found
        )
    )
