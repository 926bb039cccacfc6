"""The papers' headline tests: the claims that have a `headline` label."""

from conflearn.papers.claims import load_claims
from conflearn.planning.hypotheses import Hypothesis


def headlines(role: str | None = None) -> list[Hypothesis]:
    """Those of one study, if it has any, and otherwise all."""
    claims = [claim for claim in load_claims() if claim.headline]
    return [
        Hypothesis(
            claim.terms[0].test,
            claim.headline,
            claim.terms[0].sign,
            frozenset(claim.choices.split()),
            claim.effect_size,
        )
        for claim in [claim for claim in claims if claim.role == role] or claims
    ]
