"""Each figure, with its caption. Kept free of matplotlib, since the Snakefile reads it."""

from conflearn.plots.catalogue import STRIPS, Entry

FIGURES = {
    "meyniel2015_fig1": Entry(
        "conflearn.papers.meyniel2015.figures.fig1",
        "2015 Fig 1: the task",
        ("example_task",),
        "(A) One block's hidden probabilities, stimuli and questions. (B) The stimuli before one question, "
        "and a sketch of what is asked, with that subject's answers.",
    ),
    "meyniel2015_fig2": Entry(
        "conflearn.papers.meyniel2015.figures.fig2",
        "2015 Fig 2: one block",
        ("example_block",),
        "(A) Stimuli at the true probability that A comes next, with the subject's estimates. (B) The joint "
        "posterior after so many stimuli. (C) Estimates. (D) Confidence. (E) The probability of a change "
        "near each position, revised after each stimulus.",
    ),
    "meyniel2015_fig3": Entry(
        "conflearn.papers.meyniel2015.figures.fig3",
        "2015 Fig 3: reported changes",
        ("report_evidence",),
        "The observer's probability of a change at and before each sorted position, as known when the "
        "subject reported or would have; mean ± s.e.m. over subjects.",
    ),
    "meyniel2015_fig4": Entry(
        "conflearn.papers.meyniel2015.figures.fig4",
        "2015 Fig 4: accuracy",
        ("estimate_bins", "confidence_bins"),
        "(A) Estimates and, where rated, (B) confidence against the observer's. Bins are equally filled, "
        "and for display alone.",
        any_people=True,
    ),
    "meyniel2015_fig5": Entry(
        "conflearn.papers.meyniel2015.figures.fig5",
        "2015 Fig 5: one inference",
        ("u_shape",),
        "(A) Confidence against the subject's own estimate, split at the median of the observer's "
        "confidence, with quadratic fits. (B) The two accuracies across subjects. (C) Their correlation "
        "across trials, beside its mean under two shuffles." + STRIPS,
        any_people=True,
    ),
    "meyniel2015_fig6": Entry(
        "conflearn.papers.meyniel2015.figures.fig6",
        "2015 Fig 6: what moves confidence",
        ("factor_revision",),
        "(A-D) Confidence against each factor. (E) What they leave, against the observer's confidence. Mean "
        "± s.e.m., with the mean of the subjects' fits.",
        any_people=True,
    ),
    "meyniel2015_algorithms": Entry(
        "conflearn.papers.meyniel2015.figures.algorithms",
        "2015 Methods: the two algorithms",
        ("algorithms_estimate",),
        "The Gibbs sampler and the grid against exact inference, at the questions. r uses every value; at "
        "most 4,000 are drawn.",
    ),
    "meyniel2015_threshold": Entry(
        "conflearn.papers.meyniel2015.figures.threshold",
        "2015 Methods: the detection threshold",
        ("threshold_search",),
        "How well the observer's thresholded change map finds the true changes, under three readings of the "
        "Methods. Responses play no part.",
    ),
}
