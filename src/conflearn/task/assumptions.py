"""The config's `responses` describe how people answer. This turns them into each subject's parameters."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflearn.config import Assumptions
from conflearn.outcomes.outcome import Outcome
from conflearn.responses.model import ResponseModel
from conflearn.responses.models.bounded import BOUNDED
from conflearn.responses.models.lapsing import LAPSING
from conflearn.responses.models.leading import LEADING
from conflearn.responses.models.log_odds import LOG_ODDS
from conflearn.responses.models.softmax import SOFTMAX
from conflearn.responses.models.sticky import STICKY
from conflearn.responses.models.surprise import SURPRISE
from conflearn.seeds import stream

ASSUMED_MODELS: dict[str, dict[str, ResponseModel]] = {  # by kind of outcome, and by response
    "symbols": {model.response: model for model in (LOG_ODDS, BOUNDED, LAPSING, SURPRISE)},
    "real": {model.response: model for model in (STICKY, BOUNDED, SURPRISE)},
    "rewards": {model.response: model for model in (SOFTMAX, LEADING)},
}
NO_HABITS: dict[str, Any] = {"estimate_gain": 1.0, "confidence_width": 1.0} | dict.fromkeys(
    ("gain_spread", "confidence_weight_spread", "extremity_weight", "extremity_spread", "width_spread"), 0.0
)
NO_HABITS["of_a_mean"] = {"move_floor": 1.0, "move_spread": 0.0, "move_autocorrelation": 0.0}
TRAITS = ["noise", "gain", "level", "weight", "extremity", "width", "slope", "bias", "surprise", "pace"]
TRAITS += ["growth", "floor", "threshold", "autocorrelation"]
USUAL_SECONDS, PACE_SPREAD = 0.45, 0.2  # of the reaction to an expected stimulus, and its logarithm's SD


def assumptions_that_apply(outcome: Outcome) -> set[str]:
    """A changing mean has `of_a_mean` in place of most of those about ratings."""
    if outcome.is_probability or outcome.is_bandit:
        return set(Assumptions.model_fields)
    return {"width_spread", "confidence_bias_spread", "surprise_slope", "surprise_spread", "rt_noise"}


def draw_traits(subjects: Sequence[str], seed: int, *purpose: object) -> pd.DataFrame:
    """Where each subject stands, in SDs, on everything in which subjects differ."""
    draws = [stream(seed, "traits", *purpose, subject).standard_normal(len(TRAITS)) for subject in subjects]
    return pd.DataFrame(draws, pd.Index(subjects, name="subject"), TRAITS)


def assumed_values(
    traits: pd.DataFrame, assumed: Assumptions, has_confidence: bool, outcome: Outcome
) -> pd.DataFrame:
    """The parameters of ASSUMED_MODELS, by their names in results."""
    if outcome.is_probability or outcome.is_bandit:
        ratings = _of_probabilities(traits, assumed, has_confidence)
    else:
        ratings = _of_a_mean(traits, assumed, outcome.known["noise"] / outcome.width)
    others = {
        "confidence_level": assumed.confidence_bias_spread * traits["level"],
        "choice_slope": assumed.choice_slope * np.exp(assumed.choice_spread * traits["slope"]),
        "choice_bias": assumed.choice_spread * traits["bias"],
        "surprise_level": np.log(USUAL_SECONDS) + PACE_SPREAD * traits["pace"],
        "surprise_slope": assumed.surprise_slope * np.exp(assumed.surprise_spread * traits["surprise"]),
        "surprise_noise": assumed.rt_noise,
    }
    if (
        outcome.is_bandit
    ):  # a lead takes the place of the extremity, and of the log odds, which are about 4 leads
        ratings = {name: each for name, each in ratings.items() if name.startswith("confidence_")}
        ratings["confidence_lead"] = ratings.pop("confidence_extremity")
        others["choice_slope"] *= 4
    return pd.DataFrame(ratings | others)


def _of_probabilities(traits: pd.DataFrame, assumed: Assumptions, has_confidence: bool) -> dict[str, Any]:
    noisiness = np.exp(assumed.noise_spread * traits["noise"])
    weight = 1 + assumed.confidence_weight_spread * traits["weight"]
    extremity = assumed.extremity_weight + assumed.extremity_spread * traits["extremity"]
    if not has_confidence:  # such a subject reads it off their own estimate
        weight, extremity = 0 * weight, extremity + weight
    noise = assumed.confidence_noise * noisiness
    # The config gives the three parts of confidence against each other, and the width of their sum.
    width = assumed.confidence_width * np.exp(assumed.width_spread * traits["width"])
    unit = width / np.sqrt(weight**2 + extremity**2 + noise**2).clip(lower=1e-12)
    return {
        "estimate_gain": assumed.estimate_gain * np.exp(assumed.gain_spread * traits["gain"]),
        "estimate_noise": assumed.estimate_noise * noisiness,
        "estimate_autocorrelation": assumed.estimate_autocorrelation,
        "confidence_weight": unit * weight,
        "confidence_extremity": unit * extremity,
        "confidence_noise": unit * noise,
        "confidence_autocorrelation": assumed.confidence_autocorrelation,
    }


def _of_a_mean(traits: pd.DataFrame, everything: Assumptions, noise: float) -> dict[str, Any]:
    """`noise` is the SD of the outcomes, as a share of their scale."""
    assumed = everything.of_a_mean
    factor = np.exp(assumed.move_spread * traits)
    r = np.tanh(np.arctanh(assumed.rating_correlation) + assumed.correlation_spread * traits["weight"])
    width = assumed.rating_width * np.exp(everything.width_spread * traits["width"])
    memory = (
        np.arctanh(assumed.rating_autocorrelation)
        + assumed.autocorrelation_spread * traits["autocorrelation"]
    )
    return {
        "estimate_noise": assumed.move_noise * noise * factor["noise"],
        "estimate_growth": assumed.move_growth * factor["growth"],
        "estimate_floor": (assumed.move_floor * factor["floor"]).clip(upper=1),
        "estimate_threshold": assumed.move_threshold * noise * factor["threshold"],
        "estimate_autocorrelation": assumed.move_autocorrelation,
        "confidence_weight": width * r,
        "confidence_noise": width * np.sqrt(1 - r**2),
        "confidence_autocorrelation": np.tanh(memory),
    }
