"""Checks on the arguments of the public functions."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from conflearn.outcomes.real import RealValue

FULL_RANGE = (0.0, 1.0)
SYMBOLS: tuple[str, ...] = ("A", "B")
MOST_SYMBOLS, MOST_RATES = 64, 200


def checked_symbols(symbols: Any) -> tuple[str, ...]:
    names = tuple(symbols) if np.iterable(symbols) and not isinstance(symbols, set | frozenset) else ()
    if not (
        all(isinstance(name, str) for name in names) and 2 <= len(set(names)) == len(names) <= MOST_SYMBOLS
    ):
        raise ValueError(
            f'symbols must name 2 to {MOST_SYMBOLS} different stimuli in order, as "ABC" does; '
            f"got {symbols!r}"
        )
    return names


def encode(stimuli: Any, symbols: tuple[str, ...] = SYMBOLS) -> np.ndarray:
    """Each stimulus as its place among the symbols: 0 for A and 1 for B."""
    if np.ma.is_masked(stimuli):
        raise ValueError(f"stimuli[{np.argmax(stimuli.mask)}] is masked, but a learner needs every stimulus")
    values = np.asarray(list(stimuli) if isinstance(stimuli, str) else stimuli)
    if values.ndim != 1 or values.size == 0:
        raise ValueError(f"stimuli must be one non-empty sequence; got shape {values.shape}")
    known: Sequence[object] = range(len(symbols))
    if values.dtype.kind in "OUT" and isinstance(values[0], str):
        values, known = values.astype(str), symbols
    elif values.dtype.kind == "b":
        raise ValueError('True and False could each mean A; pass np.where(stimuli, "A", "B") if True does')
    elif values.dtype.kind not in "iufO":
        names, numbers = _listed(symbols, "and")
        raise ValueError(f"stimuli must be {names}, or the integers {numbers}; got {values.dtype} values")
    matches = [values == each for each in known]
    if sum(map(np.count_nonzero, matches)) != values.size:
        index, (names, numbers) = int(np.argmin(np.any(matches, axis=0))), _listed(symbols, "or")
        raise ValueError(f"stimuli[{index}] is {values.tolist()[index]!r}; expected {names}, or {numbers}")
    return matches[1].view(np.int8) if len(symbols) == 2 else np.argmax(matches, axis=0).astype(np.int8)


def _listed(symbols: tuple[str, ...], word: str) -> tuple[str, str]:
    names, last = [f'"{name}"' for name in symbols], len(symbols) - 1
    return f"{', '.join(names[:-1])} {word} {names[-1]}", f"0 {word if last == 1 else 'to'} {last}"


def checked_per_stimulus(name: str, values: Any, count: int) -> np.ndarray:
    """NaN stands for none."""
    numbers = np.asarray(values)
    if numbers.shape != (count,) or numbers.dtype.kind not in "biuf":
        raise ValueError(f"{name} must have one number for each of the {count} stimuli")
    return numbers.astype(float)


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


def checked_values(stimuli: Any, outcome: RealValue) -> np.ndarray:
    """The outcomes of a changing mean."""
    values = np.asarray(stimuli)
    if values.ndim != 1 or values.size == 0 or values.dtype.kind not in "iuf":
        raise ValueError(
            f"stimuli must be one non-empty sequence of numbers; got {values.dtype} values of shape "
            f"{values.shape}"
        )
    values = np.ma.filled(np.ma.asarray(stimuli, dtype=float), np.nan)
    if not np.isfinite(values).all():
        index = np.argmin(np.isfinite(values))
        raise ValueError(f"stimuli[{index}] is {values[index]}, but a learner needs every outcome")
    low, high = outcome.limits(values, outcome.noise)
    if len(beyond := np.flatnonzero((values < low) | (values > high))):
        raise ValueError(f"stimuli[{beyond[0]}], {values[beyond[0]]:g}, {outcome.beyond_limits}")
    return values


def checked_outcome(noise: Any, prior_range: Any, period: Any) -> RealValue:
    ends = tuple(prior_range) if np.iterable(prior_range) else ()
    if prior_range is not None and not (
        len(ends) == 2 and all(map(is_number, ends)) and -np.inf < ends[0] < ends[1] < np.inf
    ):
        raise ValueError(f"prior_range must be (low, high) with low < high; got {prior_range!r}")
    return RealValue.of(
        None if noise is None else checked_positive("noise", noise),
        (float(ends[0]), float(ends[1])) if ends else None,
        None if period is None else checked_positive("period", period),
    )


def checked_positive(name: str, value: Any) -> float:
    if not (is_number(value) and 0 < value < np.inf):
        raise ValueError(f"{name} must be a finite number above 0; got {value!r}")
    return float(value)


def checked_number(name: str, value: Any) -> float:
    if not (is_number(value) and np.isfinite(value)):
        raise ValueError(f"{name} must be a finite number; got {value!r}")
    return float(value)


def _checked_rates(rates: Any) -> tuple[float, ...]:
    values = tuple(rates) if np.iterable(rates) else ()
    if not (0 < len(values) <= MOST_RATES and all(is_number(each) and 0 <= each <= 1 for each in values)):
        raise ValueError(
            f"rates must be 1 to {MOST_RATES} probabilities of a change, each 0 to 1; got {rates!r}"
        )
    return tuple(map(float, values))


def checked_option(name: str, value: Any) -> Any:
    """Of the built-in observers."""
    if name == "prior_range":
        return checked_range(value)
    if name == "rates":
        return _checked_rates(value)
    if name == "length":
        if not (is_number(value) and 1 <= value < np.inf and value == int(value)):
            raise ValueError(f"length must be a whole number of at least 1; got {value!r}")
        return int(value)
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
