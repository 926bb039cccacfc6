"""Simulated subjects: signals become responses, with noise and individual differences."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from conflearn.compiled import kernel
from conflearn.config import Config, Responses
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Task
from conflearn.datasets.names import COLUMNS, NAMED
from conflearn.models.learner import Learner
from conflearn.models.registry import find_learner
from conflearn.seeds import stream
from conflearn.task.accounts import ALTERED, Signals, account_signals, ideal_detections, standardise
from conflearn.task.designs import design_cohort

RATINGS = ("estimate", "confidence")
NO_HABITS = {"estimate_gain": 1.0, "confidence_width": 1.0} | dict.fromkeys(
    ("gain_spread", "confidence_weight_spread", "extremity_weight", "extremity_spread", "width_spread"), 0.0
)


def simulate_dataset(
    descriptor: Descriptor,
    config: Config,
    design: pd.DataFrame | None = None,
    account: str | Learner | None = None,
    parameters: Mapping[str, float] | None = None,
    noise_factor: float = 1.0,
) -> pd.DataFrame:
    """The trial table of the descriptor's simulated subjects, but for what the other arguments replace."""
    plan = descriptor.simulate
    assert plan
    design = design_cohort(descriptor, config, range(1, plan.subjects + 1)) if design is None else design
    wanted = plan.responses
    columns = planned_responses(design, descriptor, config, account, parameters, noise_factor)
    if "reaction_times" in wanted:
        rng = stream(config.seed, "reaction times", descriptor.name)
        columns |= {
            f"{name}_rt": _reaction_times(values, design, rng)
            for name, values in columns.items()
            if name in RATINGS
        }
    if "change_reports" in wanted:
        position = _report_changes(
            design, descriptor.task, config, stream(config.seed, "reports", descriptor.name)
        )
        columns |= {"reported_change": ~np.isnan(position), "reported_position": position}
    trials = design.assign(**columns)
    return trials[[name for name in dict.fromkeys((*COLUMNS, *NAMED, *descriptor.factors)) if name in trials]]


def planned_responses(
    design: pd.DataFrame,
    descriptor: Descriptor,
    config: Config,
    account: str | Learner | None = None,
    parameters: Mapping[str, float] | None = None,
    noise_factor: float = 1.0,
) -> dict[str, np.ndarray]:
    """Another `account` than the plan's has none of its parameters, and none of its differences."""
    plan = descriptor.simulate
    assert plan
    if account:
        plan = plan.but(parameters={}, groups=None, conditions=None)
    plan = plan.but(parameters=plan.parameters | dict(parameters or {}))
    columns: dict[str, np.ndarray] = {}
    for level, differences in plan.groups.values.items() if plan.groups else [("", {})]:
        rows = (
            (design[plan.groups.by] == level).to_numpy() if plan.groups else np.ones(len(design), dtype=bool)
        )
        own = design[rows].assign(subject=lambda table: table["subject"].cat.remove_unused_categories())
        assumed = {name: value for name, value in differences.items() if name in Responses.model_fields}
        values = plan.parameters | {name: value for name, value in differences.items() if name not in assumed}
        signals = _planned_signals(
            account or plan.account, own, descriptor.but(simulate=plan), config, values
        )
        settings = config.but(
            responses=Responses.checked(
                dict(config.responses) | assumed, descriptor.path, "config/config.yaml"
            )
        )
        for name, given in respond_all(
            own, signals, settings, plan.responses, (descriptor.name,), noise_factor
        ).items():
            columns.setdefault(name, np.empty(len(design), given.dtype))[rows] = given
    if (steps := plan.confidence_steps) and "confidence" in columns:
        columns["confidence"] = np.minimum(np.floor(columns["confidence"] * steps), steps - 1) / (steps - 1)
    return columns


def _planned_signals(
    account: str | Learner,
    design: pd.DataFrame,
    descriptor: Descriptor,
    config: Config,
    values: Mapping[str, float],
) -> Signals:
    """Block by block, where parameters differ between subjects or conditions."""
    plan, parts = descriptor.simulate, []
    assert plan
    if not (plan.spread or plan.conditions):
        return account_signals(account, design, descriptor, config, values)
    ranges = {} if account in ALTERED else find_learner(account, descriptor.projects).parameters
    for rows in layout.slices(layout.block_starts(design)):
        block = design.iloc[rows]
        own = dict(values) | (
            plan.conditions.values[block[plan.conditions.by].iloc[0]] if plan.conditions else {}
        )
        for name in own.keys() & ranges.keys() if plan.spread else ():
            factor = stream(config.seed, "spread", descriptor.name, block["subject"].iloc[0], name).lognormal(
                0, plan.spread
            )
            value = min(max(own[name] * factor, ranges[name].low), ranges[name].high)
            own[name] = round(value) if ranges[name].whole else value
        parts.append(account_signals(account, block, descriptor, config, own))
    return Signals.joined(parts)


def respond_all(
    design: pd.DataFrame,
    signals: Signals,
    config: Config,
    wanted: Collection[str],
    purpose: Sequence[object],
    noise_factor: float = 1.0,
) -> dict[str, np.ndarray]:
    """Ratings at the questions, and a choice or a reaction time on every row."""
    responses = respond(design, signals, config, purpose, noise_factor) if set(wanted) & set(RATINGS) else {}
    if not {"choice", "stimulus_rt"}.isdisjoint(wanted):
        responses |= _speeded(design, signals, config, purpose, noise_factor)
    return {name: values for name, values in responses.items() if name in wanted}


