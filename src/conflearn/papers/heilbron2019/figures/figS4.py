"""The streak test on estimates."""

from conflearn.plots.subject_plots import streak_panel

ESTIMATE, DISTANCE = "Change in P(A)", "Change in its distance to 0.5"
ROWS = [
    [
        streak_panel("a", "streak_model_estimate_of_a", ESTIMATE),
        streak_panel("b", "streak_subjects_estimate_of_a", ESTIMATE),
    ],
    [
        streak_panel("c", "streak_model_distance", DISTANCE),
        streak_panel("d", "streak_subjects_distance", DISTANCE),
    ],
]
