"""Read the columns that lie on the scale of a changing mean. They keep the file's own units."""

import numpy as np

from conflearn.datasets.names import POSITIONS
from conflearn.datasets.values import Values
from conflearn.outcomes.real import RealValue


def read_positions(values: Values, outcome: RealValue) -> dict[str, np.ndarray]:
    raw, task = values.raw, values.descriptor.task
    stimuli = values.numbers("stimulus")
    raw.refuse(
        np.isnan(stimuli), "stimulus", "is not an outcome; restore it, since the observer needs them all"
    )
    limits = outcome.limits(stimuli, max(task.noises.values.values()) if task.noises else outcome.noise)
    columns = {"stimulus": stimuli} | {name: values.numbers(name) for name in POSITIONS if name in raw.table}
    for name, column in columns.items():
        (low, high), cause = limits, f"{outcome.beyond_limits}; correct `task`"
        if name.endswith("estimate"):
            if "estimate" in values.descriptor.scales:
                low, high = sorted(values.descriptor.scales["estimate"])
                cause = f"is outside the scale {low:g} to {high:g}; correct `scales.estimate`"
            else:
                cause += ", give the slider's ends in `scales.estimate`"
            cause += " or, only if it stands for no response, list it under `missing.estimate`"
        raw.refuse((column < low) | (column > high), name, cause)
    return columns
