"""Subject-level regressions, group tests and permutation kernels."""
