"""Make a learner of a bandit from a kernel that runs many settings of its parameters side by side.

The kernel takes `y` (each reward as a share of its range, or NaN), `choice` (-1 where there is no reward),
`first`, each trial's `cell`, the number of `options`, `noise` and `usual_noise` if it names them, and a
[cell, setting] array for each parameter. It returns [quantity, option, trial, setting], from before each
trial: the expected reward and, if it has them, that belief's variance and a bonus.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from conflearn.compiled import kernel
from conflearn.models.bandits.beliefs import BanditBeliefs
from conflearn.models.learner import CHOICE, Learner, Parameter, Sweep, Wanted
from conflearn.outcomes.rewards import Rewards
from conflearn.statistic import Statistic

BINARY_NOISE = 0.5  # the SD of a win or a loss at even odds


def of_a_bandit(**parameters: Parameter) -> Callable[[Callable[..., np.ndarray]], Learner]:
    def declared(function: Callable[..., np.ndarray]) -> Learner:
        compiled = kernel(fastmath={"contract"}, error_model="numpy")(function)
        takes_noise = "noise" in inspect.signature(function).parameters

        def arguments(
            rewards: np.ndarray, first: np.ndarray, cell: np.ndarray, statistic: Statistic, given: Mapping
        ) -> list[Any]:
            outcome, choice = statistic.outcome, given[CHOICE]
            taught = np.where(np.isnan(rewards + choice), -1, choice).astype(np.int64)
            noise = np.full(len(first), given.get("noise", BINARY_NOISE) / outcome.width)
            noises = [noise, outcome.known.get("noise", BINARY_NOISE) / outcome.width] if takes_noise else []
            return [outcome.to_shares(rewards), taught, first, cell, outcome.options, *noises]

        def infer(rewards: np.ndarray, first: np.ndarray, statistic: Statistic, /, **values: Any) -> Any:
            # Each trial is a cell of its own, since a value may be given for each.
            given = arguments(rewards, first, np.arange(len(first)), statistic, values)
            settings = (np.full(len(first), values[name], dtype=float)[:, None] for name in parameters)
            return BanditBeliefs(statistic.outcome, values[CHOICE], *compiled(*given, *settings)[..., 0])

        def sweep(
            rewards: np.ndarray,
            first: np.ndarray,
            statistic: Statistic,
            wanted: Wanted,
            cell: np.ndarray,
            /,
            **fixed: Any,
        ) -> Sweep:
            given = arguments(rewards, first, cell, statistic, fixed)

            def run(values: Mapping[str, np.ndarray]) -> list[np.ndarray | None]:
                free = {name: np.atleast_2d(settings) for name, settings in values.items()}
                shape = next(iter(free.values())).shape if free else (cell.max() + 1, 1)
                settings = (
                    free[name] if name in free else np.full(shape, fixed[name]) for name in parameters
                )
                beliefs = BanditBeliefs(statistic.outcome, fixed[CHOICE], *compiled(*given, *settings))
                return [beliefs.swept(name, rows) for name, rows in wanted]

            return run

        name, takes = function.__name__, (Rewards.kind,)
        return Learner(name, infer, parameters, sweep=sweep, switches=True, sees=(CHOICE,), takes=takes)

    return declared
