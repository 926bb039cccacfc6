"""Correlations between the models, in the one-probability task."""

from conflearn.plots.heat_plots import similarity_panel

ROWS = [
    [
        similarity_panel("a", "similarity_frequency", "estimate", "Correlation of estimates", 0.5),
        similarity_panel("b", "similarity_frequency", "confidence", "Correlation of confidence", 0.5),
    ]
]
