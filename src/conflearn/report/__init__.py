"""Verdicts on the papers' claims, the baseline, and the page."""
