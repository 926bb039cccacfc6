"""Published against obtained, for model claims."""

from conflearn.figures.claim_plots import draw_claims
from conflearn.figures.panels import Panel

ROWS = [[Panel("", "model_claims", draw_claims, height=lambda claims: 1.4 + 0.15 * len(claims))]]
