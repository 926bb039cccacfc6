"""Make a response model from a function of one subject's responses."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from conflearn.errors import describe_exception
from conflearn.models.learner import Parameter
from conflearn.responses import slider
from conflearn.responses.model import ResponseModel, Values
from conflearn.responses.observations import Belief, Responses
from conflearn.responses.rating import SLIDER_NOISE, RatingModel

GIVEN = ("estimate", "confidence", "previous")  # any other argument is a parameter or an input
FAR_FROM_MIDDLE = 1.0  # of a scale from 0 to 1
LEAST_CHANCE = 1e-12  # so that no choice is impossible


def response_model(
    response: str, /, **parameters: Parameter
) -> Callable[[Callable[..., Any]], ResponseModel]:
    """Turn a function into a response model that `fit`, `simulate` and the workflow accept.

    The function gets arrays with one entry for each of a subject's responses. For a choice it returns the
    probability of A. For a rating it returns the expected rating on 0 to 1, and the library adds `noise`,
    `tails`, `autocorrelation` and `lapse`. It names the arguments that it needs: its parameters; `estimate`
    and `confidence`, which are the learner's; any of the descriptor's `inputs`; and `previous`. That is the
    subject's last rating, or 1 after a choice of A and 0 after B, and it is 0.5 as a block starts. An
    estimate of a mean is a share of its `prior_range` or its `period`, in what is given and what is returned.
    In a bandit of two options, `2 * estimate - 1` is A's lead in expected reward, as a share of the rewards'
    range, and a model of confidence may also name the subject's `choice`.

    Args:
        response: "estimate", "confidence" or "choice".
        parameters: each one's range. In results, its name begins with the response, as `choice_slope` does.

    Example:
        >>> import conflearn, scipy.special
        >>> @conflearn.response_model("choice", slope=conflearn.Parameter(0.1, 30, log=True))
        ... def softmax(estimate, slope):
        ...     return scipy.special.expit(slope * (2 * estimate - 1))
        >>> softmax
        <ResponseModel softmax, of choice: slope from 0.1 to 30 (log)>
    """
    if response not in ("estimate", "confidence", "choice"):
        raise ValueError(f'response must be "estimate", "confidence" or "choice"; got {response!r}')
    for name, parameter in parameters.items():
        if not isinstance(parameter, Parameter):
            raise TypeError(f"{name} must be a conflearn.Parameter(low, high); got {parameter!r}")
        if parameter.whole:
            raise ValueError(f"{name} has whole=True, which is for a learner's parameter")
        if name in GIVEN or (response != "choice" and name in SLIDER_NOISE):
            raise ValueError(f"a parameter cannot be called {name!r}, which conflearn uses itself; rename it")
    kind = ChoiceFunction if response == "choice" else RatingFunction
    return lambda function: kind(function, response, parameters)


class FunctionModel(ResponseModel):
    takes = ("symbols", "real", "rewards")

    def __init__(
        self, function: Callable[..., Any], response: str, declared: Mapping[str, Parameter]
    ) -> None:
        self.function, self.name, self.response = function, function.__name__, response
        self.arguments = list(inspect.signature(getattr(function, "py_func", function)).parameters)
        if lacking := [name for name in declared if name not in self.arguments]:
            raise TypeError(f"{self.name} must take its parameter {lacking[0]!r}")
        self.declared = dict(declared)
        self.parameters = self.declared if response == "choice" else self.declared | SLIDER_NOISE
        self.reads_confidence = self.needs_confidence = "confidence" in self.arguments
        self._broadcasts = True  # until it is seen not to

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """The function that it was made from, so that one response model can build on another."""
        return self.function(*arguments, **named)

    def expected(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        """[response, setting]. The function takes one number for a parameter, and so runs for each cell."""
        outputs = np.empty(belief.estimate.shape)
        for chosen in responses.by_cell:
            row = 0 if responses.cell is None else chosen[0]
            found = self._outputs(responses, belief, {name: values[name][row] for name in self.declared})
            outputs[chosen] = found[chosen]
        return outputs

    def start(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        return {}

    def settled(
        self,
        responses: Responses,
        belief: Belief,
        values: Values,
        respond: Callable[[np.ndarray], np.ndarray],
    ) -> np.ndarray:
        """Simulated responses, each of which has seen the one before it.

        `respond` turns expected responses into given ones, with the same noise each time. The function works
        on all responses at once, so it is run again on its own answers until none changes. Each round
        settles at least one more.
        """
        given = replace(responses, values=np.zeros(len(responses)))
        for _ in range(len(responses)):
            answers = respond(self.expected(given, belief, values).ravel())
            if "previous" not in self.arguments or np.abs(answers - given.values).max() < 1e-12:
                break
            given = replace(given, values=answers)
        return answers

    def _outputs(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        """[response, setting], from [setting] values.

        Most functions are NumPy expressions, which can take all settings in one call. That call is trusted
        only while it agrees with a plain one for the middle setting.
        """
        settings = belief.estimate.shape[1]
        if self._broadcasts and settings > 2:
            together = self._output_of_all(responses, belief, values)
            alone = self._output(responses, belief, values, settings // 2)
            if together is not None and np.abs(together[:, settings // 2] - alone).max() < 1e-12:
                return together
            self._broadcasts = False
        return np.transpose([self._output(responses, belief, values, each) for each in range(settings)])

    def _output_of_all(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray | None:
        """None on any fault, which a plain call then either names or does not have."""
        arguments = {name: self._argument(name, responses, belief).T for name in self._data_arguments}
        columns = {name: column[:, None].copy() for name, column in values.items()}
        try:
            output = np.asarray(self.function(**arguments, **columns), dtype=float).T
        except Exception:
            return None
        return output if output.shape == belief.estimate.shape and self._is_sound(output).all() else None

    def _output(self, responses: Responses, belief: Belief, values: Values, setting: int) -> np.ndarray:
        parameters = {name: column[setting].item() for name, column in values.items()}

        def fault(text: str) -> Exception:
            settings = ", ".join(f"{name}={value:.6g}" for name, value in parameters.items())
            return self.fault(responses.subject, f"({settings}) {text}" if settings else text)

        belief = belief.at_setting(setting)
        arguments = {name: self._argument(name, responses, belief).ravel() for name in self._data_arguments}
        try:
            returned = self.function(**arguments, **parameters)
        except Exception as error:
            raise fault(f"raised {describe_exception(error)}") from error
        try:
            output = np.broadcast_to(np.asarray(returned, dtype=float), len(responses))
        except (TypeError, ValueError):
            raise fault(f"must return one number for each of the {len(responses)} responses") from None
        if not (sound := self._is_sound(output)).all():
            index = int(sound.argmin())
            value = "NaN" if np.isnan(output[index]) else f"{output[index]:g}"
            wanted = "a probability from 0 to 1" if self.response == "choice" else "a finite rating"
            raise fault(f"returned {value} at response {index + 1}, where {wanted} is needed")
        return output

    def _is_sound(self, output: np.ndarray) -> np.ndarray:
        return np.abs(output - 0.5) <= 0.5 + 1e-12 if self.response == "choice" else np.isfinite(output)

    @property
    def _data_arguments(self) -> list[str]:
        return [name for name in self.arguments if name not in self.declared]

    def _argument(self, name: str, responses: Responses, belief: Belief) -> np.ndarray:
        """A copy, since the function may write to it."""
        if responses.symbols > 2:
            raise self.fault(
                responses.subject, "is for two stimuli or options, as is any that is made from a function"
            )
        if name == "confidence" and belief.confidence is None:
            raise self.fault(responses.subject, "needs a learner that has a confidence")
        if name in GIVEN:
            return np.array(responses.previous if name == "previous" else getattr(belief, name))
        if name == "choice" and responses.kind == "confidence" and responses.own_choices is not None:
            return responses.own_choices.copy()
        if name not in responses.inputs:
            raise self.fault(
                responses.subject,
                f"takes {name!r}, which is neither one of its parameters, nor {', '.join(GIVEN)}, nor among "
                f"the descriptor's `inputs` ({', '.join(responses.inputs) or 'none'})",
            )
        if (blank := np.isnan(responses.inputs[name])).any():
            raise self.fault(
                responses.subject,
                f"needs the input {name!r}, which is blank at response {blank.argmax() + 1}",
            )
        return responses.inputs[name].copy()


class ChoiceFunction(FunctionModel):
    def likelihood(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        return np.abs(responses.values[:, None] - self.expected(responses, belief, values)) + LEAST_CHANCE

    def sample(
        self, responses: Responses, belief: Belief, values: Values, rng: np.random.Generator, noise: float = 1
    ) -> np.ndarray:
        thresholds = noise * rng.logistic(size=len(responses))

        def choose(chance_of_a: np.ndarray) -> np.ndarray:
            chance = chance_of_a.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
            return (np.log(chance / (1 - chance)) < thresholds).astype(float)

        return self.settled(responses, belief, values, choose)

    def squared_error(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        return (self.expected(responses, belief, values) - (responses.values[:, None] == 0)) ** 2


class RatingFunction(FunctionModel, RatingModel):
    def mean(self, responses: Responses, belief: Belief, values: Values) -> np.ndarray:
        return self.expected(responses, belief, values)

    def start_of_mean(self, responses: Responses, belief: Belief) -> dict[str, np.ndarray]:
        return {}

    def check_fit(self, responses: Responses, belief: Belief, values: Values) -> None:
        self._check_scale(responses, self.expected(responses, belief, values))

    def sample(
        self, responses: Responses, belief: Belief, values: Values, rng: np.random.Generator, noise: float = 1
    ) -> np.ndarray:
        seed = rng.integers(2**63)

        def rate(mean: np.ndarray) -> np.ndarray:
            self._check_scale(responses, mean)
            return slider.sample(responses, mean, values, np.random.default_rng(seed), noise)

        return self.settled(responses, belief, values, rate)

    def _check_scale(self, responses: Responses, expected: np.ndarray) -> None:
        """A rating may aim beyond an end of the scale, but most cannot aim far beyond one."""
        if np.median(np.abs(expected - 0.5)) > FAR_FROM_MIDDLE:
            raise self.fault(
                responses.subject,
                f"returns ratings from {expected.min():.3g} to {expected.max():.3g}; it must return them "
                "on 0 to 1, whatever scale the file has",
            )
