"""Tables in, axes out. No statistic is computed here."""
