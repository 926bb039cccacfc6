"""What the papers could not show: power, specificity, recovery and robustness."""
