"""The figures that belong to no paper. Kept free of matplotlib, since the Snakefile reads it."""

import re
from collections.abc import Collection, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from conflearn.plots.checks import CHECKS

PANEL = re.compile(r"\[([a-z]): ([^]]*)\]")
OF_MARK = re.compile(r"<(\w+): ([^>]*)>")
MARKS = "Marks"  # the entry of a PNG file that lists the `gid` of everything drawn in it


class Entry(NamedTuple):
    module: str  # which declares its `ROWS` of panels
    title: str
    tables: tuple[str, ...]  # the figure is drawn where any of these exists
    # "[b: Words.]" describes the panel of that letter, and "<band: Words.>" the mark of that gid.
    caption: str
    any_people: bool = False  # may another lab's subjects stand in for a paper's own?
    topic: str = ""  # the title of a paper's figure on a dataset's own page
    stamp: str = ""  # at its top, where the dataset's own title would mislead
    if_simulated: str = ""  # what its caption adds for simulated subjects

    @property
    def letters(self) -> list[str]:
        return [letter for letter, _ in PANEL.findall(self.caption)]

    def caption_of(self, present: Sequence[str], marks: Collection[str] = ()) -> str:
        """Of these panels and marks alone, lettered without gaps as the figure has them."""
        shown = dict(zip(present, ascii_uppercase, strict=False))

        def worded(found: re.Match) -> str:
            if found[1] not in shown:
                return ""
            return f"({shown[found[1]]}) {found[2]}" if len(shown) > 1 else found[2]

        caption = OF_MARK.sub(lambda found: found[2] * (found[1] in marks), self.caption)
        return " ".join(PANEL.sub(worded, caption).split())


STRIPS = " <quartiles: Dots are subjects; bars give the median and quartiles.>"

