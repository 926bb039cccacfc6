"""Learners, what they believe after each stimulus, and their posteriors over changes."""
