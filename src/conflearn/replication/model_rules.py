"""Verdicts on claims that depend on sequences and observers alone. docs/verdicts.md states the rules."""

from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.replication.claims import Claim, Term, rounding
from conflearn.replication.judgement import REPRODUCED, Evidence, Judgement, graded, weakest
from conflearn.stats.group import ALPHA

CENTRAL = 0.99
USUALLY, RARELY, EVER = 0.8, 0.1, 0.01  # shares of cohorts
SMALL = 0.2  # of the matching positive effect


def judge_model_claim(claim: Claim, evidence: Evidence) -> Judgement:
    if claim.kind == "bound":
        return _with_spread(_bound(claim, evidence), claim, evidence[claim.terms[0].test])
    rule = {"effect": _effect, "no effect": _no_effect, "parameter": _parameter, "criterion": _criterion}[
        claim.kind
    ]
    return weakest(
        {
            term.test: _with_spread(rule(claim, term, evidence), claim, evidence[term.test])
            for term in claim.terms
        }
    )


def uses_interval(claim: Claim) -> bool:
    return claim.basis == "model" and claim.kind in ("effect", "parameter") and bool(claim.printed)


def _interval(values: pd.Series) -> tuple[float, float]:
    low, high = values.quantile([(1 - CENTRAL) / 2, (1 + CENTRAL) / 2])
    return low, high


def _with_spread(judgement: Judgement, claim: Claim, rows: pd.DataFrame) -> Judgement:
    values = rows[claim.measure].dropna()
    judgement = replace(judgement, obtained=values.median())
    if len(values) < 2:
        return judgement
    low, high = _interval(values)
    published = float(claim.printed or "nan")
    percentile = (
        50 * ((values < published).mean() + (values <= published).mean()) if claim.printed else np.nan
    )
    return replace(judgement, low=low, high=high, percentile=percentile)


def _significant(rows: pd.DataFrame, sign: int) -> np.ndarray:
    return ((rows["p"] < ALPHA) & (sign * rows["t"] >= 0)).to_numpy()


def _near(outcomes: np.ndarray, share: float) -> bool:
    """Within two standard errors of the share that the rule asks for."""
    return len(outcomes) > 1 and abs(outcomes.mean() - share) < 2 * np.sqrt(
        share * (1 - share) / len(outcomes)
    )


def _inside(claim: Claim, rows: pd.DataFrame) -> tuple[bool, bool]:
    """Whether the published number is in the interval, and whether it is near an end of it."""
    (low, high), published = _interval(rows[claim.measure]), float(claim.printed)
    margin = min(published - low, high - published) + rounding(claim.printed)
    return margin >= 0, abs(margin) < 0.1 * (high - low)


def _share(outcomes: np.ndarray, what: str) -> str:
    if len(outcomes) == 1:
        return f"{what}: {'yes' if outcomes[0] else 'no'}."
    return f"{what} in {outcomes.sum()} of {len(outcomes)} cohorts."


def _effect(claim: Claim, term: Term, evidence: Evidence) -> Judgement:
    significant = _significant(evidence[term.test], term.sign)
    usual, note = significant.mean() >= USUALLY, _share(significant, "Significant with that sign")
    if not claim.printed:
        return Judgement(graded(usual, False), note, _near(significant, USUALLY))
    inside, near_end = _inside(claim, evidence[term.test])
    return Judgement(graded(inside, usual), note, near_end or (not inside and _near(significant, USUALLY)))


def _no_effect(claim: Claim, term: Term, evidence: Evidence) -> Judgement:
    significant = _significant(evidence[term.test], 0)
    rare, note, ratio = significant.mean() <= RARELY, _share(significant, "Significant"), np.inf
    if claim.comparison:
        ratio = abs(evidence[term.test]["value"].median() / evidence[claim.comparison]["value"].median())
        note += f" It is {ratio:.0%} of {claim.comparison}."
    borderline = _near(significant, RARELY) or (not rare and abs(ratio - SMALL) < SMALL / 4)
    return Judgement(graded(rare, ratio < SMALL), note, borderline)


def _parameter(claim: Claim, term: Term, evidence: Evidence) -> Judgement:
    inside, near_end = _inside(claim, evidence[term.test])
    return Judgement(graded(inside, False), borderline=near_end)


def _bound(claim: Claim, evidence: Evidence) -> Judgement:
    bound, *signed = claim.terms
    signs = np.all([term.sign * evidence[term.test]["t"].to_numpy() > 0 for term in signed], axis=0)
    met = bound.holds(evidence[bound.test]["value"].to_numpy()) & signs
    significant = np.all([_significant(evidence[term.test], term.sign) for term in signed], axis=0)
    verdict = graded(met.mean() >= EVER, significant.mean() >= USUALLY)
    note = f"{_share(met, 'Met')} {_share(significant, 'All significant with those signs')}"
    return Judgement(
        verdict, note, _near(met, EVER) or (verdict != REPRODUCED and _near(significant, USUALLY))
    )


def _criterion(claim: Claim, term: Term, evidence: Evidence) -> Judgement:
    values = evidence[term.test]["value"]
    signs = [each.holds(evidence[each.test]["value"].median()) for each in claim.comparison_terms]
    borderline = any(abs(values.median() - limit) < 0.02 * abs(limit) for _, limit in term.limits)
    note = f"Needs {term.expected.replace('..', ' to ')}."
    if len(values) > 1:
        met = term.holds(values.to_numpy())
        borderline, note = borderline or _near(met, 0.5), f"{note} {_share(met, 'Met')}"
    return Judgement(graded(bool(term.holds(values.median())), bool(signs) and all(signs)), note, borderline)
