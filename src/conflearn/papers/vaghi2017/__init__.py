"""A public study with confidence in a world that changes. Its own numbers check how its data are read."""

from conflearn.papers.paper import Paper, Role

PAPER = Paper(
    "vaghi2017",
    "Vaghi et al. (2017)",
    2017,
    "10.1016/j.neuron.2017.09.006",
    roles=(Role("vaghi2017", 49, outcome="real"),),
    learners=("hierarchical", "flat"),
    is_subject=False,
)
