"""Correlations between the models, and their errors, in the transition task."""

from conflearn.plots.heat_plots import similarity_panel

ROWS = [
    [
        similarity_panel("a", "similarity_transitions", "estimate", "Correlation of estimates", 1 / 3),
        similarity_panel("b", "similarity_transitions", "confidence", "Correlation of confidence", 1 / 3),
        similarity_panel(
            "c",
            "similarity_transitions",
            "error_ratio",
            "Squared error, flat / hierarchical",
            1 / 3,
            (0.9, 1.25),
        ),
    ]
]
