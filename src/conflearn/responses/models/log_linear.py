"""Like `surprise`, with Gaussian noise alone, as the papers' least squares takes reaction times to be."""

from conflearn.responses.models.surprise import Surprise


class LogLinear(Surprise):
    name = "log_linear"
    parameters = {name: parameter for name, parameter in Surprise.parameters.items() if name != "tails"}
    least_squares = True


LOG_LINEAR = LogLinear()
