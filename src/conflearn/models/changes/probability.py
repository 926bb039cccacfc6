"""The public map of where changes probably happened."""

from typing import Any

import numpy as np

from conflearn.models import checks
from conflearn.models.changes.chunks import ChunkPosterior
from conflearn.statistic import statistic_named

MAX_STIMULI = 5000


def change_probability(
    stimuli: Any,
    p_change: float = 1 / 75,
    window: int = 5,
    *,
    statistic: str = "transitions",
    prior_range: tuple[float, float] = checks.FULL_RANGE,
) -> np.ndarray:
    """The hierarchical observer's exact posterior probability of a change, for every prefix.

    Returns an (n, n) array: [t, k] is P(at least one change within k ± window | stimuli 0..t), and
    NaN for k > t. A change at k makes stimulus k the first to be drawn from the new probabilities.
    The other arguments are those of `observe`. Blocks of over 5,000 stimuli are refused.

    Example:
        >>> change_probability("ABABABABAB" + "A" * 30, window=2)[-1, [6, 10]].round(2)
        array([0.03, 0.96])
    """
    learned = statistic_named(statistic)
    if not learned.outcome.symbols:
        raise ValueError("this map is for two stimuli; for a mean, see `observe(...).change_probability`")
    encoded = checks.encode(stimuli)
    checks.check_p_change(p_change)
    checks.check_count("window", window, least=0)
    if len(encoded) > MAX_STIMULI:
        raise ValueError(f"the n × n change map is limited to {MAX_STIMULI} stimuli; got {len(encoded)}")
    posterior = ChunkPosterior.infer(encoded, learned, float(p_change), checks.checked_range(prior_range))
    return posterior.change_map(int(window))
