"""The published claims, their verdicts, the baseline and the report."""
