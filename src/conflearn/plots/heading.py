"""The heading of a figure, or of a panel on its own: whose data these are. It is never cut short."""

import textwrap
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from conflearn.plots.style import GREY, VERMILLION

STAMPS = {("simulated",): "SIMULATED", ("human", "simulated"): "SIMULATED, BESIDE HUMAN DATA"}
PEOPLE = "HUMAN DATA"
# Inches: the margin, a line's height, and the width of a letter of the stamp and of the title.
MARGIN, LINE, STAMP_LETTER, TITLE_LETTER = 0.06, 0.115, 0.09, 0.053


class Heading(NamedTuple):
    stamp: str
    title: str
    width: float  # inches

    @classmethod
    def of(cls, table: pd.DataFrame, title: str, width: float) -> "Heading | None":
        """A figure of people has one only if it is of one dataset, and so has a title."""
        stamp = STAMPS.get(tuple(sorted(table["source"].unique())), PEOPLE if title else None)
        return cls(stamp, title, width) if stamp else None

    @property
    def lines_below(self) -> list[str]:
        """The title, if it does not fit beside the stamp."""
        room = self.width - 2 * MARGIN
        if len(self.title) * TITLE_LETTER + (len(self.stamp) + 1) * STAMP_LETTER <= room:
            return []
        return textwrap.wrap(self.title, max(int(room / TITLE_LETTER), 8))

    @property
    def height(self) -> float:
        return 0.22 + LINE * len(self.lines_below)

    def write(self, canvas: Figure | SubFigure, left: float, top: float) -> list[Text]:
        """From this corner, in inches from the lower left of the whole figure."""
        # A saved part of a figure moves the figure's own coordinates, and not those in inches.
        inches = Affine2D().scale(*1 / canvas.get_figure(root=True).get_size_inches()) + canvas.transFigure
        usual: dict[str, Any] = {"transform": inches, "in_layout": False}
        colour, middle = GREY if self.stamp == PEOPLE else VERMILLION, top - 0.12
        stamp = canvas.text(
            left + MARGIN, middle, self.stamp, color=colour, weight="bold", va="center", **usual
        )
        usual |= {"color": "#555555", "size": 6.5}
        if lines := self.lines_below:
            return [stamp, canvas.text(left + MARGIN, top - 0.2, "\n".join(lines), va="top", **usual)]
        right = left + self.width - MARGIN
        return [stamp, canvas.text(right, middle, self.title, ha="right", va="center", **usual)]
