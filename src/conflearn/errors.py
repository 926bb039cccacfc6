"""The errors that users see as a short message, without a traceback."""

import traceback
from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A fault in a data file, a descriptor, the config or a user's own code."""


class LearnerError(InputError):
    """A learner failed on the block that holds the stimulus at `position`."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message)
        self.position = position


class UndefinedError(LearnerError):
    """A learner has no output at these parameters. A fit looks elsewhere."""


class DesignError(InputError):
    """The effects of these factors cannot be estimated from these subjects."""


class SwitchError(InputError):
    """A condition changes inside a block, where this learner cannot change its parameters."""


class TooFewError(InputError):
    """Too few subjects have the responses that a method needs."""


class MiscodingWarning(UserWarning):
    """A sign that a descriptor misreads its data."""


class ConvergenceWarning(UserWarning):
    """A fit has failed one of its checks, so its numbers cannot be relied on."""


class FontWarning(UserWarning):
    """A figure has letters that no installed font can draw."""


class LeftOutWarning(UserWarning):
    """A subject, a factor or a learner has no part in a result."""


def describe_exception(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    place = "".join(f" ({frame.filename}, line {frame.lineno})" for frame in frames[-1:])
    return f"{type(error).__name__}: {error}{place}"


def did_you_mean(word: object, known: Iterable[str]) -> str:
    return "".join(f" (did you mean {match!r}?)" for match in get_close_matches(str(word), list(known), n=1))
