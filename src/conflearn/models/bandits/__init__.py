"""Learners of a bandit. Each belief is the one on which its row's choice rests, from before the reward."""
