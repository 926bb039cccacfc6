"""Simulated subjects: signals become responses, with noise and individual differences."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from conflearn.compiled import kernel
from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor, Task
from conflearn.datasets.names import COLUMNS
from conflearn.models.learner import Learner
from conflearn.seeds import stream
from conflearn.task.accounts import Signals, account_signals, ideal_detections, standardise
from conflearn.task.designs import design_cohort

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
    values, wanted = ({} if account else plan.parameters) | dict(parameters or {}), plan.responses
    signals = account_signals(account or plan.account, design, descriptor, config, values)
    responses = respond(design, signals, config, (descriptor.name,), noise_factor)
    if steps := plan.confidence_steps:
        responses["confidence"] = np.minimum(np.floor(responses["confidence"] * steps), steps - 1) / (
            steps - 1
        )
    columns: dict[str, np.ndarray] = {name: values for name, values in responses.items() if name in wanted}
    if "reaction_times" in wanted:
        rng = stream(config.seed, "reaction times", descriptor.name)
        columns |= {f"{name}_rt": _reaction_times(values, design, rng) for name, values in columns.items()}
    if "change_reports" in wanted:
        position = _report_changes(
            design, descriptor.task, config, stream(config.seed, "reports", descriptor.name)
        )
        columns |= {"reported_change": ~np.isnan(position), "reported_position": position}
    trials = design.assign(**columns)
    return trials[[name for name in COLUMNS if name in trials]]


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
