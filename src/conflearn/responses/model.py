"""The one protocol that every response model meets. Fits, simulations and plans know no other."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

import numpy as np

from conflearn.errors import InputError
from conflearn.models.learner import Parameter
from conflearn.responses.observations import Belief, Responses

# Each parameter's values, with one column a setting, as a belief has. There is one row for each response
# where the values differ by condition, and otherwise one row for all.
Values = Mapping[str, np.ndarray]


class ResponseModel(ABC):
    """How a belief becomes an answer: parameters, a likelihood and a sampler.

    The decorator `conflearn.response_model` makes one from a function.

    Example:
        >>> from conflearn.responses.registry import find_response_model
        >>> scaled = find_response_model("scaled")
        >>> scaled.response, list(scaled.parameters)
        ('estimate', ['gain', 'bias', 'noise', 'tails', 'autocorrelation', 'lapse'])
    """

    name: str
    response: str  # "estimate", "confidence", "choice" or "stimulus_rt"
    parameters: Mapping[str, Parameter]
    weight: str | None = None  # the parameter that multiplies `signal`
    reads_confidence = False  # the learner's, where it has one
    needs_confidence = False  # so that a learner without one is not fitted
    takes: tuple[str, ...] = ("symbols", "real")  # the kinds of outcome
    least_squares = False  # is it one of the papers' own, which `fit` takes as a call for their method?

    def __repr__(self) -> str:
        ranges = [f"{name} {parameter}" for name, parameter in self.parameters.items()]
        return f"<ResponseModel {self.name}, of {self.response}: {', '.join(ranges) or 'no parameters'}>"

    @abstractmethod
    def likelihood(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        """[response, setting]: the probability or the density of each response, given those before it."""

    @abstractmethod
    def sample(
        self, responses: Responses, belief: Belief, values: Values, rng: np.random.Generator, noise: float = 1
    ) -> np.ndarray:
        """New values for these responses, from a belief of one setting. `noise` multiplies their noise."""

    @abstractmethod
    def squared_error(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        """[response, setting]: against the response that the model expects."""

    @abstractmethod
    def start(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        """A quick guess at the best values for each setting. A search draws any that is left out."""

    def other_starts(self, responses: Responses) -> list[dict[str, float]]:
        """Changes to the best guess that may lead to another optimum."""
        return []

    def check_fit(self, responses: Responses, belief: Belief, values: Values) -> None:  # noqa: B027
        """Raise an error if the best values show that the model cannot be meant for these responses."""

    def signal(self, responses: Responses, belief: Belief) -> np.ndarray:
        """What the response takes from the learner."""
        return belief.estimate

    def parameters_for(self, responses: Responses) -> dict[str, Parameter]:
        """They may depend on the scale, or on the number of stimuli."""
        return dict(self.parameters)

    def fitted_parameters(self, responses: Responses, belief: Belief) -> dict[str, Parameter]:
        """Those that the responses can determine, with beliefs like these. Others keep their defaults."""
        parameters = self.parameters_for(responses)
        if self.weight and not varies(self.signal(responses, belief)):
            del parameters[self.weight]
        return parameters

    def column(self, parameter: str) -> str:
        """A parameter's name in results."""
        return f"{self.response}_{parameter}"

    def check_values(self, subject: str, given: Mapping[str, float]) -> None:
        """Of those that are its parameters, by their names in results."""
        for name, parameter in self.parameters.items():
            column = self.column(name)
            if column in given and not parameter.allows(given[column]):
                raise self.fault(
                    subject, f"cannot have {column} = {given[column]}; it must be {parameter.allowed}"
                )

    def fault(self, subject: str, text: str) -> InputError:
        return InputError(f"subject {subject}: the response model {self.name} {text}")


def varies(values: np.ndarray) -> bool:
    return bool(np.nanmax(values) > np.nanmin(values))
