"""How alike are the tuned hierarchical and flat models? (2019 Fig 2 and S1 Fig)"""

from itertools import product

import numpy as np
import pandas as pd

from conflearn.analyses.study import Result
from conflearn.datasets.descriptor import Task
from conflearn.observers.checks import STATISTICS
from conflearn.seeds import stream
from conflearn.settings import Config
from conflearn.simulations.tuning import tuned_models
from conflearn.stats.group import Statistic
from conflearn.task.sequences import draw_blocks

HIGH_CORRELATION = 0.9


def simulate(config: Config) -> Result:
    result, settings = Result(), config["simulations"]
    for statistic in STATISTICS:
        cells = pd.DataFrame(
            [
                _cell(statistic, *cell, config)
                for cell in product(settings["volatilities"], settings["step_sizes"])
            ]
        )
        gap = cells["estimate"] - cells["confidence"]
        values = {
            "estimate.share_above_0.9": (cells["estimate"] > HIGH_CORRELATION).mean(),
            "estimate.least": cells["estimate"].min(),
            "gap.least": gap.min(),
            "gap.mean": gap.mean(),
            "error_ratio.mean": cells["error_ratio"].mean(),
            "error_ratio.greatest": cells["error_ratio"].max(),
        }
        result.statistics += [
            Statistic(f"similarity.{statistic}.{name}", value, n=len(cells), note="over cells")
            for name, value in values.items()
        ]
        result.tables[f"similarity_{statistic}"] = cells
    return result


def _cell(statistic: str, volatility: float, step: float, config: Config) -> dict[str, float]:
    """Tune on one set of sequences, and measure on a new one."""
    count, design = config["simulations"]["sequences"], config["design"] | {"odds_ratio": step}
    rng = stream(config["seed"], "similarity", statistic, volatility, step)
    training, test = (draw_blocks(Task(statistic, volatility), count, design, rng) for _ in range(2))
    models = tuned_models(training, statistic, config)
    hierarchical, flat = (observer.run(*test.end_to_end()) for observer in models.values())
    errors = [np.nanmean((trace.estimate - test.next_probability()) ** 2) for trace in (hierarchical, flat)]
    return {
        "volatility": volatility,
        "step_size": step,
        "estimate": _mean_correlation(hierarchical.estimate, flat.estimate, count),
        "confidence": _mean_correlation(hierarchical.confidence, flat.confidence, count),
        "error_ratio": float(errors[1] / errors[0]),
    } | {observer.parameter: observer.options[observer.parameter] for observer in models.values()}


def _mean_correlation(x: np.ndarray, y: np.ndarray, count: int) -> float:
    return float(
        np.mean(
            [np.corrcoef(pair)[0, 1] for pair in zip(np.split(x, count), np.split(y, count), strict=True)]
        )
    )
