"""Fit a learner and a response model to people. docs/fitting.md explains the method.

likelihood → search → importance (each subject's posterior) → sampler (the population) → evidence → comparison

pipeline.py runs those steps in turn, and task.py says on which subjects, responses and factors.
"""
