"""Verdicts on claims that depend on sequences and observers alone. docs/verdicts.md states the rules."""

from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.papers.claims import Claim, Term, rounding
from conflearn.report.judgement import REPRODUCED, SAME_DIRECTION, Evidence, Judgement, graded, weakest
from conflearn.stats import ALPHA

CENTRAL = 0.99
USUALLY = 0.8  # share of cohorts; a conclusion that holds in fewer is fragile
ORDINARY = 0.01  # the share of cohorts in which an outcome without a number must come
NEAR_PARAMETER = 0.1  # relative, for a cohort to count as finding a published parameter


def judge_model_claim(claim: Claim, evidence: Evidence) -> Judgement:
    held = np.all([_concluded(claim, term, evidence[term.test]) for term in _concluding(claim)], axis=0)
    if claim.kind == "criterion":
        judgement = weakest({term.test: _criterion(claim, term, evidence) for term in claim.terms})
    elif claim.kind == "bound":
        judgement = _bound(claim, evidence, held)
    elif claim.printed:
        judgement = _number(claim, evidence, held)
    else:
        judgement = _conclusion(claim, evidence, held)
    if claim.kind == "no effect" and (judgement.verdict != REPRODUCED or held.mean() < USUALLY):
        judgement = _beside_positive(judgement, claim, evidence)
    holds_in = held.mean() if len(held) > 1 else np.nan
    return replace(judgement, holds_in=holds_in, test=judgement.test or claim.terms[0].test)


def uses_interval(claim: Claim) -> bool:
    return claim.basis == "model" and claim.kind != "criterion" and bool(claim.printed)


def _concluding(claim: Claim) -> list[Term]:
    """A bound's conclusion is that each effect behind it is there."""
    return claim.terms[1:] if claim.kind == "bound" else claim.terms


def _concluded(claim: Claim, term: Term, rows: pd.DataFrame) -> np.ndarray:
    """For each cohort, whether its analysis ends in the paper's conclusion."""
    value, p = rows["value"].to_numpy(), rows["p"].to_numpy()
    if term.is_null:
        return p >= ALPHA
    if term.sign:
        return (p < ALPHA) & (term.sign * value > 0)
    if term.limits:
        return term.holds(value)
    published = float(claim.value)
    return np.abs(value - published) <= NEAR_PARAMETER * abs(published) + rounding(claim.value)


def _interval(values: pd.Series) -> tuple[float, float]:
    low, high = values.quantile([(1 - CENTRAL) / 2, (1 + CENTRAL) / 2])
    return low, high


def _with_spread(judgement: Judgement, claim: Claim, rows: pd.DataFrame) -> Judgement:
    values = (rows[claim.measure] if rows[claim.measure].notna().any() else rows["value"]).dropna()
    judgement = replace(judgement, obtained=values.median())
    if len(values) < 2:
        return judgement
    low, high = _interval(values)
    published = float(claim.printed or "nan")
    below = 50 * ((values < published).mean() + (values <= published).mean())
    return replace(judgement, low=low, high=high, percentile=below if claim.printed else np.nan)


def _near(outcomes: np.ndarray, share: float) -> bool:
    """Within two standard errors of the share that the rule asks for."""
    error = np.sqrt(share * (1 - share) / len(outcomes))
    return len(outcomes) > 1 and abs(outcomes.mean() - share) < 2 * error


def _share(outcomes: np.ndarray, what: str) -> str:
    if len(outcomes) == 1:
        return f"{what}: {'yes' if outcomes[0] else 'no'}."
    return f"{what} in {outcomes.sum()} of {len(outcomes)} cohorts."


def _held(claim: Claim, held: np.ndarray) -> str:
    what = {"no effect": "Not significant", "parameter": f"Within {NEAR_PARAMETER:.0%} of it"}
    return _share(held, what.get(claim.kind, "Significant with that sign"))


def _number(claim: Claim, evidence: Evidence, held: np.ndarray) -> Judgement:
    """One standard for an effect, a null result and a parameter."""
    rows, published = evidence[claim.terms[0].test], float(claim.printed)
    low, high = _interval(rows[claim.measure])
    margin = min(published - low, high - published) + rounding(claim.printed)
    is_effect = claim.kind == "effect"
    verdict = graded(margin >= 0, is_effect and held.mean() >= USUALLY)
    borderline = abs(margin) < 0.1 * (high - low) or (margin < 0 and is_effect and _near(held, USUALLY))
    return _with_spread(Judgement(verdict, _held(claim, held), borderline), claim, rows)


def _conclusion(claim: Claim, evidence: Evidence, held: np.ndarray) -> Judgement:
    shown = min(claim.terms, key=lambda term: _concluded(claim, term, evidence[term.test]).mean())
    several = f" All {len(claim.terms)} tests count; shown is {shown.test}." if len(claim.terms) > 1 else ""
    judgement = Judgement(
        graded(held.mean() >= ORDINARY, False), _held(claim, held) + several, _near(held, ORDINARY)
    )
    return _with_spread(replace(judgement, test=shown.test), claim, evidence[shown.test])


def _beside_positive(judgement: Judgement, claim: Claim, evidence: Evidence) -> Judgement:
    if not evidence.has(claim.comparison):
        return judgement
    own, positive = (evidence[test]["value"].median() for test in (claim.terms[0].test, claim.comparison))
    share = abs(own / positive)
    note = f"{judgement.note} The effect is {share:.0%} of the matching positive one, {claim.comparison}."
    return replace(judgement, note=note.strip(), share_of_positive=share)


def _bound(claim: Claim, evidence: Evidence, held: np.ndarray) -> Judgement:
    rows = evidence[claim.terms[0].test]
    low, high = _interval(rows["value"])
    margin = high + rounding(claim.value) - float(claim.value)
    as_published = all(term.sign * evidence[term.test]["value"].median() > 0 for term in _concluding(claim))
    verdict = graded(margin >= 0 and as_published, held.mean() >= USUALLY)
    borderline = abs(margin) < 0.1 * (high - low) or (verdict != REPRODUCED and _near(held, USUALLY))
    met = _share(claim.terms[0].holds(rows["value"].to_numpy()), "The bound is passed")
    note = f"{met} {_share(held, 'All are significant with those signs')}"
    return _with_spread(Judgement(verdict, note, borderline), claim, rows)


def _criterion(claim: Claim, term: Term, evidence: Evidence) -> Judgement:
    values = evidence[term.test]["value"]
    directions = {each.test: evidence[each.test]["value"].median() for each in claim.comparison_terms}
    signs = [each.holds(directions[each.test]) for each in claim.comparison_terms]
    borderline = any(abs(values.median() - limit) < 0.02 * abs(limit) for _, limit in term.limits)
    note = f"Needs {term.expected.replace('..', ' to ')}."
    if len(values) > 1:
        met = term.holds(values.to_numpy())
        borderline, note = borderline or _near(met, 0.5), f"{note} {_share(met, 'Met')}"
    verdict = graded(bool(term.holds(values.median())), bool(signs) and all(signs))
    judgement = Judgement(verdict, note, borderline)
    if verdict == SAME_DIRECTION:
        nearest = min(directions, key=lambda test: abs(directions[test]))
        judgement = replace(judgement, direction_test=nearest, direction=directions[nearest])
    return _with_spread(judgement, claim, evidence[term.test])
