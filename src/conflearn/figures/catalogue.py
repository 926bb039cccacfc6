"""Every figure, with its caption. Kept free of matplotlib, since the Snakefile reads it."""

from typing import NamedTuple


class Entry(NamedTuple):
    title: str
    tables: str  # the figure is drawn where any of these exists
    caption: str


UNSEEN = (
    " The supplement's legend was not available: this shows what the main text says that the figure shows."
)
STRIPS = " Dots are subjects; bars give the median and quartiles."
STREAKS = STRIPS + " p compares the two kinds of streak."

FIGURES = {
    "meyniel2015_fig1": Entry(
        "2015 Fig 1: the task",
        "example_task",
        "(A) One block's hidden probabilities, stimuli and questions. (B) The stimuli before one question, "
        "and a sketch of what is asked, with that subject's answers.",
    ),
    "meyniel2015_fig2": Entry(
        "2015 Fig 2: one block",
        "example_block",
        "(A) Stimuli at the true probability that A comes next, with the subject's estimates. (B) The joint "
        "posterior after so many stimuli. (C) Estimates. (D) Confidence. (E) The probability of a change "
        "near each position, revised after each stimulus.",
    ),
    "meyniel2015_fig3": Entry(
        "2015 Fig 3: reported changes",
        "report_evidence",
        "The observer's probability of a change at and before each sorted position, as known when the "
        "subject reported or would have; mean ± s.e.m. over subjects.",
    ),
    "meyniel2015_fig4": Entry(
        "2015 Fig 4: accuracy",
        "estimate_bins confidence_bins",
        "(A) Estimates and, where rated, (B) confidence against the observer's. Bins are equally filled, "
        "and for display alone.",
    ),
    "meyniel2015_fig5": Entry(
        "2015 Fig 5: one inference",
        "u_shape",
        "(A) Confidence against the subject's own estimate, split at the median of the observer's "
        "confidence, with quadratic fits. (B) The two accuracies across subjects. (C) Their correlation "
        "across trials, beside its mean under two shuffles." + STRIPS,
    ),
    "meyniel2015_fig6": Entry(
        "2015 Fig 6: what moves confidence",
        "factor_revision",
        "(A-D) Confidence against each factor. (E) What they leave, against the observer's confidence. Mean "
        "± s.e.m., with the mean of the subjects' fits.",
    ),
    "meyniel2015_algorithms": Entry(
        "2015 Methods: the two algorithms",
        "algorithms_estimate",
        "The Gibbs sampler and the grid against exact inference, at the questions. r uses every value; at "
        "most 4,000 are drawn.",
    ),
    "meyniel2015_threshold": Entry(
        "2015 Methods: the detection threshold",
        "threshold_search",
        "How well the observer's thresholded change map finds the true changes, under three readings of the "
        "Methods. Responses play no part.",
    ),
    "heilbron2019_fig1": Entry(
        "2019 Fig 1: learning rates",
        "volatility",
        "Mean apparent learning rate over simulations, with each model's parameter fitted on both "
        "conditions together. The first trials are off the scale.",
    ),
    "heilbron2019_fig2": Entry(
        "2019 Fig 2: how alike the models are",
        "similarity_frequency",
        "Mean correlation between the tuned hierarchical and flat models' (A) estimates and (B) confidence, "
        "in the one-probability task.",
    ),
    "heilbron2019_fig3": Entry(
        "2019 Fig 3: task and accuracy",
        "example_task",
        "(A) One block. (B) Estimates and (C) confidence against the observer's, where given; mean ± s.e.m.",
    ),
    "heilbron2019_fig4": Entry(
        "2019 Fig 4: the streak test",
        "streak_models",
        "(A) Beliefs about P(B|B) through one streak of A of each kind. Confidence after a streak minus "
        "before it, in (B) the task-optimal models and (C) subjects." + STREAKS,
    ),
    "heilbron2019_fig5": Entry(
        "2019 Fig 5: the control task",
        "control_subjects",
        "(A) The models on the control sequences; the hierarchical one assumes coupled changes. (B) "
        "Subjects of both tasks. (C) Control subjects against their task's ideal observer." + STREAKS,
    ),
    "heilbron2019_figS1": Entry(
        "2019 S1 Fig: the transition task",
        "similarity_transitions",
        "(A, B) As Fig 2. (C) Squared error to the generative probability, flat over hierarchical. It can "
        "fall below 1: the hierarchical model assumes probabilities anywhere from 0 to 1, and the task "
        "draws them from 0.1 to 0.9." + UNSEEN,
    ),
    "heilbron2019_figS2": Entry(
        "2019 S2 Fig: task structures", "structure_chain", "Arrows go from cause to effect." + UNSEEN
    ),
    "heilbron2019_figS3": Entry(
        "2019 S3 Fig: other models",
        "streak_uncoupled",
        "The streak test in models of (left) transitions and (right) frequency: (A, B) task-optimal, or "
        "fitted to each subject's (C, D) estimates or (E, F) confidence." + STREAKS + UNSEEN,
    ),
    "heilbron2019_figS4": Entry(
        "2019 S4 Fig: estimates over streaks",
        "streak_model_estimate",
        "Change in (A, B) the estimate of P(A) after the stimulus that the streak lacks, and (C, D) its "
        "distance to 0.5, in the "
        "hierarchical model and in subjects." + STREAKS + UNSEEN,
    ),
    "model_comparison": Entry(
        "Model comparison",
        "parameters_estimate parameters_confidence",
        "Left: leave-one-block-out error of each model, less that of the hierarchical model of the task's "
        "own statistic. Right: fitted parameters." + STRIPS,
    ),
    "learning_rate": Entry(
        "Apparent learning rate",
        "learning_rate_change",
        "Mean ± s.e.m. in bins of each factor, with the mean of the subjects' fits on that factor alone. "
        "The tests are from one regression on both.",
    ),
    "quality": Entry(
        "Data quality",
        "example_block",
        "(A) One block. (B) How estimates follow the stimuli at each lag; a sharp peak away from 0 means "
        "misaligned rows, and a slow rise means sluggish responding.",
    ),
    "effect_sizes": Entry(
        "Published effects, and the same tests in other people",
        "effect_sizes",
        "Effect sizes with their 95% intervals. Cohen's d is the subjects' mean effect over its standard "
        "deviation. Claims printed with only a bound on p have no effect size, and are in the tables.",
    ),
    "resemblance": Entry(
        "Simulated subjects beside people",
        "resemblance",
        "Slopes and correlations are with the observer, and a residual is what that line leaves. The "
        "simulation was set from the published slopes and correlations, and from the residuals of "
        "mulders2023. Only the spread of the ratings' SD was a target, and the streak effect was not.",
    ),
    "model_claims": Entry(
        "Published against obtained: model claims",
        "model_claims",
        "Each published number against the median and central 99% of the simulated cohorts. Claims printed "
        "without a number are in the tables.",
    ),
    "human_claims": Entry(
        "Published against obtained: human claims",
        "human_claims",
        "Each published number against the one obtained from that study's own data.",
    ),
    "power_curves": Entry(
        "Power and specificity",
        "power",
        "How often each headline test is significant in the published direction, by the number of subjects "
        "simulated under each account. The dotted line marks the paper's sample size. The black line is "
        "the power that the published t implies. Accounts that share their estimates overlap on tests of "
        "estimates.",
    ),
    "power_noise": Entry(
        "Power at other levels of noise",
        "power",
        "The same rates at the paper's sample size, with the assumed noise scaled.",
    ),
    "recovery": Entry(
        "Parameter and model recovery",
        "recovery_parameters",
        "(A) Fitted against generating parameters; r is between their logarithms. (B) Share of each "
        "generating model's subjects for whom each model has the least held-out error.",
    ),
    "robustness": Entry(
        "Robustness",
        "robustness",
        "The specification curve: each headline test's t under every combination of the analysis choices "
        "that bear on it, with the default's t as a line. Streak labels that come with a dataset are kept, "
        "so its streak test cannot move.",
    ),
}


def drawable(tables: set[str]) -> list[str]:
    return [name for name, entry in FIGURES.items() if tables & set(entry.tables.split())]
