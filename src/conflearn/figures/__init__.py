"""One module a figure: tables in, axes out. No statistic is computed here."""
