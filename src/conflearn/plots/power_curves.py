"""Rates of significance by sample size."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.power_plots import draw_rates


def draw(canvas: SubFigure, rates: pd.DataFrame, tests: Tests) -> None:
    noise = min(rates["noise"].unique(), key=lambda factor: abs(factor - 1))
    draw_rates(canvas, rates[rates["noise"] == noise], "subjects", f"Subjects (noise × {noise:g})")


ROWS = [[Panel("", "power", draw, height=7)]]
