"""Rates of significance by level of noise."""

import pandas as pd
from matplotlib.figure import SubFigure

from conflearn.plots.panels import Panel, Tests
from conflearn.plots.power_plots import draw_rates


def draw(canvas: SubFigure, rates: pd.DataFrame, tests: Tests) -> None:
    draw_rates(canvas, rates[rates["is_paper_size"] == 1], "noise", "Noise, as a multiple of the assumed")


ROWS = [[Panel("", "power", draw, height=7)]]
