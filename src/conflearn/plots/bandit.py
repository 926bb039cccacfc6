"""In a bandit, repeats against the last reward, and confidence against the chosen option's lead."""

from conflearn.plots.binned_plots import trend_panel

ROWS = [
    [
        trend_panel("a", "bandit_stay_bins", "bandit.stay", "Reward", "Share of choices repeated", 0.5),
        trend_panel(
            "b",
            "bandit_confidence_bins",
            "bandit.confidence.lead",
            "Chosen option's lead in expected reward",
            "Subjects' confidence",
            0.5,
        ),
    ]
]
