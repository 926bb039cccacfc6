"""Choices against the observer's estimate, and reaction times against its surprise."""

from conflearn.plots.binned_plots import trend_panel

ROWS = [
    [
        trend_panel(
            "a", "choice_bins", "choice.slope", "Observer's estimate of P(A)", "Share of choices of A", 0.5
        ),
        trend_panel(
            "b",
            "stimulus_rt_bins",
            "stimulus_rt.slope",
            "Observer's surprise (nats)",
            "ln reaction time (s)",
            0.5,
        ),
    ]
]
