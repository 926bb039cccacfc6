"""Apparent learning rates around changes, under low and high volatility. (2019 Fig 1)"""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.tracking.learning_rate import frequency_learning_rate
from conflearn.config import Config, Simulations
from conflearn.datasets.design import Task
from conflearn.papers.heilbron2019.simulations.tuning import parameters, tuned_models
from conflearn.seeds import stream
from conflearn.statistic import FREQUENCY
from conflearn.stats.group import Measurement, t_test
from conflearn.stats.subjects import PerSubject
from conflearn.task.sequences import Blocks, blocks_with_changes

AROUND = 10  # trials compared on either side of a change


@analysis(
    "volatility",
    tests={
        "volatility.fit.{model}": "The {model} model's parameter, tuned to both volatilities.",
        "volatility.after_change.{model}": (
            "The {model} model's apparent learning rate differs after a change."
        ),
        "volatility.high_minus_low.{model}": (
            "The {model} model's apparent learning rate differs with volatility."
        ),
        "volatility.after_change.hierarchical_minus_flat": (
            "The rise after a change differs between the two models."
        ),
    },
    tables={"volatility": "Each model's mean apparent learning rate on each trial."},
    model={"hierarchical": "hierarchical", "flat": "flat"},
)
def simulate(config: Config) -> Result:
    runs, changes = config.simulations.learning_rate_runs, _schedules(config.simulations)
    design = config.design.but(odds_ratio=1)
    blocks = {
        level: blocks_with_changes(
            Task(statistic=FREQUENCY, p_change=change.mean()),
            np.tile(change, (runs, 1)),
            design,
            stream(config.seed, "volatility", level),
        )
        for level, change in changes.items()
    }
    statistics, curves, rises = [], [], {}
    for model, observer in tuned_models(Blocks.joined(list(blocks.values())), FREQUENCY, config).items():
        rates = {}
        for level, own in blocks.items():
            stimuli, first = own.end_to_end()
            rates[level] = frequency_learning_rate(
                observer.run(stimuli, first).estimate, stimuli, first
            ).reshape(runs, -1)
            curve = {
                "trial": np.arange(len(changes[level])) + 1,
                "rate": rates[level].mean(axis=0),
                "change": changes[level],
            }
            curves.append(pd.DataFrame({"model": model, "volatility": level, **curve}))
        rises[model] = np.mean([_rise(rates[level], changes[level]) for level in rates], axis=0)
        ((name, value),) = parameters(observer).items()
        statistics += [
            Measurement(
                f"volatility.fit.{model}",
                value,
                n=2 * runs,
                note=name,
            ),
            _across_runs(f"volatility.after_change.{model}", rises[model]),
            _across_runs(f"volatility.high_minus_low.{model}", (rates["high"] - rates["low"]).mean(axis=1)),
        ]
    statistics.append(
        _across_runs("volatility.after_change.hierarchical_minus_flat", rises["hierarchical"] - rises["flat"])
    )
    return Result(statistics, {"volatility": pd.concat(curves, ignore_index=True)})


def _schedules(settings: Simulations) -> dict[str, np.ndarray]:
    """Evenly spaced changes; high volatility keeps those of low volatility and adds others between."""
    low = settings.low_volatility_changes
    high = settings.high_volatility_changes
    stable = settings.stable_stimuli
    parts = np.array([len(share) for share in np.array_split(np.arange(high + 1), low + 1)])
    positions = {
        "low": [stable * change for change in range(1, low + 1)],
        "high": [chunk * stable + stable * i // n for chunk, n in enumerate(parts) for i in range(n)][1:],
    }
    return {level: np.isin(np.arange((low + 1) * stable), at) for level, at in positions.items()}


def _rise(rates: np.ndarray, change: np.ndarray) -> np.ndarray:
    positions = AROUND + np.flatnonzero(change[AROUND:-AROUND])
    return np.mean([rates[:, k : k + AROUND] - rates[:, k - AROUND : k] for k in positions], axis=(0, 2))


def _across_runs(name: str, values: np.ndarray) -> Measurement:
    return t_test(name, PerSubject.of(np.arange(len(values)).astype(str), values, "undefined learning rate"))
