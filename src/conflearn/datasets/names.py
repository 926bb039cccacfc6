"""The names of the trial table's columns."""

GENERATIVE = ("generative_a", "generative_a_after_a", "generative_a_after_b")
COMPLEMENTS = dict(
    zip(("generative_b", "generative_b_after_a", "generative_b_after_b"), GENERATIVE, strict=True)
)
RESPONSES = ("estimate", "confidence", "estimate_rt", "confidence_rt")
REPORTS = ("reported_change", "reported_position", "reported_lag")
NUMERIC = (*RESPONSES, *GENERATIVE, *COMPLEMENTS, *REPORTS[1:], "stimulus_rt")
# Read only where `columns` names them, since many exports have such a column with another meaning.
NAMED = ("choice", "stimulus_rt", "onset", "duration")
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # the stimuli
KEYS = ("subject", "block", "trial")
COLUMNS = (*KEYS, "stimulus", *RESPONSES, *GENERATIVE, *COMPLEMENTS, "change", *REPORTS, "modality", "streak")
