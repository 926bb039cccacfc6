"""Follow a path such as data[subject].run[block].seq through a MAT file's variables.

MATLAB gives every array at least two axes, so a path need not name those of length 1. It may, though: with
one subject, or one question, a real axis has that length.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from conflearn.datasets.matfile import Unreadable, mapped

_STEP = re.compile(r"\.?([A-Za-z]\w*)|\[(subject|block|:|[1-9]\d*)\]")
LABELS = ("subject", "block")


class Index(NamedTuple):
    at: int  # from 0
    of: int


Position = dict[str, Index]


def steps_of(path: str) -> list[str]:
    if _STEP.sub("", path) or not path:
        raise LookupError(f"{path!r} is not a path; use .field, [subject], [block], [3] and [:]")
    return [f".{field}" if field else index for field, index in _STEP.findall(path)]


def is_struct(node: Any) -> bool:
    return isinstance(node, np.ndarray) and node.size > 0 and isinstance(node.flat[0], dict)


def is_scalar(node: Any) -> bool:
    """A number, a word or nothing."""
    if not isinstance(node, np.ndarray) or node.dtype == object:
        return isinstance(node, np.ndarray) and node.size == 0
    return node.size <= 1 or (node.dtype.kind == "U" and len(axes(node)) == 1)


def is_container(node: Any) -> bool:
    """A struct, or a cell that holds more than a number or a word in each element."""
    return isinstance(node, np.ndarray) and node.dtype == object and not all(map(is_scalar, node.flat))


def axes(node: np.ndarray) -> tuple[int, ...]:
    return tuple(length for length in node.shape if length != 1)


def sample(cell: np.ndarray) -> Any:
    return max(cell.flat, key=np.size)


def walk(
    node: Any, steps: list[str], position: Position, is_sequence: bool
) -> Iterator[tuple[Position, Any]]:
    """What the steps lead to. For the stimuli, which are `is_sequence`, at each subject and block."""
    if isinstance(node, Unreadable):
        raise LookupError(f"this is a {node}, which cannot be read; save it as a struct, a matrix or CSV")
    run = list(takewhile(lambda step: step[0] != ".", steps))
    if isinstance(node, np.ndarray) and not node.size:  # such as a block that was never run
        yield position, node
    elif isinstance(node, np.ndarray) and node.size == 1 and node.dtype == object and not run:
        yield from walk(node.flat[0], steps, position, is_sequence)
    elif not steps:
        yield position, node
    elif not run:
        yield from walk(_field(node, steps[0][1:]), steps[1:], position, is_sequence)
    elif isinstance(node, dict):
        yield from walk(np.full((1, 1), node), steps, position, is_sequence)
    elif _indexes_its_field(node, run, steps[len(run) :]):
        yield from walk(node, [steps[len(run)], *run, *steps[len(run) + 1 :]], position, is_sequence)
    else:
        own = run[: _taken(node, run)]
        yield from _index(
            _shaped(node, own, position, is_sequence), own, steps[len(own) :], position, is_sequence
        )


def _field(node: Any, name: str) -> Any:
    """Of a struct array, it is a cell of each element's field."""
    if is_struct(node):
        return mapped(node, lambda each: _field(each, name))
    if not isinstance(node, dict) or name not in node:
        there = f"there is {', '.join(node)}" if isinstance(node, dict) else "this is not a struct"
        raise LookupError(f"no field {name!r}; {there}")
    return node[name]


def _indexes_its_field(node: np.ndarray, run: list[str], rest: list[str]) -> bool:
    """Of a lone struct whose field is a cell, data[subject].seq means data.seq[subject]."""
    if not (rest and node.size == 1 and is_struct(node)):
        return False
    field, after = node.flat[0].get(rest[0][1:]), list(takewhile(lambda step: step[0] != ".", rest[1:]))
    return (
        is_container(field)
        and not is_struct(field)
        and bool(axes(field))
        and _capacity(field, after) > len(after)
    )


