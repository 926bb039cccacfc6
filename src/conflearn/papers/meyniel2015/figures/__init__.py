"""Each figure, with its caption. Kept free of matplotlib, since the Snakefile reads it."""

from conflearn.plots.catalogue import Entry

FIGURES = {
    "meyniel2015_fig1": Entry(
        "conflearn.papers.meyniel2015.figures.fig1",
        "2015 Fig 1: the task",
        ("example_task",),
        "[a: One block's hidden probabilities, stimuli and questions.] [b: The stimuli before one question,"
        " and a sketch of what is asked, with that subject's answers.]",
        topic="The task",
    ),
    "meyniel2015_fig2": Entry(
        "conflearn.papers.meyniel2015.figures.fig2",
        "2015 Fig 2: one block",
        ("example_block",),
        "[a: Stimuli, with the true probability that A comes next, or the true mean, where that is known.] "
        "[b: The observer's joint posterior after so many stimuli.] [c: Estimates.] [d: Confidence.] [e: "
        "The probability of a change near each position, revised after each stimulus.]",
        topic="One block in full",
    ),
    "meyniel2015_fig3": Entry(
        "conflearn.papers.meyniel2015.figures.fig3",
        "2015 Fig 3: reported changes",
        ("report_evidence",),
        "A hit is a true change that was reported, and a miss one that was not; a false alarm is a report "
        "without a change, and a correct rejection is neither. Curves are the observer's probability of a "
        "change at and before each such position, as known when the "
        "subject reported or would have; means and standard errors over subjects.",
        topic="Reported changes",
    ),
    "meyniel2015_fig4": Entry(
        "conflearn.papers.meyniel2015.figures.fig4",
        "2015 Fig 4: accuracy",
        ("estimate_bins", "confidence_bins"),
        "[a: Estimates against the observer's.] [b: Confidence against the observer's.] Bins are equally "
        "filled, and for display alone.",
        any_people=True,
        topic="Ratings against the observer",
    ),
    "meyniel2015_fig5": Entry(
        "conflearn.papers.meyniel2015.figures.fig5",
        "2015 Fig 5: one inference",
        ("u_shape", "accuracy_between"),
        "[a: Confidence against the subject's own estimate, split at the median of the observer's "
        "confidence, with quadratic fits.] [b: The accuracy of estimates against that of confidence, "
        "across subjects.] [c: Their correlation across trials, beside its mean under two shuffles. "
        "Accuracy is closeness to the observer. Dots are subjects; bars give the median and quartiles. "
        "The paper's tests are one-tailed. The two-tailed t-test of each subject's excess over the "
        "shuffle is the one that counts in other people than the paper's.]",
        any_people=True,
        topic="How estimates and confidence go together",
    ),
    "meyniel2015_fig6": Entry(
        "conflearn.papers.meyniel2015.figures.fig6",
        "2015 Fig 6: what moves confidence",
        ("factor_revision",),
        "Confidence against each factor. [a: The revision of the estimate.] [b: The samples since a "
        "change that the observer detected, or else since the block began.] [c: The entropy of the relevant "
        "probability.] [d: That of the irrelevant one.] [e: What the factors leave, against the observer's "
        "confidence.] Points are means and standard errors, with the mean of the subjects' fits.",
        any_people=True,
        topic="What moves confidence",
    ),
    "meyniel2015_algorithms": Entry(
        "conflearn.papers.meyniel2015.figures.algorithms",
        "2015 Methods: the two algorithms",
        ("algorithms_estimate",),
        "The Gibbs sampler and the grid against exact inference, at the questions. [a: Estimates.] [b: "
        "Confidence.] [c: The probability of a change.] r uses every value; at most 4,000 are drawn.",
    ),
    "meyniel2015_threshold": Entry(
        "conflearn.papers.meyniel2015.figures.threshold",
        "2015 Methods: the detection threshold",
        ("threshold_search",),
        "The observer detects a change wherever its probability of one passes a threshold. Each curve is its "
        "informedness, the share of true changes that it finds less its rate of false alarms, under one "
        "reading of the paper's Methods. Responses play no part.",
        topic="The observer's detection of changes",
    ),
}
