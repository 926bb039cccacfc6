"""The apparent learning rate against the chance of a change, and against uncertainty."""

from conflearn.plots.binned_plots import trend_panel

LABELS = {
    "change": "Probability of a change on this trial",
    "uncertainty": "Observer's prior uncertainty (SD)",
}
ROWS = [
    [
        trend_panel(
            letter, f"learning_rate_{name}", f"learning_rate.{name}", label, "Apparent learning rate", 0.5
        )
        for letter, (name, label) in zip("ab", LABELS.items(), strict=True)
    ]
]
