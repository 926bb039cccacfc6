"""The streak test in other models, task-optimal or fitted to each subject."""

from conflearn.plots.subject_plots import streak_panel

CHANGE = "Change in log-precision"
ROWS = [
    [
        streak_panel("a", "streak_uncoupled", CHANGE, 0.55, "Task-optimal"),
        streak_panel("b", "streak_frequency", CHANGE, 0.45, "Task-optimal"),
    ],
    *(
        [
            streak_panel(
                letters[0],
                f"streak_fitted_{response}_transitions",
                CHANGE,
                0.55,
                f"Fitted to each subject's {response}",
            ),
            streak_panel(
                letters[1],
                f"streak_fitted_{response}_frequency",
                CHANGE,
                0.45,
                f"Fitted to each subject's {response}",
            ),
        ]
        for letters, response in (("cd", "estimate"), ("ef", "confidence"))
    ),
]
