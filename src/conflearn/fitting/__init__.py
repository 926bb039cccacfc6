"""Fit learners to ratings, and compare them."""
