"""Which effects and means a design's data inform, and what a reader must be told of them."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.linalg import null_space

from conflearn.fitting.design import Contrast, Design
from conflearn.wording import joined, number

DECIDING = 0.5  # the share of a covariate's variance, past which one subject decides its effects


class Estimand(NamedTuple):
    """A contrast between subjects, crossed with one within them."""

    between: Contrast
    within: Contrast

    @property
    def labels(self) -> dict[str, str | None]:
        return {
            name: ":".join(filter(None, [getattr(self.between, name), getattr(self.within, name)])) or None
            for name in ("factor", "level", "reference")
        }

    def is_informed(self, design: Design, kinds: Sequence[str]) -> bool:
        """By data of these kinds. Otherwise its posterior is the prior's, or rests on an assumption."""
        weights = np.outer(self.between.weights, self.within.weights)
        is_crossed = bool(self.between.factor and self.within.factor)
        free = np.ones(weights.shape, dtype=bool) if is_crossed else design.is_fitted
        rows = design.rows_met(kinds)[:, free]
        return bool(np.abs(weights[free] @ null_space(rows.T @ rows, 1e-10)).max(initial=0) < 1e-6)


def effects(design: Design) -> list[Estimand]:
    across, inside = list(design.between.differences()), list(design.within.differences())
    pairs = [(effect, design.within.overall) for effect in across]
    pairs += [(design.between.overall, effect) for effect in inside]
    for one, other in product(across, inside):
        if (one.factor, other.factor) not in design.lost_interactions:
            pairs.append((one, other))
    return [Estimand(*pair) for pair in pairs]


def means(design: Design) -> list[Estimand]:
    """The typical subject: overall, and at each level of each factor."""
    across = [design.between.overall, *design.between.levels()]
    inside = [design.within.overall, *design.within.levels()]
    return [Estimand(one, other) for other, one in product(inside, across)]


def deciding_subjects(design: Design) -> dict[str, str]:
    """For each covariate that has one, the subject who holds most of its variance."""
    deciding = {}
    for name in design.between.covariates:
        shares = design.between.columns[name].ravel() ** 2 / len(design.subjects)
        if shares.max() > DECIDING:
            deciding[name] = design.subjects[shares.argmax()]
    return deciding


def design_notes(design: Design) -> Iterator[str]:
    people = design.between.table
    for name, subject in deciding_subjects(design).items():
        others = people[name].drop(subject)
        yield (
            f"Subject {subject} decides every effect of `{name}`: their value is "
            f"{number(people[name][subject])}, and the others' run from {number(others.min())} to "
            f"{number(others.max())}. In a small sample that can happen by chance. If the value is wrong, "
            "mend it, or name them under `exclude_subjects`."
        )
    for factor, condition in design.lost_interactions:
        yield (
            f"The interaction of `{factor}` and `{condition}` is left out, since "
            f"{_unmet(design, factor, condition)}. Their other effects assume that there is none."
        )
    for kind, met in design.met.items():
        for condition in design.conditions if kind != "stimulus" else ():
            cells = design.within.table[condition]
            if unmet := sorted(set(cells) - set(cells[met.any(axis=0)])):
                yield (
                    f"No {kind} was given where `{condition}` is {joined(unmet)}, so the effects that would "
                    "need one are left out."
                )


def _unmet(design: Design, factor: str, condition: str) -> str:
    met = np.any([own for kind, own in design.met.items() if kind != "stimulus"], axis=0)
    levels, cells = design.between.table[factor], design.within.table[condition]
    for level in levels.unique() if factor in design.between.codes else ():
        if unmet := sorted(set(cells[met.any(axis=0)]) - set(cells[met[levels == level].any(axis=0)])):
            return f"no subject whose `{factor}` is {level} responded where `{condition}` is {joined(unmet)}"
    return "too few subjects responded at each level"
