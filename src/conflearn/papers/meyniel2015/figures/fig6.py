"""Confidence against four factors, and beyond them."""

from conflearn.plots.binned_plots import trend_panel
from conflearn.plots.panels import Panel
from conflearn.plots.style import OBSERVER_CONFIDENCE


def _factor(letter: str, name: str, label: str) -> Panel:
    return trend_panel(letter, f"factor_{name}", f"confidence.{name}", label, "Subjects' confidence", 1 / 3)


ROWS = [
    [
        _factor("a", "revision", "Revision of the observer's estimate"),
        _factor("b", "samples", "ln(1 + samples since a change)"),
        _factor("c", "entropy", "Entropy, relevant transition (bits)"),
    ],
    [
        _factor("d", "irrelevant_entropy", "Entropy, irrelevant transition (bits)"),
        trend_panel(
            "e",
            "factor_residual",
            "confidence.beyond_factors",
            OBSERVER_CONFIDENCE,
            "Residual confidence",
            0.38,
        ),
    ],
]
