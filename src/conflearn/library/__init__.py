"""The public calls that need to know of the papers: their observers, tests and figures."""
