"""Published against obtained, for human claims."""

from conflearn.plots.panels import Panel
from conflearn.report.figures.claim_plots import draw_claims

ROWS = [[Panel("", "human_claims", draw_claims, height=lambda claims: 1.4 + 0.25 * len(claims))]]
