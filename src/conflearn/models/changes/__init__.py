"""The hierarchical observer's exact beliefs about where changes happened."""
