"""Verdicts on claims about people, from the study's own data. docs/verdicts.md states the rules."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from conflearn.papers.claims import Claim, Term, rounding
from conflearn.report.judgement import Evidence, Judgement, graded, weakest
from conflearn.stats import ALPHA

TOLERANCE = 0.05  # relative, beyond the printed number's rounding
MEDIAN_TOLERANCE = 0.1
NULL_T_TOLERANCE = 0.5
P_FACTOR = 2  # where p is all that was printed


def judge_human_claim(claim: Claim, evidence: Evidence) -> Judgement:
    judgements = {}
    for term in claim.terms:
        row = evidence[term.test].iloc[0]
        judgement = _rule(claim, term)(claim, term, row)
        measure = claim.measure if pd.notna(row[claim.measure]) else "value"
        interval = {"low": row["low"], "high": row["high"]} if measure == "value" else {}
        judgements[term.test] = replace(
            judgement, obtained=row[measure], note=judgement.note or f"{describe(row)}.", **interval
        )
    return weakest(judgements)


def describe(row: pd.Series) -> str:
    t = f", t({row['df']:.0f}) = {row['t']:.2f}" if pd.notna(row["t"]) else ""
    return f"{row['value']:.4g}{t}" + (f", p = {row['p']:.2g}" if pd.notna(row["p"]) else "")


def _rule(claim: Claim, term: Term) -> Callable[[Claim, Term, pd.Series], Judgement]:
    if term.is_null:
        return _no_effect
    if claim.kind == "criterion":
        return _criterion
    if claim.kind == "error":
        return _error
    if claim.kind == "parameter":
        return _median if claim.quartiles else _count
    return _effect


def _effect(claim: Claim, term: Term, row: pd.Series) -> Judgement:
    signed, significant = term.sign * row["value"] > 0, row["p"] < ALPHA
    miss = _miss(claim, row)
    reproduced = signed and miss <= 1 and significant != claim.is_trend
    verdict = graded(reproduced, signed and (significant or claim.is_trend))
    return Judgement(verdict, borderline=_near_edge(miss) or _near_edge(row["p"] / ALPHA))


def _miss(claim: Claim, row: pd.Series) -> float:
    """How far the result is from the published number, as a multiple of what is allowed."""
    if claim.printed:
        published = float(claim.printed)
        return abs(row[claim.measure] - published) / (TOLERANCE * abs(published) + rounding(claim.printed))
    if not claim.p:
        return 0.0
    ratio = row["p"] / float(claim.p.lstrip("<"))
    return (ratio if claim.p.startswith("<") else max(ratio, 1 / max(ratio, 1e-300))) / P_FACTOR


def _no_effect(claim: Claim, term: Term, row: pd.Series) -> Judgement:
    miss = abs(row["t"] - float(claim.t)) / NULL_T_TOLERANCE if claim.t else 0.0
    absent = row["p"] >= ALPHA
    return Judgement(
        graded(absent and miss <= 1, absent), borderline=_near_edge(miss) or _near_edge(row["p"] / ALPHA)
    )


def _error(claim: Claim, term: Term, row: pd.Series) -> Judgement:
    """An error has no direction, so it is either reproduced or not."""
    miss, ratio = _miss(claim, row), row["value"] / float(claim.value)
    if abs(row["value"] - float(claim.value)) <= rounding(claim.value):
        return Judgement(graded(True, False), "It matches to every printed digit.")
    note = f"It is {abs(ratio - 1):.2%} {'above' if ratio > 1 else 'below'} the published error."
    return Judgement(graded(miss <= 1, False), note, _near_edge(miss))


def _count(claim: Claim, term: Term, row: pd.Series) -> Judgement:
    miss = abs(row["value"] - float(claim.value))
    return Judgement(graded(miss == 0, miss == 1))


def _median(claim: Claim, term: Term, row: pd.Series) -> Judgement:
    miss = abs(row["value"] / float(claim.value) - 1) / MEDIAN_TOLERANCE
    low, high = map(float, claim.quartiles.split())
    return Judgement(graded(miss <= 1, low <= row["value"] <= high), borderline=_near_edge(miss))


def _criterion(claim: Claim, term: Term, row: pd.Series) -> Judgement:
    return Judgement(graded(bool(term.holds(row["value"])), False))


def _near_edge(ratio: float) -> bool:
    return bool(0.8 < ratio < 1.25)
