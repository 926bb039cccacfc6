"""What is learned: one quantity of the outcomes for each context, a context being the latest few stimuli."""

from dataclasses import dataclass, replace

import numpy as np

from conflearn.outcomes.outcome import Outcome
from conflearn.outcomes.real import RealValue
from conflearn.outcomes.rewards import Rewards
from conflearn.outcomes.symbols import TWO_SYMBOLS, Symbols

NO_CONTEXT = -1
MOST_PROBABILITIES = 4096


@dataclass(frozen=True)
class Statistic:
    name: str
    order: int  # how many stimuli make a context
    generative: tuple[str, ...]  # the trial table's column for each context's true value
    outcome: Outcome = TWO_SYMBOLS

    def __str__(self) -> str:
        return self.name

    @property
    def symbols(self) -> int:
        return self.outcome.symbols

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
        return Statistic(usual.name if order < 2 else f"order{order}", order, (), Symbols(symbols))

    def of_outcome(self, outcome: Outcome) -> "Statistic":
        """The same statistic, of a task's own outcomes."""
        if outcome.kind != self.outcome.kind:
            raise ValueError(f"`{self}` is for {self.outcome.in_words}, and this task has {outcome.in_words}")
        return self.widened(symbols=outcome.symbols) if outcome.symbols else replace(self, outcome=outcome)

    def of_bandit(self, options: int) -> "Statistic":
        """This statistic, of each of so many options."""
        of_option = self.outcome.of_option if isinstance(self.outcome, Rewards) else self.outcome
        return replace(self, generative=(), outcome=Rewards(of_option, options))

    def after(self, stimuli: np.ndarray, first: np.ndarray) -> np.ndarray:
        """The context that each stimulus leaves for the next; digit i is the stimulus i steps back."""
        if not self.order:
            return np.zeros(len(stimuli), dtype=np.int8)
        context = stimuli.astype(int) if self.order > 1 else stimuli
        for _ in range(1, self.order):
            earlier = _shifted(context, first)
            context = ((self.symbols * earlier + stimuli) % len(self.contexts)) | (
                earlier == NO_CONTEXT
            ) * NO_CONTEXT
        return context

    def before(self, stimuli: np.ndarray, first: np.ndarray) -> np.ndarray:
        """The context in which each stimulus came; a block's opening stimuli have none."""
        context = self.after(stimuli, first)
        return _shifted(context, first) if self.order else context


def _shifted(context: np.ndarray, first: np.ndarray) -> np.ndarray:
    earlier = context.copy()
    earlier[1:] = context[:-1]
    earlier[first] = NO_CONTEXT
    return earlier


TRANSITIONS = Statistic("transitions", 1, ("generative_a_after_a", "generative_a_after_b"))
FREQUENCY = Statistic("frequency", 0, ("generative_a",))
MEAN = Statistic("mean", 0, ("generative_mean",), RealValue())  # a task gives it its own scale and noise
STATISTICS = {each.name: each for each in (TRANSITIONS, FREQUENCY)}  # that a model's name can end in
OF_TASKS = STATISTICS | {MEAN.name: MEAN}
HIGHER_ORDERS = tuple(TRANSITIONS.widened(order) for order in (2, 3, 4))  # that a model's name can ask for


def statistic_named(name: object) -> Statistic:
    if isinstance(name, Statistic):
        return name
    if not isinstance(name, str) or name not in OF_TASKS:
        raise ValueError(f"statistic must be one of {', '.join(OF_TASKS)}; got {name!r}")
    return OF_TASKS[name]
