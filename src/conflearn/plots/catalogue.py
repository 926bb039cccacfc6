"""The figures that belong to no paper. Kept free of matplotlib, since the Snakefile reads it."""

from typing import NamedTuple


class Entry(NamedTuple):
    module: str  # which declares its `ROWS` of panels
    title: str
    tables: tuple[str, ...]  # the figure is drawn where any of these exists
    caption: str
    any_people: bool = False  # may another lab's subjects stand in for a paper's own?


STRIPS = " Dots are subjects; bars give the median and quartiles."

FIGURES = {
    "model_comparison": Entry(
        "conflearn.plots.model_comparison",
        "Model comparison",
        tuple(f"parameters_{each}" for each in ("estimate", "confidence", "choice", "stimulus_rt")),
        "Left: leave-one-block-out error of each model, less that of the hierarchical model of the task's "
        "own statistic. Right: fitted parameters. One marked as not recoverable is not found again in "
        "subjects simulated on the same design, so its values say little." + STRIPS,
    ),
    "contrasts": Entry(
        "conflearn.plots.contrasts",
        "Groups, conditions and covariates",
        ("contrast_values",),
        "The main measures, chosen before any result was seen. Thin lines join one subject's conditions. Each "
        "p is adjusted by Holm's method for all the tests of its factor." + STRIPS,
    ),
    "choices": Entry(
        "conflearn.plots.choices",
        "Choices and reaction times",
        ("choice_bins", "stimulus_rt_bins"),
        "Mean ± s.e.m. in equally filled bins, with the mean of the subjects' fits. (A) Choices against the "
        "observer's estimate. (B) Reaction times against its surprise.",
    ),
    "own_power": Entry(
        "conflearn.plots.own_power",
        "Power of this design",
        ("own_power",),
        "How often each test is significant, by the number of subjects simulated under each account. The "
        "pale line marks 80%.",
    ),
    "learning_rate": Entry(
        "conflearn.plots.learning_rate",
        "Apparent learning rate",
        ("learning_rate_change",),
        "Mean ± s.e.m. in bins of each factor, with the mean of the subjects' fits on that factor alone. "
        "The tests are from one regression on both.",
    ),
    "quality": Entry(
        "conflearn.plots.quality",
        "Data quality",
        ("example_block",),
        "(A) One block. (B) How estimates follow the stimuli at each lag; a sharp peak away from 0 means "
        "misaligned rows, and a slow rise means sluggish responding.",
    ),
    "power_curves": Entry(
        "conflearn.plots.power_curves",
        "Power and specificity",
        ("power",),
        "How often each headline test is significant in the published direction, by the number of subjects "
        "simulated under each account. The dotted line marks the paper's sample size. The black line is "
        "the power that the published t implies. Accounts that share their estimates overlap on tests of "
        "estimates.",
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
        "(A) Fitted against generating parameters; r is between their logarithms. (B) Share of each "
        "generating model's subjects for whom each model has the least held-out error.",
    ),
    "learner_tests": Entry(
        "conflearn.plots.learner_tests",
        "Every learner in the papers' tests",
        ("learner_tests",),
        "Each learner that has a confidence, tuned to each task. (A) Its streak effect without noise: how "
        "much more its confidence falls over a suspicious streak than over another, with 95% intervals. "
        "(B) The percentage of simulated groups, of the paper's size, that pass each test in the published "
        "direction. Learners in bold take a change in one probability for a change in both.",
    ),
    "learner_comparison": Entry(
        "conflearn.plots.learner_comparison",
        "Every learner fitted to people",
        ("learner_comparison",),
        "Points give each learner's squared error on held-out blocks, as a percentage above that of the best "
        "learner, with the 95% interval of the paired difference. Numbers count the subjects in whom it has "
        "the least BIC.",
    ),
    "model_recovery": Entry(
        "conflearn.plots.model_recovery",
        "Model recovery",
        ("model_recovery",),
        "The percentage of each learner's simulated subjects in whom each learner has the least BIC, over "
        "both papers' designs. A perfect comparison would fill the diagonal. Subjects with people's habits "
        "keep their estimates nearer to 0.5 than their learner does, and feel surer of extreme ones.",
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
        "that bear on it, with the default's t as a line. Streak labels that come with a dataset are kept, "
        "so its streak test cannot move.",
    ),
}
