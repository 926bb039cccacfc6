"""Ideal observers, and their posteriors over changes."""