FIGURES = {
    "model_comparison": Entry(
        "conflearn.plots.model_comparison",
        "Fits by least squares",
        tuple(f"parameters_{each}" for each in ("estimate", "confidence", "choice", "stimulus_rt")),
        "This is the papers' method. It takes no account of how subjects respond, and so names no winner. "
        "[a: Held-out error on estimates, less that of the reference model.] [b: Parameters fitted to "
        "estimates.] [c: Held-out error on confidence, less that of the reference model.] [d: Parameters "
        "fitted to confidence.] [e: Held-out error on choices, less that of the reference model.] [f: "
        "Parameters fitted to choices.] [g: Held-out error on reaction times, less that of the reference "
        "model.] [h: Parameters fitted to reaction times.]" + STRIPS,
    ),
    "contrasts": Entry(
        "conflearn.plots.contrasts",
        "Groups, conditions and covariates",
        ("contrast_values",),
        "<paired: Thin lines join one subject's conditions.> <slope: Against a covariate, each dot is a "
        "subject, and a line is the regression.> Each p is adjusted by Holm's method for all the tests of "
        "its factor." + STRIPS,
    ),
    "choices": Entry(
        "conflearn.plots.choices",
        "Each trial's response against the observer",
        ("choice_bins", "stimulus_rt_bins"),
        "[a: Choices against the observer's estimate.] [b: Reaction times against the observer's surprise.]"
        " Points are means and standard errors in equally filled bins, and the line is the mean of the "
        "subjects' fits.",
    ),
    "bandit": Entry(
        "conflearn.plots.bandit",
        "Choices and rewards",
        ("bandit_stay_bins",),
        "[a: How often a choice is made again on the next trial, against its reward. The test allows for "
        "how often each subject repeats each option.] [b: Confidence against the reward that the observer "
        "expected of the chosen option, less that of the best other.] Points are means and standard errors "
        "in bins, and the line is the mean of the subjects' fits.",
    ),
    "learning_rate": Entry(
        "conflearn.plots.learning_rate",
        "Apparent learning rate",
        ("learning_rate_change",),
        "The share of each error by which estimates move. [a: Against the probability of a change.] [b: "
        "Against the observer's uncertainty.] Points are means and standard errors, with the mean of the "
        "subjects' fits on that factor alone. The tests are from one regression on both.",
    ),
    "quality": Entry(
        "conflearn.plots.quality",
        "Data quality",
        ("example_block",),
        "[a: One block, with the observer's estimates.] [b: How estimates follow the stimuli at each lag; a"
        " sharp peak away from 0 means misaligned rows, and a slow rise means sluggish responding.]",
    ),
    "power_curves": Entry(
        "conflearn.plots.power_curves",
        "Power and specificity",
        ("power",),
        "How often each headline test is significant in the published direction, by the number of subjects "
        "simulated under each account. The dotted line marks the paper's sample size, and the pale one "
        "80%. <implied: The dashed line is the power that the published t implies, where there is one.> "
        "Accounts that share their estimates overlap on tests of estimates.",
    ),
    "power_noise": Entry(
        "conflearn.plots.power_noise",
        "Power at other levels of noise",
        ("power",),
        "The same rates at the paper's sample size, with the assumed noise scaled.",
    ),
    "recovery": Entry(
        "conflearn.plots.recovery",
        "Parameter and model recovery",
        ("recovery_parameters",),
        "[a: Fitted against generating parameters; r is between their logarithms.] [b: Share of each "
        "generating model's subjects for whom each model has the most evidence.]",
    ),
    "learner_tests": Entry(
        "conflearn.plots.learner_tests",
        "Every learner in the papers' tests",
        ("learner_tests",),
        "Each learner that has a confidence, tuned to each task. [a: Its streak effect without noise: how "
        "much more its confidence falls over a suspicious streak than over another, with 95% intervals.] "
        "[b: The percentage of simulated groups, of the paper's size, that pass each test in the published "
        "direction.] Learners in bold take a change in one probability for a change in both.",
    ),
    "learner_comparison": Entry(
        "conflearn.plots.learner_comparison",
        "Every learner fitted to people",
        ("learner_comparison",),
        "Each learner is fitted with the response model that the title names. Points give how far its log "
        "evidence falls below the best learner's, as a mean over subjects with its 95% interval. A mean "
        "beyond the axis is printed with an arrow. The grey numbers count the subjects in whom the learner "
        "has the most evidence.",
    ),
    "model_recovery": Entry(
        "conflearn.plots.model_recovery",
        "Model recovery",
        ("model_recovery",),
        "The percentage of each learner's simulated subjects in whom each learner has the most evidence, "
        "over both papers' designs. [a: Fitted to estimates.] [b: Fitted to confidence.] A perfect "
        "comparison would fill the diagonal. Subjects with people's habits keep their estimates nearer to "
        "0.5 than their learner does, and feel surer of extreme ones.",
    ),
    "parameter_recovery": Entry(
        "conflearn.plots.parameter_recovery",
        "Parameter recovery",
        ("parameter_recovery",),
        "The rank correlation between each parameter's true and fitted values in simulated subjects, one "
        "point a design. In the shaded band, the design cannot recover it.",
    ),
    "robustness": Entry(
        "conflearn.plots.robustness",
        "Robustness",
        ("robustness",),
        "The specification curve: each headline test's t under every combination of the analysis choices "
        "that bear on it, with the default's t as a line. The marks below a point show its choices. Streak "
        "labels that come with a dataset are kept, so its streak test cannot move.",
    ),
}
GROUP_FIGURES = {
    "group_fit": Entry(
        "conflearn.plots.group.overview",
        "The group fit",
        ("group_comparison",),
        "[a: Each learner's log evidence less that of one that learns nothing, summed over subjects, with "
        "two standard errors. Brackets count the subjects in whom it has the most.] [b: Each subject's "
        "posterior median and 95% interval, under the leading learner.] [c: Effects on each parameter's "
        "unbounded scale, each adjusted for the others, with 95% intervals. "
        "<clear: Those that exclude 0 are in orange.>]",
    ),
    "predictive_checks": Entry(
        "conflearn.plots.group.predictive",
        "Does the model behave like the subjects?",
        ("predictive_checks",),
        "Points are the subjects' responses. The line and its 95% band are from simulations of the whole "
        "study, with each subject drawn from their own posterior. <outside: Points outside the band are in "
        "orange.> "
        + " ".join(f"<{name}: {words.reading}>" for name, words in CHECKS.items())
        + " <turned: “The likelier” is the stimulus that was then the more probable.>",
    ),
    "fitted_course": Entry(
        "conflearn.plots.group.course",
        "One subject's fitted course",
        ("fitted_course",),
        "Points are the responses, and the solid line is the mean of responses simulated from this subject's "
        "posterior. <band: The band holds 95% of those.> <belief: The dashed line is the learner's own "
        "estimate.> <block: Pale lines divide the blocks.>",
    ),
    "group_recovery": Entry(
        "conflearn.plots.group.recovery",
        "Could this design have found another winner?",
        ("group_model_recovery",),
        "Subjects are simulated on the same sequences from each learner's posterior, and are fitted as the "
        "real ones were. [a: The percentage of a leading learner's subjects in whom each has the most "
        "evidence.] [b: How their true and fitted values agree. In the shaded band, the design cannot "
        "recover a parameter.]",
    ),
    "reliability": Entry(
        "conflearn.plots.group.reliability",
        "Are the parameters reliable?",
        ("halves",),
        "Each point is a subject, whose two sets of responses are fitted apart. The line marks equal values, "
        "and r is their correlation, with its 95% interval.",
    ),
}
OWN_POWER = Entry(
    "conflearn.plots.own_power",
    "Power of this design",
    ("power",),
    "How often each test is significant, by the number of subjects simulated under each account. Bands are "
    "95% intervals, and the pale line marks 80%.",
)
