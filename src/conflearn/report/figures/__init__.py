"""The figures that open the report."""
