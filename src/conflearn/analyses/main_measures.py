"""The few measures that a figure or a report leads with."""

from collections.abc import Sequence

from conflearn.datasets.descriptor import Descriptor

SLOPES = (
    "estimate.slope",
    "confidence.slope",
    "choice.slope",
    "stimulus_rt.slope",
    "bandit.stay",
    "bandit.confidence.lead",
)
MOST_SHOWN = 4


def main_measures(tests: Sequence[str], descriptor: Descriptor) -> list[str]:
    """By a rule that looks at no result: the descriptor's, or the slopes and the first fitted parameter."""
    if descriptor.contrasts:
        return list(tests)[:MOST_SHOWN]
    slopes = [test for test in SLOPES if test in tests]
    fitted = [test for test in tests if test.startswith("fit.")]
    return [*slopes, *fitted[:1]][:MOST_SHOWN]
