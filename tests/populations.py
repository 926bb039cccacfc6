"""Simulated groups of delta-rule subjects, drawn from the distribution that a group fit assumes.

This needs NumPy alone, and shares no code with the product, so that another sampler can be given the same
subjects.
"""

import numpy as np

# Each parameter's range, and its mean and SD on the unbounded scale.
RATE = {"rate": (1e-4, 1, 1.4, 0.4)}
RATERS = RATE | {
    "estimate_gain": (0, 3, -1.0, 0.3),
    "estimate_bias": (-0.5, 0.5, 0, 0.1),
    "estimate_noise": (0.002, 1, 0.4, 0.2),
    "estimate_tails": (0, 1, -1.5, 0.5),
    "estimate_autocorrelation": (-0.9, 0.99, 0.2, 0.3),
    "estimate_lapse": (0, 0.3, -2.0, 0.5),
}
CHOOSERS = RATE | {
    "choice_slope": (0, 20, -2.0, 0.5),
    "choice_bias": (-5, 5, 0, 0.1),
    "choice_perseveration": (-5, 5, 0.1, 0.1),
    "choice_lapse": (0, 0.5, -2.0, 0.5),
}
LOGGED = ("rate", "estimate_noise")
TASK = {"statistic": "frequency", "p_change": 0.04}


def natural(name, share, parameters):
    low, high = parameters[name][:2]
    return low * (high / low) ** share if name in LOGGED else low + (high - low) * share


def draw_group(seed, parameters, subjects, trials, effects=None, shifts=0.0, widths=1.0):
    """Stimuli (1 for A) and responses as [subject, trial], and each parameter's true values.

    `effects` are added in the second half of the subjects, and `shifts` to each subject's rate. `widths`
    multiplies each subject's distance from the mean.
    """
    rng, truth = np.random.default_rng(seed), {}
    in_second_half = np.arange(subjects) >= subjects / 2
    for name, (_, _, mean, sd) in parameters.items():
        unbounded = rng.normal(mean, sd * widths, subjects) + (effects or {}).get(name, 0) * (
            in_second_half - 0.5
        )
        unbounded += shifts if name == "rate" else 0
        truth[name] = natural(name, 1 / (1 + np.exp(-unbounded)), parameters)
    stimuli, beliefs = np.empty((2, subjects, trials))
    chance, belief = rng.uniform(0.1, 0.9, subjects), 0.5
    for t in range(trials):
        chance = np.where(rng.random(subjects) < TASK["p_change"], rng.uniform(0.1, 0.9, subjects), chance)
        stimuli[:, t] = rng.random(subjects) < chance
        beliefs[:, t] = belief = belief + truth["rate"] * (stimuli[:, t] - belief)
    respond = _choices if "choice_slope" in parameters else _ratings
    return stimuli, respond(rng, beliefs, truth), truth


def _choices(rng, beliefs, truth):
    choices, last, beliefs = np.empty(beliefs.shape), 0, beliefs.clip(0.01, 0.99)
    for t, log_odds in enumerate(np.log(beliefs / (1 - beliefs)).T):
        score = truth["choice_slope"] * log_odds + truth["choice_bias"] + truth["choice_perseveration"] * last
        chance = truth["choice_lapse"] / 2 + (1 - truth["choice_lapse"]) / (1 + np.exp(-score))
        choices[:, t] = rng.random(len(chance)) < chance
        last = 2 * choices[:, t] - 1
    return choices


def _ratings(rng, beliefs, truth):
    ratings, error, count = np.empty(beliefs.shape), 0, len(beliefs)
    for t, belief in enumerate(beliefs.T):
        aim = 0.5 + truth["estimate_bias"] + truth["estimate_gain"] * (belief - 0.5)
        carried = truth["estimate_autocorrelation"] * (t > 0)
        is_heavy = rng.random(count) < truth["estimate_tails"]
        fresh = np.where(is_heavy, rng.standard_t(2, count), rng.standard_normal(count))
        rating = aim + carried * error + fresh * truth["estimate_noise"] * np.sqrt(1 - carried**2)
        has_lapsed = rng.random(count) < truth["estimate_lapse"]
        ratings[:, t] = np.where(has_lapsed, rng.random(count), rating.clip(0, 1))
        error = ratings[:, t] - aim
    return ratings


def for_nuts(subjects=40):
    """The study that both samplers are given."""
    return draw_group(0, CHOOSERS, subjects, 180, {"rate": 0.5})