def _capacity(node: Any, run: list[str]) -> int:
    """How many steps, at the end of the run, a value can take."""
    if not isinstance(node, np.ndarray):
        return 0
    if is_struct(node):
        return len(axes(node))
    if is_container(node):
        return max(len(axes(node)), 1) + _capacity(sample(node), run)
    if ":" in run:
        return max(len(axes(node)), 1 + any(step.isdigit() for step in run[-2:]))
    return max(len(axes(node)) - 1, 0)


def _taken(node: np.ndarray, run: list[str]) -> int:
    if not is_container(node) or is_struct(node):
        return len(run)
    return min(len(run), max(len(axes(node)), len(run) - _capacity(sample(node), run)))


def _shaped(node: np.ndarray, own: list[str], position: Position, is_sequence: bool) -> np.ndarray:
    """The array with one axis for each step, followed by any that the steps leave."""
    real, wanted = axes(node), len(own)
    has_trials = not is_container(node) and ":" not in own and bool(real)
    if len(real) >= wanted + has_trials:
        return node.reshape(real)
    last = max((axis for axis, length in enumerate(node.shape) if length != 1), default=0)
    leading = list(node.shape[:last] if has_trials else node.shape)
    while len(leading) > wanted:
        leading.remove(1)
    shape = leading + [1] * (wanted - len(leading))
    fits = all(
        (length == 1) == (position[step].of == 1)
        for step, length in zip(own, shape, strict=True)
        if step in position
    )
    if is_sequence or (
        fits and all(int(step) <= n for step, n in zip(own, shape, strict=True) if step.isdigit())
    ):
        return node.reshape(*shape, *real[-1:] * has_trials)
    # One value for each subject or block, with no axis of trials.
    lengths = iter(real)
    return node.reshape(
        *(1 if step in position and position[step].of == 1 else next(lengths, 1) for step in own), *lengths
    )


def _index(
    node: Any, own: list[str], rest: list[str], position: Position, is_sequence: bool
) -> Iterator[tuple[Position, Any]]:
    if not own:
        yield from walk(node, rest, position, is_sequence)
        return
    step, length = own[0], len(node)

    def within(at: int, position: Position) -> Iterator[tuple[Position, Any]]:
        if at >= length:
            raise LookupError(f"no element {at + 1} in an array of {length}")
        item = node[at] if node.ndim > 1 or node.dtype == object else node[at : at + 1]
        return _index(item, own[1:], rest, position, is_sequence)

    if step == ":":
        gathered: dict[tuple, list] = {}
        for at in range(length):
            for found, value in within(at, position):
                gathered.setdefault(tuple(found.items()), []).append(value)
        yield from (
            (dict(found), np.fromiter(values, object, len(values))) for found, values in gathered.items()
        )
    elif step.isdigit() or step in position:
        yield from within(int(step) - 1 if step.isdigit() else position[step].at, position)
    elif not is_sequence:
        raise LookupError(f"[{step}] must be in `columns.stimulus` too")
    else:
        for at in range(length):
            yield from within(at, position | {step: Index(at, length)})


def vector(value: Any, letters: bool = False) -> np.ndarray | None:
    """A value's numbers or words, or None if it is no vector. With `letters`, 'ABBA' is four values."""
    if not isinstance(value, np.ndarray) or len(axes(value)) > 1 and value.size and value.dtype.kind != "U":
        return None
    if not value.size:
        return np.array([], dtype=object)
    if value.dtype.kind == "U":
        rows = value.reshape(-1, 1) if letters and is_scalar(value) else np.atleast_2d(value.squeeze())
        return np.array(["".join(row) for row in rows], dtype=object) if rows.ndim == 2 else None
    if value.dtype != object:
        return value.ravel().astype(float).astype(object) if value.dtype.kind in "biuf" else None
    if is_container(value):
        return vector(value.flat[0], letters) if value.size == 1 else None
    items = map(vector, value.flat)
    return np.array([item[0] if item is not None and len(item) else np.nan for item in items], dtype=object)
