"""The names of the trial table's columns."""

COMPLEMENTS = {
    "generative_b": "generative_a",
    "generative_b_after_a": "generative_a_after_a",
    "generative_b_after_b": "generative_a_after_b",
}
GENERATIVE = (*COMPLEMENTS.values(), "generative_mean")
FIRST_ESTIMATE = "first_estimate"  # of a mean, on a block's first row: one that was given before any outcome
RESPONSES = ("estimate", "confidence", "estimate_rt", "confidence_rt")
MODELLED = ("estimate", "confidence", "choice", "stimulus_rt")  # those that a learner can be fitted to
REPORTS = ("reported_change", "reported_position", "reported_lag")
NUMERIC = (*RESPONSES, *GENERATIVE, *COMPLEMENTS, *REPORTS[1:], "stimulus_rt", "choice_rt")
# Read only where `columns` names them, since many exports have such a column with another meaning.
NAMED = ("choice", "stimulus_rt", "choice_rt", "onset", "duration", "run")
EVENTS_FILE = "events_file"  # the BIDS file that a trial with an onset came from
QUESTION = "question"  # in a design that has not been run, marks the stimuli that ratings follow
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # the stimuli
KEYS = ("subject", "block", "trial")
COLUMNS = (*KEYS, "stimulus", *RESPONSES, *GENERATIVE, *COMPLEMENTS, "change", *REPORTS, "modality", "streak")
COLUMNS += (FIRST_ESTIMATE,)
POSITIONS = ("estimate", FIRST_ESTIMATE, "generative_mean")  # on a mean's scale, as its outcomes are
# The columns of a table of fits, before those of the parameters.
FIT_COLUMNS = (
    *("subject", "model", "response", "mse", "at_bound", "cv_mse", "n"),
    *("source", "log_likelihood", "bic", "learner", "statistic", "response_model", "method", "log_evidence"),
    *("converged", "constant_log_evidence", "constant_converged", "fitted_to", "unrecoverable", "line_mse"),
    *("own_models", "seed"),
)
FIRST_CHOICE = (
    "choice@first"  # on a block's first row: the prediction of that stimulus, made before any other
)
SEEN_CHOICE = "choice@seen"  # in a study's table: the code of the choice whose outcome is the row's stimulus
SCHEDULE = tuple(f"schedule_{letter}" for letter in "abcdefgh")  # in a bandit, each option's true mean reward
OF_A_BANDIT = (
    *KEYS,
    "choice",
    "reward",
    "confidence",
    "choice_rt",
    "confidence_rt",
    "onset",
    "duration",
    "run",
    *SCHEDULE,
)
