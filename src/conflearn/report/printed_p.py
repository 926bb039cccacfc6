"""Does a paper's printed p follow from its printed t?"""

import numpy as np

from conflearn.papers.claims import Claim, rounding
from conflearn.stats.group import two_tailed


def p_mismatch(claim: Claim) -> str:
    """A note, if no t that rounds to the printed one gives the printed p."""
    if not (claim.t and claim.df and claim.p):
        return ""
    t, slack = abs(float(claim.t)), rounding(claim.t)
    least, p, most = two_tailed(np.array([t + slack, t, max(t - slack, 0)]), float(claim.df)) / (
        2 if "one-tailed" in claim.claim else 1
    )
    printed = claim.p.lstrip("<>")
    low, high = {"<": (0, float(printed)), ">": (float(printed), 1)}.get(claim.p[0]) or (
        float(printed) - rounding(printed),
        float(printed) + rounding(printed),
    )
    return (
        ""
        if least <= high and most >= low
        else f"The printed p is {claim.p}, but t({claim.df}) = {claim.t} gives {p:.2g}."
    )
