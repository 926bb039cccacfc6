"""Each figure, with its caption. Kept free of matplotlib, since the Snakefile reads it."""

from conflearn.plots.catalogue import STRIPS, Entry

UNSEEN = (
    " The supplement's legend was not available: this shows what the main text says that the figure shows."
)
STREAKS = STRIPS + " p compares the two kinds of streak."
EFFECT = (
    " <published: The streak effect is the change over non-suspicious streaks less that over suspicious ones."
    " Diamonds are the paper's means, with their standard errors (SE).>"
)
WEAK = (
    "Simulated subjects were not tuned to the streak effect, and have much less of it than was published. "
    "One cohort of them seldom shows it, which says nothing of whether people do."
)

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
        "Mean correlation between the tuned hierarchical and flat models, in the one-probability task. [a: "
        "Estimates.] [b: Confidence.]",
    ),
    "heilbron2019_fig3": Entry(
        "conflearn.papers.heilbron2019.figures.fig3",
        "2019 Fig 3: task and accuracy",
        ("example_task",),
        "[a: One block.] [b: Estimates against the observer's; means with their standard errors.] [c: "
        "Confidence against the observer's; means with their standard errors.]",
        any_people=True,
        topic="The task, and slopes on the observer",
    ),
    "heilbron2019_fig4": Entry(
        "conflearn.papers.heilbron2019.figures.fig4",
        "2019 Fig 4: the streak test",
        ("streak_models",),
        "[a: Beliefs about P(B|B) through the median streak of each kind, written as one of A's.] [b: "
        "Confidence after a streak minus before it, in the task-optimal models.] [c: The same in subjects.]"
        + STREAKS
        + EFFECT,
        topic="Confidence over streaks",
        if_simulated=WEAK,
    ),
    "heilbron2019_fig5": Entry(
        "conflearn.papers.heilbron2019.figures.fig5",
        "2019 Fig 5: the control task",
        ("control_subjects",),
        "[a: The models on the control sequences; the hierarchical one assumes coupled changes.] [b: "
        "Subjects of both tasks.] [c: Control subjects against their "
        "task's ideal observer.]" + STREAKS + EFFECT,
        topic="The control task",
        stamp="The control task, beside the main one",
        if_simulated=f"{WEAK} The models have no noise, so even a small effect in them can be significant.",
    ),
    "heilbron2019_figS1": Entry(
        "conflearn.papers.heilbron2019.figures.figS1",
        "2019 S1 Fig: the transition task",
        ("similarity_transitions",),
        "[a: Mean correlation between the tuned hierarchical and flat models' estimates.] [b: The same for "
        "confidence.] [c: Squared error to the generative probability, flat over hierarchical. It can fall "
        "below 1: the hierarchical model assumes probabilities anywhere from 0 to 1, and the task draws "
        "them from 0.1 to 0.9.]" + UNSEEN,
    ),
    "heilbron2019_figS2": Entry(
        "conflearn.papers.heilbron2019.figures.figS2",
        "2019 S2 Fig: task structures",
        ("structure_chain",),
        "Arrows go from cause to effect. [a: One probability.] [b: Two that change together.] [c: Two that "
        "change apart.]" + UNSEEN,
    ),
    "heilbron2019_figS3": Entry(
        "conflearn.papers.heilbron2019.figures.figS3",
        "2019 S3 Fig: other models",
        ("streak_uncoupled",),
        "The streak test in other models. [a: Of transitions, tuned to the task.] [b: Of frequency, tuned "
        "to the task.] [c: Of transitions, fitted to estimates.] [d: Of frequency, fitted to estimates.] "
        "[e: Of transitions, fitted to confidence.] [f: Of frequency, fitted to confidence.]" + STREAKS,
        topic="Streaks in other models",
    ),
    "heilbron2019_figS4": Entry(
        "conflearn.papers.heilbron2019.figures.figS4",
        "2019 S4 Fig: estimates over streaks",
        ("streak_model_estimate",),
        "[a: Change over a streak in the hierarchical model's estimate of P(A), after the stimulus that the"
        " streak lacks.] [b: The same in subjects.] [c: Change in the model's distance to 0.5.] [d: The "
        "same in subjects.]" + STREAKS,
        topic="Estimates over streaks",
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
