"""Subject-level regressions, group tests and permutation kernels."""

ALPHA = 0.05
