"""Call a user's learner on one block."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from conflearn.errors import LearnerError, UndefinedError, describe_exception
from conflearn.outcomes.outcome import Outcome

OF_A_MEAN = ("noise", "prior_range", "period")


def on_trials(values: Mapping[str, Any], trials: np.ndarray | slice) -> dict[str, Any]:
    """Its choices and inputs are copies, since the function may write to them."""
    return {
        name: each[trials].copy() if isinstance(each, np.ndarray) else each for name, each in values.items()
    }


def of_the_task(names: Sequence[str], outcome: Outcome, noise: np.ndarray) -> dict[str, Any]:
    """Those of OF_A_MEAN that the function names."""
    task = {
        "noise": noise.copy() if np.ptp(noise) else float(noise[0]),
        "prior_range": (outcome.low, outcome.low + outcome.width),
        "period": outcome.period or None,
    }
    return {name: task[name] for name in names}


def called(function: Callable[..., Any], block: np.ndarray, values: Mapping[str, Any], start: int) -> Any:
    """An error says where the block starts, so that its subject can be named."""
    try:
        return function(block, **values)
    except UndefinedError as error:
        raise UndefinedError(str(error), start) from None
    except Exception as error:
        raise LearnerError(f"raised {describe_exception(error)}", start) from error
