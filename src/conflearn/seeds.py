"""Random streams derived from the config's seed."""

from zlib import crc32

import numpy as np


def stream(seed: int, *labels: object) -> np.random.Generator:
    """The generator for one named purpose, whatever else is drawn and in whichever job."""
    return np.random.default_rng([seed, *(crc32(str(label).encode()) for label in labels)])
