"""A study whose data are public, so that the rules for original data are tried on real ones."""

from conflearn.papers.paper import Paper, Role

PAPER = Paper(
    "foucault2024",
    "Foucault & Meyniel (2024)",
    2024,
    "10.1162/opmi_a_00139",
    roles=(Role("foucault2024", 96), Role("foucault2024_magnitude", 96, outcome="real", own_observer=True)),
    learners=("hierarchical", "uncoupled", "flat"),
    is_subject=False,
)
