"""Power, recovery and robustness, for any design."""
