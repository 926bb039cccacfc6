"""What is wrong with a plan: subjects whom its own rules would discard, and tests that would likely fail."""

from collections.abc import Sequence

import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.planning.power import ENOUGH
from conflearn.wording import joined

MOST_NAMED = 2
SOME_LOSS = 0.95  # of subjects kept, below which it is worth a warning


def too_few_questions(design: pd.DataFrame, descriptor: Descriptor, config: Config) -> list[str]:
    plan, least = descriptor.simulate, config.analysis.least_trials
    if not (plan and {"estimate", "confidence"} & set(plan.responses)):
        return []
    for cells, where in ((["subject"], ""), (["subject", *descriptor.conditions], " in some condition")):
        fewest = (
            design.groupby(cells, observed=True)["question"].sum().groupby("subject", observed=True).min()
        )
        if lost := int((fewest < least).sum()):
            return [
                f"{lost} of the {len(fewest)} subjects get fewer than {least} questions{where}, so those "
                "ratings would be set aside. Ask more often, or add stimuli."
            ]
    return []


def low_power(rates: pd.DataFrame, descriptor: Descriptor) -> list[str]:
    """From power.tsv, whose first account is the plan's own."""
    if rates.empty:
        return ["No test's power can be given, since this design allows none."]
    if not descriptor.simulate:  # a study that has been run cannot change its sample
        return []
    subjects = descriptor.simulate.subjects
    own = rates[(rates["subjects"] == subjects) & (rates["account"] == rates["account"].iloc[0])]
    own, warnings = own[own["planted"].astype(bool)], []
    if own["kept"].min() < SOME_LOSS:
        warnings.append(
            f"Up to {1 - own['kept'].min():.0%} of simulated subjects are excluded, or give too little for a "
            "test. Power allows for that loss."
        )
    return warnings + weak_tests(list(zip(own["label"], own["rate"], strict=True)), subjects)


def weak_tests(rates: Sequence[tuple[str, float]], subjects: int) -> list[str]:
    """`rates` has each test's label and power."""
    weak = [f"“{label}” ({rate:.0%})" for label, rate in rates if rate < ENOUGH]
    which = joined(weak) if len(weak) <= MOST_NAMED else f"{len(weak)} of the {len(rates)} tests"
    return [f"With {subjects} subjects, power is under {ENOUGH:.0%} for {which}."] if weak else []
