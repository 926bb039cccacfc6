"""Simulated subjects that share no code with the product's designs or samplers.

Their noise is not of any fitted form: it has heavy tails, and acts on the log odds or is skewed.
"""

import numpy as np
import pandas as pd
from scipy.special import expit, logit

import conflearn

TRANSITIONS = {"statistic": "transitions", "p_change": 1 / 75}
USUAL = {"hierarchical": ("p_change", 1 / 75), "flat": ("leak", 20), "delta": ("rate", 0.1)}


def block(rng, length, task):
    """Each change moves the odds at least fourfold."""
    contexts = 2 if task["statistic"] == "transitions" else 1
    chances, stimuli = rng.uniform(0.1, 0.9, contexts), [0]
    for _ in range(length):
        if rng.random() < task["p_change"]:
            earlier = chances
            while np.abs(logit(chances) - logit(earlier)).max() < np.log(4):
                chances = rng.uniform(0.1, 0.9, contexts)
        stimuli.append(int(rng.random() >= chances[stimuli[-1] % contexts]))
    return np.array(stimuli[1:])


def in_log_odds(rng, belief, gain, noise):
    return expit(gain * logit(belief.clip(1e-4, 1 - 1e-4)) + 0.7 * noise * rng.standard_t(5, len(belief)))


def on_the_slider(rng, belief, gain, noise):
    errors = (rng.gumbel(size=len(belief)) - np.euler_gamma) / 1.28
    return (0.5 + gain * (belief - 0.5) + 0.16 * noise * errors).clip(0, 1)


def raters(seed, model, subjects=23, slider=in_log_odds, gain=0.64, noise=1.0, lapses=0.05):
    """At the 2015 design: 4 blocks of 380 stimuli, with 100 estimates."""
    rng, (name, usual), blocks = np.random.default_rng(seed), USUAL[model], []
    for subject in range(subjects):
        value, own_gain, own_noise = [usual, gain, noise] * rng.lognormal(0, [0.5, 0.5, 0.36])
        for number in range(4):
            stimuli, estimates = block(rng, 380, TRANSITIONS), np.full(380, np.nan)
            asked = np.arange(12, 380, 15) + rng.integers(-3, 4, 25)
            belief = conflearn.observe(stimuli, model, **{name: value}).estimate[asked]
            given = slider(rng, belief, own_gain, own_noise)
            estimates[asked] = np.where(rng.random(25) < lapses, rng.random(25), given).round(2)
            blocks.append(_rows(subject, number, stimuli, estimate=estimates))
    return pd.concat(blocks, ignore_index=True)


def stayers(seed, subjects=10, blocks=10, length=1000, p_change=0.005, moves=0.06, drift=0.0):
    """Hierarchical observers whose slider moves on a random few of the trials."""
    rng, task, tables = np.random.default_rng(seed), {"statistic": "frequency", "p_change": p_change}, []
    for subject, number in np.ndindex(subjects, blocks):
        stimuli, errors = block(rng, length, task), 0.3 * rng.standard_t(5, length)
        for t in range(1, length):
            errors[t] = drift * errors[t - 1] + np.sqrt(1 - drift**2) * errors[t]
        belief = conflearn.observe(stimuli, statistic="frequency", p_change=p_change).estimate
        aims = pd.Series(expit(0.85 * logit(belief) + errors))
        tables.append(
            _rows(
                subject, number, stimuli, estimate=aims.where(rng.random(length) < moves).ffill().fillna(0.5)
            )
        )
    return pd.concat(tables, ignore_index=True)


def slow_movers(seed, reach, moves, subjects=6, blocks=8, length=75):
    """Hierarchical observers whose slider covers the share `reach` of the way, on a share of the trials."""
    rng, task, tables = np.random.default_rng(seed), {"statistic": "frequency", "p_change": 0.05}, []
    for subject, number in np.ndindex(subjects, blocks):
        stimuli, ratings = block(rng, length, task), [0.5]
        for belief in conflearn.observe(stimuli, **task).estimate:
            step = reach * (belief - ratings[-1]) + 0.02 * rng.standard_t(5)
            ratings.append(np.clip(ratings[-1] + step * (rng.random() < moves), 0, 1))
        tables.append(_rows(subject, number, stimuli, estimate=ratings[1:]))
    return pd.concat(tables, ignore_index=True)


def choosers(seed, model, rule, subjects=20, lapses=0.2):
    """`rule` gives the chance of A from the belief."""
    rng, (name, _), tables = np.random.default_rng(seed), USUAL[model], []
    for subject in range(subjects):
        value = {"rate": 0.25, "leak": 6, "p_change": 0.05}[name] * rng.lognormal(0, 0.3)
        for number in range(4):
            stimuli = block(rng, 100, {"statistic": "frequency", "p_change": 0.04})
            belief = conflearn.observe(stimuli, model, "frequency", **{name: value}).estimate
            chose_a = rng.random(100) < lapses / 2 + (1 - lapses) * rule(belief)
            tables.append(_rows(subject, number, stimuli, choice=np.where(chose_a, "A", "B")))
    return pd.concat(tables, ignore_index=True)


def _rows(subject, number, stimuli, **responses):
    labels = {"subject": subject + 1, "block": number + 1, "stimulus": np.where(stimuli, "B", "A")}
    return pd.DataFrame(labels | responses)


def loaded(trials, task=TRANSITIONS, **keys):
    columns = {"choice": "choice"} if "choice" in trials else {}
    return conflearn.load(trials, task=task, source="simulated", **{"columns": columns} | keys)
