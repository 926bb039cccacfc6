"""What is learned: one probability of A for each context, a context being the latest few stimuli."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

NO_CONTEXT = -1
MOST_PROBABILITIES = 4096


@dataclass(frozen=True)
class Statistic:
    name: str
    order: int  # how many stimuli make a context
    generative: tuple[str, ...]  # the trial table's column for each context's true probability of A
    symbols: int = 2  # how many kinds of stimulus there are

    def __str__(self) -> str:
        return self.name

    @property
    def contexts(self) -> range:
        return range(self.symbols**self.order)

    @property
    def is_wide(self) -> bool:
        """Beyond the papers' two statistics?"""
        return self.order > 1 or self.symbols > 2

    def widened(self, order: int | None = None, symbols: int = 2) -> "Statistic":
        """With a context of so many stimuli, and so many kinds of them."""
        order = self.order if order is None else order
        if order and not self.order:
            raise ValueError(f"order={order} needs statistic='transitions', since a frequency has no context")
        if order > 12 or symbols ** (order + 1) > MOST_PROBABILITIES:
            raise ValueError(
                f"order={order} with {symbols} stimuli is past the limit of {MOST_PROBABILITIES:,} "
                "probabilities"
            )
        usual = (FREQUENCY, TRANSITIONS)[min(order, 1)]
        if order < 2 and symbols == 2:
            return usual
        return Statistic(usual.name if order < 2 else f"order{order}", order, (), symbols)

    def after(self, stimuli: "np.ndarray", first: "np.ndarray") -> "np.ndarray":
        """The context that each stimulus leaves for the next; digit i is the stimulus i steps back."""
        context = stimuli.astype(int) if self.order > 1 else stimuli * self.order
        for _ in range(1, self.order):
            earlier = _shifted(context, first)
            context = ((self.symbols * earlier + stimuli) % len(self.contexts)) | (
                earlier == NO_CONTEXT
            ) * NO_CONTEXT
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
HIGHER_ORDERS = tuple(TRANSITIONS.widened(order) for order in (2, 3, 4))  # that a model's name can ask for


def statistic_named(name: object) -> Statistic:
    if isinstance(name, Statistic):
        return name
    if not isinstance(name, str) or name not in STATISTICS:
        raise ValueError(f"statistic must be one of {', '.join(STATISTICS)}; got {name!r}")
    return STATISTICS[name]
