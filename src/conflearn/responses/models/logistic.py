"""Choices are logistic in the learner's log odds, with a slope and a bias, and nothing else."""

from conflearn.models.learner import Parameter
from conflearn.outcomes.symbols import LEAST_PROBABILITY
from conflearn.responses.models.lapsing import Lapsing


class Logistic(Lapsing):
    name = "logistic"
    parameters = {
        "slope": Parameter(-20, 20, default=2, meaning="how strictly choices follow the belief"),
        "bias": Parameter(-10, 10, default=0, meaning="the preference for A, in log odds"),
    }
    least_squares = True
    least_probability = LEAST_PROBABILITY


LOGISTIC = Logistic()
