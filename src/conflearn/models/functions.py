"""Make a learner from a function of one block."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from conflearn.datasets.names import FIT_COLUMNS
from conflearn.errors import LearnerError
from conflearn.models.bandits.functions import infer_options
from conflearn.models.beliefs import Outputs
from conflearn.models.calls import OF_A_MEAN, called, of_the_task, on_trials
from conflearn.models.copies import UNTAUGHT, Copies, copies_for
from conflearn.models.learner import CHOICE, Learner, Parameter
from conflearn.models.means.beliefs import MeanBeliefs
from conflearn.statistic import Statistic

# Arguments of `observe`, and columns of a table of fits.
RESERVED = {"stimuli", "model", "statistic", "grid", "prior_range", "lookahead", "order", "symbols"}
RESERVED |= {*FIT_COLUMNS, "choice_slope", "choice_bias", "surprise_slope"}


def learner(**parameters: Parameter) -> Callable[[Callable[..., Any]], Learner]:
    """Turn a function into a model that `observe`, `fit`, `simulate` and the workflow accept.

    The function, plain or compiled, takes one block's stimuli (an integer array, 0 for A and 1 for B) and
    its parameters by name. It returns P(A) after each stimulus, or that and a confidence. On transitions,
    one copy of it learns from the stimuli that follow A, and another from those that follow B.

    On a changing mean, the stimuli and the estimates are in the task's own units, and the function may also
    name the task's `noise`, `prior_range` and `period`. On a circle, each outcome is given within half a turn
    of the last, so that 350 and 10 arrive as 350 and 370.

    It may also name `choice` (0 for A, 1 for B, and NaN where missed) and any of the descriptor's `inputs`.
    Entry t of each belongs to the trial whose outcome is `stimuli[t]`.

    In a bandit, one copy of it learns each option, and a win is the stimulus A. To see all trials instead, it
    names `choice` and `options`, their number. It then gets the rewards, with 1 for a win and NaN for none,
    and returns a [trial, option] array of the expected rewards after each trial.

    Example:
        >>> import conflearn
        >>> @conflearn.learner(strength=conflearn.Parameter(0, 1))
        ... def echo(stimuli, strength):
        ...     return 0.5 + strength * (0.5 - stimuli)
        >>> conflearn.observe("AAB", echo, "frequency", strength=0.5).estimate
        array([0.75, 0.75, 0.25])
    """
    for name, parameter in parameters.items():
        if not isinstance(parameter, Parameter):
            raise TypeError(f"{name} must be a conflearn.Parameter(low, high); got {parameter!r}")
        if name in RESERVED:
            raise ValueError(f"a parameter cannot be called {name!r}, which conflearn uses itself; rename it")

    def declared(function: Callable[..., Any]) -> Learner:
        signature = inspect.signature(getattr(function, "py_func", function))
        of_task = [name for name in OF_A_MEAN if name in signature.parameters and name not in parameters]
        others = [each for each in list(signature.parameters.values())[1:] if each.name not in parameters]
        sees = tuple(each.name for each in others if _is_of_each_trial(each))
        of_bandit = (
            ["options"]
            if any(each.name == "options" and each.default is each.empty for each in others)
            else []
        )
        try:
            signature.bind(None, **parameters, **dict.fromkeys([*of_task, *sees, *of_bandit]))
        except TypeError as error:
            wanted = ", ".join(["stimuli", *parameters])
            raise TypeError(f"{function.__name__} must take ({wanted}): {error}") from None
        of_symbols = Learner(
            function.__name__, partial(_infer, function), parameters, function=function, sees=sees
        )
        if of_bandit:
            if CHOICE not in sees:
                raise TypeError(f"{function.__name__} names `options`, and so must name `choice` too")
            return replace(of_symbols, infer=partial(infer_options, function, of_task), takes=("rewards",))
        of_a_mean = replace(of_symbols, infer=partial(_infer_mean, function, of_task), takes=("real",))
        needs_a_mean = any(signature.parameters[name].default is signature.empty for name in of_task)
        return of_a_mean if needs_a_mean else of_symbols.also(of_a_mean)

    return declared


def _is_of_each_trial(argument: inspect.Parameter) -> bool:
    """Any other argument that has a default keeps it."""
    is_plain = argument.kind in (argument.POSITIONAL_OR_KEYWORD, argument.KEYWORD_ONLY)
    is_needed = is_plain and argument.default is argument.empty
    return argument.name == CHOICE or (is_needed and argument.name not in (*OF_A_MEAN, "options"))


def _infer(
    function: Callable[..., Any],
    stimuli: np.ndarray,
    first: np.ndarray,
    statistic: Statistic,
    /,
    **values: Any,
) -> Outputs:
    copies = copies_for(stimuli, first, statistic)
    seen = stimuli[copies.positions].astype(np.int64)
    learned = _outputs(
        function, seen, copies, lambda run: on_trials(values, copies.positions[run]), is_probability=True
    )
    untaught = (UNTAUGHT[0], np.log(1 / UNTAUGHT[1]))[: len(learned)]
    estimates, *confidences = np.column_stack([learned, untaught])[:, copies.latest]
    return Outputs(estimates, confidences[0] if confidences else None)


def _infer_mean(
    function: Callable[..., Any],
    of_task: list[str],
    stimuli: np.ndarray,
    first: np.ndarray,
    statistic: Statistic,
    /,
    noise: float | np.ndarray,
    **values: Any,
) -> MeanBeliefs:
    outcome, noises = statistic.outcome, np.full(len(stimuli), noise)

    def arguments(block: slice) -> dict[str, Any]:
        return on_trials(values, block) | of_the_task(of_task, outcome, noises[block])

    seen = stimuli.copy()
    for block in np.split(seen, np.flatnonzero(first)[1:]) if outcome.is_circle else ():
        block[1:] = block[0] + np.cumsum(outcome.difference(block[1:], block[:-1]))
    learned = _outputs(function, seen, copies_for(stimuli, first, statistic), arguments, is_probability=False)
    beliefs = MeanBeliefs.of_shares(outcome.to_shares(learned[:1]), outcome, noise)
    return replace(beliefs, own_confidence=learned[1] if len(learned) > 1 else None)


def _outputs(
    function: Callable[..., Any],
    seen: np.ndarray,
    copies: Copies,
    arguments: Callable[[slice], dict[str, Any]],
    is_probability: bool,
) -> np.ndarray:
    """[quantity, stimulus], from one call for each run of the sorted stimuli."""
    outputs: list[np.ndarray] = []
    for start, end in pairwise([*np.flatnonzero(copies.fresh), len(seen)]):
        position, run = int(copies.positions[start]), slice(start, end)
        outputs.append(_output(function, seen[run], arguments(run), position, is_probability))
        if len(outputs[-1]) != len(outputs[0]):
            raise LearnerError("returned a confidence for some blocks and not for others", position)
    return np.hstack(outputs) if outputs else np.empty((1, 0))


def _output(
    function: Callable[..., Any], block: np.ndarray, values: dict[str, Any], start: int, is_probability: bool
) -> np.ndarray:
    """[quantity, stimulus], checked."""
    returned = called(function, block, values, start)
    parts = returned if isinstance(returned, tuple) else (returned,)
    try:
        output = np.atleast_2d(np.asarray(parts[0] if len(parts) == 1 else parts, dtype=float))
    except (TypeError, ValueError):
        output = np.empty((0, 0))
    if returned is None or output.shape not in ((1, len(block)), (2, len(block))):
        got = " and ".join(
            f"length {len(part)}" if hasattr(part, "__len__") else repr(part) for part in parts
        )
        raise LearnerError(
            f"returned {got} for {len(block)} stimuli; it must give one number for each", start
        )
    is_within = not is_probability or (output[0].min() >= 0 and output[0].max() <= 1)
    if not (is_within and np.isfinite(output.sum())):
        bad = ~np.isfinite(output)
        bad[0] |= is_probability & (np.abs(output[0] - 0.5) > 0.5)
        quantity, index = np.argwhere(bad)[0]
        value = "NaN" if np.isnan(output[quantity, index]) else f"{output[quantity, index]:g}"
        wanted = ("a probability from 0 to 1" if is_probability else "a number", "a finite confidence")[
            quantity
        ]
        raise LearnerError(f"returned {value} at index {index}, where {wanted} is needed", start)
    return output
