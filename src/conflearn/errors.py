"""The error that users see as a short message, without a traceback."""


class InputError(ValueError):
    """A fault in a data file, a descriptor or the config."""
