"""The papers' method of fitting. It serves their tests and the benchmark, and names no winner."""
