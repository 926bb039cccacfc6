"""Simulated subjects in a bandit, who go trial by trial, in code that shares nothing with the product's."""

import numpy as np
import pandas as pd

WINS = {"statistic": "frequency", "p_change": 1 / 25}
POINTS = {"statistic": "mean", "p_change": 1 / 25, "noise": 12, "prior_range": [0, 100]}
COLUMNS = {"choice": "door", "reward": "points"}
RULES = {
    "delta": {"rate": 0.3},
    "two_rates": {"rate_up": 0.5, "rate_down": 0.1},
    "fictitious": {"rate": 0.3},
    "forgetting": {"rate": 0.4, "decay": 0.15},
}
PREDICTING = {"task": WINS, "columns": {"choice": "guess"}, "choice_timing": "before", "source": "simulated"}


def expectations(rule, choices, rewards, options, **values):
    """[trial, option] from before each trial of one block, with the rewards on 0 to 1."""
    expected, out = np.full(options, 0.5), []
    for choice, reward in zip(choices, rewards, strict=True):
        out.append(expected)
        expected = updated(rule, expected, choice, reward, **values)
    return np.array(out)


def updated(rule, expected, choice, reward, rate=0.0, rate_up=0.0, rate_down=0.0, decay=0.0):
    after = expected + decay * (0.5 - expected)
    if np.isnan(reward):
        return after
    if rule == "fictitious":
        after = expected + rate * (1 - reward - expected)
    error = reward - expected[int(choice)]
    if rule == "two_rates":
        rate = rate_up if error > 0 else rate_down
    after[int(choice)] = expected[int(choice)] + rate * error
    return after


def gamblers(task, rule="delta", subjects=12, trials=150, options=2, slope=8.0, missed=0.0, seed=0, **values):
    """Each option changes on its own. Confidence rises with the chosen option's lead."""
    rng, rows, is_binary = np.random.default_rng(seed), [], task is WINS
    for subject in range(1, subjects + 1):
        own = {name: np.broadcast_to(value, subjects)[subject - 1] for name, value in values.items()}
        expected, means = np.full(options, 0.5), rng.uniform(0.1, 0.9, options)
        for trial in range(1, trials + 1):
            means = np.where(rng.random(options) < task["p_change"], rng.uniform(0.1, 0.9, options), means)
            choice = np.argmax(
                np.broadcast_to(slope, subjects)[subject - 1] * expected + rng.gumbel(size=options)
            )
            reward = float(rng.random() < means[choice]) if is_binary else rng.normal(means[choice], 0.12)
            lead = expected[choice] - np.delete(expected, choice).max()
            rating = 1 / (1 + np.exp(-4 * lead + 0.7 * rng.normal()))
            if rng.random() < missed:
                choice = reward = rating = np.nan
            expected = updated(rule, expected, choice, reward, **own)
            scale = 1 if is_binary else 100
            rows.append((subject, 1, trial, choice + 1, scale * reward, rating, *(scale * means)))
    schedule = [f"schedule_{letter}" for letter in "abcdefgh"[:options]]
    return pd.DataFrame(
        rows, columns=["subject", "block", "trial", "door", "points", "confidence", *schedule]
    )


def for_bandit_nuts():
    rng = np.random.default_rng(5)
    rates, slopes = rng.beta(3, 5, 100), rng.lognormal(np.log(6), 0.4, 100)
    return unrated(gamblers(WINS, subjects=100, trials=200, slope=slopes, rate=rates))


def unrated(frame):
    return frame.drop(columns="confidence")


def unscheduled(frame):
    return frame.drop(columns=frame.filter(like="schedule").columns)


def observer_on_a_grid(task, choices, rewards, options, p_change):
    """[moment, trial, option]: each option's mean and variance before each trial, on 0 to 1."""
    points = (np.arange(4000) + 0.5) / 4000
    beliefs, out = np.full((options, len(points)), 1 / len(points)), []
    for choice, reward in zip(choices, rewards, strict=True):
        beliefs = (1 - p_change) * beliefs + p_change / len(points)
        out.append([beliefs @ points, beliefs @ points**2 - (beliefs @ points) ** 2])
        if not np.isnan(reward):
            gaussian = np.exp(-0.5 * ((reward - points) / 0.12) ** 2)
            beliefs[int(choice)] *= np.abs(1 - reward - points) if task is WINS else gaussian
            beliefs /= beliefs.sum(axis=1, keepdims=True)
    return np.swapaxes(out, 0, 1)


def predictors(win, loss, subjects=10, trials=200, seed=0):
    """No bandit: they predict each stimulus, and learn at one rate when right and at another when wrong."""
    rng, rows = np.random.default_rng(seed), []
    for subject in range(1, subjects + 1):
        belief = 0.5
        for trial in range(trials):
            choice = int(np.log(belief / (1 - belief)) * 2.5 + rng.logistic() < 0)
            stimulus = int(rng.random() < (0.2, 0.8)[trial // 25 % 2])
            belief += (win if choice == stimulus else loss) * ((stimulus == 0) - belief)
            belief = min(max(belief, 1e-6), 1 - 1e-6)
            rows.append((subject, 1, trial + 1, "AB"[choice], "AB"[stimulus], float(trial)))
    return pd.DataFrame(rows, columns=["subject", "block", "trial", "guess", "stimulus", "clock"])
