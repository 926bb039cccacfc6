"""One module a scientific question: a study in, statistics and tables out."""
