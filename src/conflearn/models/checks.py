"""Checks on the arguments of the public functions."""

from numbers import Integral, Real
from typing import Any

import numpy as np

FULL_RANGE = (0.0, 1.0)


def encode(stimuli: Any) -> np.ndarray:
    """Stimuli as 0 for A and 1 for B."""
    if np.ma.is_masked(stimuli):
        raise ValueError(f"stimuli[{np.argmax(stimuli.mask)}] is masked, but a learner needs every stimulus")
    values = np.asarray(list(stimuli) if isinstance(stimuli, str) else stimuli)
    if values.ndim != 1 or values.size == 0:
        raise ValueError(f"stimuli must be one non-empty sequence; got shape {values.shape}")
    if values.dtype.kind in "OUT" and isinstance(values[0], str):
        values = values.astype(str)
        is_a, is_b = values == "A", values == "B"
    elif values.dtype.kind == "b":
        raise ValueError('True and False could each mean A; pass np.where(stimuli, "A", "B") if True does')
    elif values.dtype.kind in "iufO":
        is_a, is_b = values == 0, values == 1
    else:
        raise ValueError(f'stimuli must be "A" and "B", or the integers 0 and 1; got {values.dtype} values')
    if np.count_nonzero(is_a) + np.count_nonzero(is_b) != values.size:
        index = int(np.argmin(is_a | is_b))
        raise ValueError(f'stimuli[{index}] is {values.tolist()[index]!r}; expected "A" or "B", or 0 or 1')
    return is_b.view(np.int8)


def check_count(name: str, value: Any, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be an integer of at least {least}; got {value!r}")


def is_number(value: object) -> bool:
    return isinstance(value, float | Real) and not isinstance(value, bool)


def check_p_change(p_change: Any) -> None:
    if not (is_number(p_change) and 0 <= p_change < 1):
        raise ValueError(f"p_change must be at least 0 and below 1; got {p_change!r}")


def checked_range(prior_range: Any) -> tuple[float, float]:
    if prior_range is FULL_RANGE:
        return FULL_RANGE
    ends = tuple(prior_range) if np.iterable(prior_range) else ()
    if len(ends) != 2 or not all(map(is_number, ends)) or not 0 <= ends[0] < ends[1] <= 1:
        raise ValueError(f"prior_range must be (low, high) with 0 <= low < high <= 1; got {prior_range!r}")
    return float(ends[0]), float(ends[1])


def checked_number(name: str, value: Any) -> float:
    if not (is_number(value) and np.isfinite(value)):
        raise ValueError(f"{name} must be a finite number; got {value!r}")
    return float(value)


def checked_option(name: str, value: Any) -> Any:
    """Of the built-in observers."""
    if name == "prior_range":
        return checked_range(value)
    if name == "p_change":
        check_p_change(value)
    elif name == "grid" and value is not None:
        check_count("grid", value, least=3)
    elif name == "lookahead" and not isinstance(value, bool | np.bool_):
        raise ValueError(f"lookahead must be True or False; got {value!r}")
    elif name == "leak" and not (is_number(value) and value > 0):
        raise ValueError(f"leak must be above 0; got {value!r}")
    elif name == "prior_count" and not (is_number(value) and 0 <= value < np.inf):
        raise ValueError(f"prior_count must be finite and at least 0; got {value!r}")
    return float(value) if name in ("p_change", "leak", "prior_count") else value
