"""Put each response on the row of the last stimulus before it, with all that belongs to it.

A response's reaction time moves with it. Its conditions and inputs may also hold for the stimulus, or for
another response, and so get a further column where they differ: `load@choice` beside `load`.
"""

from collections.abc import Collection

import pandas as pd

from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.layout import at_response, response_column
from conflearn.datasets.names import FIRST_CHOICE, FIRST_ESTIMATE

ASKED = ("choice", "estimate", "confidence")  # an input's own column goes with the first that a study has


def timing_key(descriptor: Descriptor, response: str, present: Collection[str]) -> str:
    """The descriptor's key that times a response. `present` names the responses that the study has."""
    if response == "confidence" and descriptor.confidence_timing is None:
        follows_choice = "choice" in present and "estimate" not in present
        is_set = descriptor.estimate_timing == "before"
        return "choice_timing" if follows_choice and not is_set else "estimate_timing"
    return f"{response}_timing"


def comes_before(descriptor: Descriptor, response: str, present: Collection[str]) -> bool:
    return getattr(descriptor, timing_key(descriptor, response, present)) == "before"


def first_column(response: str, descriptor: Descriptor) -> str | None:
    """The one that keeps a response from before a block's first stimulus, if anything needs it.

    A learner may see that choice, and the first error in a mean is measured from that estimate.
    """
    if response == "estimate" and not descriptor.task.statistic.outcome.is_probability:
        return FIRST_ESTIMATE
    return FIRST_CHOICE if response == "choice" else None


def aligned(trials: pd.DataFrame, descriptor: Descriptor, placed: Collection[str]) -> pd.DataFrame:
    """`placed` names the responses that had rows of their own, and are already where they belong."""
    present = [name for name in ASKED if _is_given(trials, name, descriptor)]
    moving = [name for name in ASKED if name not in placed and comes_before(descriptor, name, present)]
    if descriptor.is_bandit:  # a row is one whole trial
        moving = []
    blocks, columns = [trials["subject"], trials["block"]], {}

    def moved(values: pd.Series, response: str) -> pd.Series:
        return values.groupby(blocks, sort=False).shift(-1) if response in moving else values

    for response in ASKED:
        for name in (response, f"{response}_rt"):
            if _is_given(trials, name, descriptor):
                columns[name] = moved(trials[name], response)
        if response in moving and response in present and (opening := first_column(response, descriptor)):
            columns[opening] = trials[response].where(trials["trial"] == 1)
    for name in (*descriptor.conditions, *descriptor.inputs):
        by_response = {
            response: moved(trials.get(response_column(name, response), trials[name]), response)
            for response in present
        }
        is_input = name in descriptor.inputs and present
        columns[name] = main = by_response[present[0]] if is_input else trials[name]
        for response, values in by_response.items():
            differs = (values != main) & (values.notna() | main.notna())
            if (differs & columns[response].notna()).any():
                columns[response_column(name, response)] = values
        with_stimulus = at_response(trials, name, "stimulus")
        if is_input and (with_stimulus.notna() & (with_stimulus != main)).any():  # for a learner that sees it
            columns[response_column(name, "stimulus")] = with_stimulus
    return trials.drop(columns=companion_columns(trials, descriptor, alone=True)).assign(**columns)


def _is_given(trials: pd.DataFrame, name: str, descriptor: Descriptor) -> bool:
    return name in trials and name not in descriptor.factors and bool(trials[name].notna().any())


def companion_columns(trials: pd.DataFrame, descriptor: Descriptor, alone: bool = False) -> list[str]:
    """Of the conditions and inputs. With `alone`, just those that hold for one response alone."""
    names = {*descriptor.conditions, *descriptor.inputs}
    return [column for column in trials if column.partition("@")[0] in names and ("@" in column or not alone)]
