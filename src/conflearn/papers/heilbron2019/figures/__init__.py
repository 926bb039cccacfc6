"""Each figure, with its caption. Kept free of matplotlib, since the Snakefile reads it."""

from conflearn.plots.catalogue import STRIPS, Entry

UNSEEN = (
    " The supplement's legend was not available: this shows what the main text says that the figure shows."
)
STREAKS = STRIPS + " p compares the two kinds of streak."

FIGURES = {
    "heilbron2019_fig1": Entry(
        "conflearn.papers.heilbron2019.figures.fig1",
        "2019 Fig 1: learning rates",
        ("volatility",),
        "Mean apparent learning rate over simulations, with each model's parameter fitted on both "
        "conditions together. The first trials are off the scale.",
    ),
    "heilbron2019_fig2": Entry(
        "conflearn.papers.heilbron2019.figures.fig2",
        "2019 Fig 2: how alike the models are",
        ("similarity_frequency",),
        "Mean correlation between the tuned hierarchical and flat models' (A) estimates and (B) confidence, "
        "in the one-probability task.",
    ),
    "heilbron2019_fig3": Entry(
        "conflearn.papers.heilbron2019.figures.fig3",
        "2019 Fig 3: task and accuracy",
        ("example_task",),
        "(A) One block. (B) Estimates and (C) confidence against the observer's, where given; mean ± s.e.m.",
    ),
    "heilbron2019_fig4": Entry(
        "conflearn.papers.heilbron2019.figures.fig4",
        "2019 Fig 4: the streak test",
        ("streak_models",),
        "(A) Beliefs about P(B|B) through one streak of A of each kind. Confidence after a streak minus "
        "before it, in (B) the task-optimal models and (C) subjects." + STREAKS,
    ),
    "heilbron2019_fig5": Entry(
        "conflearn.papers.heilbron2019.figures.fig5",
        "2019 Fig 5: the control task",
        ("control_subjects",),
        "(A) The models on the control sequences; the hierarchical one assumes coupled changes. (B) "
        "Subjects of both tasks. (C) Control subjects against their task's ideal observer." + STREAKS,
    ),
    "heilbron2019_figS1": Entry(
        "conflearn.papers.heilbron2019.figures.figS1",
        "2019 S1 Fig: the transition task",
        ("similarity_transitions",),
        "(A, B) As Fig 2. (C) Squared error to the generative probability, flat over hierarchical. It can "
        "fall below 1: the hierarchical model assumes probabilities anywhere from 0 to 1, and the task "
        "draws them from 0.1 to 0.9." + UNSEEN,
    ),
    "heilbron2019_figS2": Entry(
        "conflearn.papers.heilbron2019.figures.figS2",
        "2019 S2 Fig: task structures",
        ("structure_chain",),
        "Arrows go from cause to effect." + UNSEEN,
    ),
    "heilbron2019_figS3": Entry(
        "conflearn.papers.heilbron2019.figures.figS3",
        "2019 S3 Fig: other models",
        ("streak_uncoupled",),
        "The streak test in models of (left) transitions and (right) frequency: (A, B) task-optimal, or "
        "fitted to each subject's (C, D) estimates or (E, F) confidence." + STREAKS + UNSEEN,
    ),
    "heilbron2019_figS4": Entry(
        "conflearn.papers.heilbron2019.figures.figS4",
        "2019 S4 Fig: estimates over streaks",
        ("streak_model_estimate",),
        "Change in (A, B) the estimate of P(A) after the stimulus that the streak lacks, and (C, D) its "
        "distance to 0.5, in the "
        "hierarchical model and in subjects." + STREAKS + UNSEEN,
    ),
    "resemblance": Entry(
        "conflearn.papers.heilbron2019.figures.resemblance",
        "Simulated subjects beside people",
        ("resemblance",),
        "Slopes and correlations are with the observer, and a residual is what that line leaves. The "
        "simulation was set from the published slopes and correlations, and from the residuals of "
        "mulders2023. Only the spread of the ratings' SD was a target, and the streak effect was not.",
    ),
}
