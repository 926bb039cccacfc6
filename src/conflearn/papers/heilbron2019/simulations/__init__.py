"""Simulations of models alone, with no cohort of subjects."""