def _speeded(
    design: pd.DataFrame, signals: Signals, config: Config, purpose: Sequence[object], noise_factor: float
) -> dict[str, np.ndarray]:
    assumed, chosen, log_rt = config.responses, np.empty(len(design)), np.empty(len(design))
    scores = np.log(np.maximum(signals.probabilities, 1e-9))
    for subject, rows in design.groupby("subject", observed=True).indices.items():
        rng = stream(config.seed, "speeded", *purpose, subject)
        slope, weight, pace = rng.lognormal(0, [assumed.choice_spread, assumed.surprise_spread, 0.2])
        biases = rng.normal(0, assumed.choice_spread / np.sqrt(2), scores.shape[1])
        noisy = (
            assumed.choice_slope * slope * scores[rows]
            + biases
            + noise_factor * rng.gumbel(size=scores[rows].shape)
        )
        chosen[rows] = noisy.argmax(axis=1) + 0 * noisy[:, 0]
        log_rt[rows] = np.log(0.45 * pace) + assumed.surprise_slope * weight * np.minimum(
            signals.surprise[rows], 20
        )
        log_rt[rows] += noise_factor * assumed.rt_noise * rng.standard_normal(len(rows))
    return {"choice": layout.lettered(chosen), "stimulus_rt": np.exp(log_rt)}


def respond(
    design: pd.DataFrame,
    signals: Signals,
    config: Config,
    purpose: Sequence[object],
    noise_factor: float = 1.0,
) -> dict[str, np.ndarray]:
    """Estimate and confidence for each row of the design; NaN between questions."""
    assumed, asked = config.responses, layout.is_question(design)
    subject = design["subject"].cat.codes.to_numpy()[asked]
    streams = [stream(config.seed, "responses", *purpose, name) for name in design["subject"].cat.categories]
    noisiness, gain, bias, weight, extremity, width = np.array([rng.standard_normal(6) for rng in streams])[
        subject
    ].T
    white = np.concatenate(
        [rng.standard_normal((n, 2)) for rng, n in zip(streams, np.bincount(subject), strict=True)]
    )
    noise = noise_factor * np.exp(assumed.noise_spread * noisiness)
    estimate_noise, confidence_noise = (
        _autocorrelated(draws, subject, float(getattr(assumed, f"{name}_autocorrelation")))
        for name, draws in zip(("estimate", "confidence"), white.T, strict=True)
    )

    log_odds = assumed.estimate_gain * np.exp(assumed.gain_spread * gain) * logit(signals.estimate)
    estimate = expit(log_odds + assumed.estimate_noise * noise * estimate_noise)
    own = standardise((estimate - 0.5) ** 2, subject)
    signal = own if signals.confidence is None else standardise(signals.confidence, subject)
    felt = (
        (1 + assumed.confidence_weight_spread * weight) * signal
        + (assumed.extremity_weight + assumed.extremity_spread * extremity) * own
        + assumed.confidence_noise * noise * confidence_noise
    )
    width = assumed.confidence_width * np.exp(assumed.width_spread * width)
    confidence = expit(assumed.confidence_bias_spread * bias + width * standardise(felt, subject))

    responses = np.full((2, len(design)), np.nan)
    responses[:, asked] = estimate, confidence
    return {"estimate": responses[0], "confidence": responses[1]}


@kernel()
def _autocorrelated(white: np.ndarray, subject: np.ndarray, memory: float) -> np.ndarray:
    """x[i] = memory x[i - 1] + √(1 - memory²) white[i] within each subject, which keeps the variance at 1."""
    out = white.copy()
    for i in range(1, len(out)):
        if subject[i] == subject[i - 1]:
            out[i] = memory * out[i - 1] + np.sqrt(1 - memory**2) * white[i]
    return out


def _reaction_times(response: np.ndarray, design: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    """Log-normal seconds that grow with the slider's travel from its centre, and with nothing else."""
    subject = design["subject"].cat.codes.to_numpy()
    pace = rng.lognormal(np.log(2), 0.25, subject.max() + 1)[subject]
    return pace * (1 + np.abs(response - 0.5)) * rng.lognormal(0, 0.3, len(response))


def _report_changes(design: pd.DataFrame, task: Task, config: Config, rng: np.random.Generator) -> np.ndarray:
    """On the row of each report, the trial at which it places the change."""
    assumed, stimuli = config.responses, layout.encoded_stimuli(design)
    subject = design["subject"].cat.codes.to_numpy()
    thresholds = expit(rng.normal(logit(assumed.report_threshold), 0.5, subject.max() + 1))
    position = np.full(len(design), np.nan)
    for block in layout.slices(layout.block_starts(design)):
        length = block.stop - block.start
        found = ideal_detections(stimuli[block], task, config.detection, thresholds[subject[block.start]])
        spurious = rng.integers(length, size=rng.poisson(assumed.spurious_reports))
        when, where = np.concatenate(
            [
                found[rng.random(len(found)) >= assumed.report_lapse],
                np.column_stack([spurious, spurious - rng.integers(20, size=len(spurious))]),
            ]
        ).T
        when = when + rng.poisson(assumed.report_delay, len(when))
        where = np.clip(np.round(rng.normal(where, assumed.report_jitter)), 0, when)
        position[block][when[when < length]] = where[when < length] + 1
    return position
