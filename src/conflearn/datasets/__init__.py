"""A raw file and its descriptor become the trial table."""
