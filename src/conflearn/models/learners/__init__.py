"""One module a learner. Each is found here, and has the name of its module."""
