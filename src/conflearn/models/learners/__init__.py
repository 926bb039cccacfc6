"""One module a learner. Any `Learner` defined here is found by its name."""
