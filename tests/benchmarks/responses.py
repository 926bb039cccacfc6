"""One subject's fit with a response model and all its folds, beside a Python loop and Powell's search.

The baseline's learner is a plain loop, and its likelihood is NumPy. It needs foucault2024: ./run public
"""

import time
from functools import partial

import loops
import numpy as np
from benchmarks.kernels import best
from conflearn.fitting.pairs import Fitter
from scipy.special import expit, logit, ndtr

import conflearn
from conflearn.fitting.space import Space
from conflearn.papers.ccn2025.powell import powell
from conflearn.responses.registry import BUILT_IN

CASES = [("delta", name) for name in ("scaled", "sticky", "lapsing")]
CASES += [("pearce_hall_1980", "scaled"), ("ritz_pid", "sticky"), ("delta", "bounded")]


def slider(given, mean, noise, lapse, low=0.1, high=0.9, link=lambda x: x, stretch=1):
    density = stretch * np.exp(-0.5 * ((link(given) - mean) / noise) ** 2) / (noise * np.sqrt(2 * np.pi))
    at_low, at_high = given < low + 0.005, given > high - 0.005
    density = np.where(at_low, ndtr((link(low + 0.005) - mean) / noise), density)
    density = np.where(at_high, ndtr((mean - link(high - 0.005)) / noise), density)
    lapse += 1e-6
    return (1 - lapse) * density + lapse * np.where(at_low | at_high, 0.005, 1) / (high - low)


def scaled(m, given, follows, gain, bias, noise, rho, lapse):
    mean, rho = 0.5 + bias + gain * (m - 0.5), rho * follows
    return slider(
        given, mean + rho * np.roll(given.clip(0.1025, 0.8975) - mean, 1), noise * np.sqrt(1 - rho**2), lapse
    )


def sticky(m, given, follows, gain, bias, noise, rho, lapse, floor, threshold, reach):
    target, previous = 0.5 + bias + gain * (m - 0.5), np.where(follows, np.roll(given, 1), 0.5)
    stays = follows & (np.abs(given - previous) < 1e-9)
    last = np.roll(np.maximum.accumulate(np.where(stays, 0, np.arange(len(m)))), 1)
    distance = target + rho * follows * (previous - target[last]) - previous
    moves = np.where(follows, 1 - (1 - floor) / (1 + (distance / threshold) ** 2), 1)
    lands = moves * slider(given, previous + reach * distance, noise, lapse)
    return np.where(stays, 1 + 1e-9 - moves + lands * (np.abs(given - 0.5) > 0.395), lands)


def bounded(m, given, follows, level, extremity, noise, rho, lapse):
    shape, rho, inner = (m - 0.5) ** 2, rho * follows, given.clip(0.1025, 0.8975)
    mean = level + extremity * (shape - shape.mean()) / shape.std()
    mean = mean + rho * np.roll(logit(inner) - mean, 1)
    return slider(
        given, mean, noise * np.sqrt(1 - rho**2), lapse, link=logit, stretch=1 / (inner * (1 - inner))
    )


def lapsing(m, given, follows, slope, bias, perseveration, lapse):
    pull = perseveration * follows * (1 - 2 * np.roll(given, 1))
    chance = (lapse + 1e-6) / 2 + (1 - lapse - 1e-6) * expit(slope * logit(m.clip(0.01, 0.99)) + bias + pull)
    return np.abs(given - chance)


def usual(study, observer, model):
    """The log likelihood of the fit to all blocks, after which each fold is fitted too."""
    space, likelihood = Space.of(observer, study.config, to_ceilings=True), globals()[model.name]
    names = [name for name in model.parameters if (model.name, name) != ("bounded", "weight")]
    ranges = np.hstack(
        [space.ranges, np.transpose([(model.parameters[n].low, model.parameters[n].high) for n in names])]
    )
    given, loop = study.observed(model.response), getattr(loops, observer.learner.name)
    blocks = [
        ((1.0 - study.stimuli[rows]).tolist(), given[rows], ~study.first[rows]) for rows in study.blocks
    ]

    def errors_at(ys, responses, follows, values):
        errors = []
        for point in values.T.tolist():
            m = np.concatenate([loop(y, *point[: len(space.names)]) for y in ys])
            errors.append(-np.log(likelihood(m, responses, follows, *point[len(space.names) :])).sum())
        return np.array(errors)

    found = []
    for train in [blocks, *(blocks[:fold] + blocks[fold + 1 :] for fold in range(len(blocks)))]:
        ys, responses, follows = zip(*train, strict=True)
        errors = partial(errors_at, ys, np.concatenate(responses), np.concatenate(follows))
        found.append(powell(errors, ranges, study.rng(len(found)))[1])
    return -found[0]


def with_response(people, subject, response):
    """The dataset has only estimates. Stand-ins for the other responses are made of them, to be timed."""
    trials = people.trials.query("subject == @subject").reset_index(drop=True)
    estimate = trials.pop("estimate")
    chose_a = people.rng("choices").random(len(trials)) < estimate
    trials[response] = {
        "estimate": estimate,
        "confidence": 0.1 + 2 * (estimate - 0.5).abs(),
        "choice": np.where(chose_a, "A", "B"),
    }[response]
    study = conflearn.load(
        trials, task={"statistic": "frequency", "p_change": 0.05}, columns={response: response}
    )
    vars(study)["scales"] = dict.fromkeys(("estimate", "confidence"), people.scales["estimate"])
    return study


def measure():
    people = conflearn.load("foucault2024")
    for learner, name in CASES:
        model, fast, slow, gains = BUILT_IN[name], 0, 0, []
        for subject in people.subjects[:2]:
            study = with_response(people, subject, model.response)
            fitter, observer = Fitter({model.response: model}, cross_validate=True), study.models[learner]
            ours = partial(fitter.fit, study, observer, list(study.responses_of(model.response).values()))
            fast += best(ours, repeat=5)[0] / 2
            started = time.perf_counter()
            height = usual(study, observer, model)
            slow += (time.perf_counter() - started) / 2
            gains.append(ours()[0]["log_likelihood"] - height)
        yield (
            f"Fit `{learner}` with `{name}`, and 15 folds",
            f"{1e3 * fast:.1f} ms",
            f"{slow:.1f} s, Python loop and Powell",
            f"{slow / fast:.0f}× faster; log likelihood higher by {min(gains):.2f} to {max(gains):.2f}",
        )
