"""The names of models: a learner's, perhaps with the statistic that it learns."""

from collections.abc import Iterable

from conflearn.datasets.descriptor import Descriptor
from conflearn.plugins import COMPARED_FOR, USUAL_FOR
from conflearn.statistic import STATISTICS, Statistic


def qualified(learner: str, statistic: Statistic) -> str:
    return f"{learner}_{statistic}"


def on_each_statistic(learners: Iterable[str], own: Statistic) -> list[str]:
    """Model names. A bare one learns the task's own statistic."""
    if not own.symbols:
        return [name for name in learners if name != "uncoupled"]
    return [
        name if statistic.name == own.name else qualified(name, statistic)
        for statistic in sorted(STATISTICS.values(), key=lambda statistic: statistic.name != own.name)
        for name in learners
        if name != "uncoupled" or (statistic.order and own.symbols == 2)  # elsewhere it has no meaning
    ]


def listed_names(descriptor: Descriptor) -> list[str]:
    statistic = descriptor.task.statistic
    return list(descriptor.models or on_each_statistic(USUAL_FOR[statistic.outcome.kind], statistic))


def every_name(descriptor: Descriptor) -> list[str]:
    """The built-in learners in their published forms, on the task's own statistic."""
    statistic = descriptor.task.statistic
    compared = COMPARED_FOR[statistic.outcome.kind]
    return [name for name in on_each_statistic(compared, statistic) if name in compared]


def candidate_names(descriptor: Descriptor) -> list[str]:
    """The learners that every fit with a response model compares."""
    return list(descriptor.group_fit.models or listed_names(descriptor))


def compared_names(descriptor: Descriptor) -> list[str]:
    """Those, and always `constant`."""
    return list(dict.fromkeys([*candidate_names(descriptor), "constant"]))
