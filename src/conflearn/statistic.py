"""What is learned: one probability of A for each context, a context being the latest few stimuli."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

NO_CONTEXT = -1


@dataclass(frozen=True)
class Statistic:
    name: str
    order: int  # how many stimuli make a context
    generative: tuple[str, ...]  # the trial table's column for each context's true probability of A

    def __str__(self) -> str:
        return self.name

    @property
    def contexts(self) -> range:
        return range(2**self.order)

    def after(self, stimuli: "np.ndarray", first: "np.ndarray") -> "np.ndarray":
        """The context that each stimulus leaves for the next; bit i is the stimulus i steps back."""
        context = stimuli * min(self.order, 1)
        for _ in range(1, self.order):
            earlier = _shifted(context, first)
            context = ((2 * earlier + stimuli) % len(self.contexts)) | (earlier == NO_CONTEXT) * NO_CONTEXT
        return context

    def before(self, stimuli: "np.ndarray", first: "np.ndarray") -> "np.ndarray":
        """The context in which each stimulus came; a block's opening stimuli have none."""
        context = self.after(stimuli, first)
        return _shifted(context, first) if self.order else context


def _shifted(context: "np.ndarray", first: "np.ndarray") -> "np.ndarray":
    earlier = context.copy()
    earlier[1:] = context[:-1]
    earlier[first] = NO_CONTEXT
    return earlier


TRANSITIONS = Statistic("transitions", 1, ("generative_a_after_a", "generative_a_after_b"))
FREQUENCY = Statistic("frequency", 0, ("generative_a",))
STATISTICS = {each.name: each for each in (TRANSITIONS, FREQUENCY)}


def statistic_named(name: object) -> Statistic:
    if isinstance(name, Statistic):
        return name
    if not isinstance(name, str) or name not in STATISTICS:
        raise ValueError(f"statistic must be one of {', '.join(STATISTICS)}; got {name!r}")
    return STATISTICS[name]
