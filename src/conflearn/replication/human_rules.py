"""Verdicts on claims about people, from the study's own data. docs/verdicts.md states the rules."""

from dataclasses import replace

import pandas as pd

from conflearn.replication.claims import Claim, Term, rounding
from conflearn.replication.judgement import Evidence, Judgement, graded, weakest
from conflearn.replication.model_rules import SMALL
from conflearn.stats.group import ALPHA

TOLERANCE = 0.05  # relative, beyond the printed number's rounding
P_FACTOR = 2  # where p is all that was printed


def judge_human_claim(claim: Claim, evidence: Evidence) -> Judgement:
    judgements = {}
    for term in claim.terms:
        row = evidence[term.test].iloc[0]
        rule = _no_effect if term.expected == "0" else _number if claim.printed else _p_alone
        judgement = rule(claim, term, evidence)
        interval = {"low": row["low"], "high": row["high"]} if claim.measure == "value" else {}
        note = " ".join(filter(None, [describe(row) + ".", judgement.note]))
        judgements[term.test] = replace(judgement, obtained=row[claim.measure], note=note, **interval)
    return weakest(judgements)


def describe(row: pd.Series) -> str:
    return f"{row['value']:.4g}" + (
        f", t({row['df']:.0f}) = {row['t']:.2f}, p = {row['p']:.2g}" if pd.notna(row["t"]) else ""
    )


def _as_published(row: pd.Series, term: Term) -> bool:
    return bool(term.sign and row["p"] < ALPHA and term.sign * row["value"] > 0)


def _number(claim: Claim, term: Term, evidence: Evidence) -> Judgement:
    row, published = evidence[term.test].iloc[0], float(claim.printed)
    miss = abs(row[claim.measure] - published) / (TOLERANCE * abs(published) + rounding(claim.printed))
    return Judgement(graded(miss <= 1, _as_published(row, term)), borderline=0.8 < miss < 1.25)


def _p_alone(claim: Claim, term: Term, evidence: Evidence) -> Judgement:
    row = evidence[term.test].iloc[0]
    if not claim.p:
        return Judgement(graded(_as_published(row, term), False), borderline=_near_alpha(row))
    ratio = row["p"] / float(claim.p.lstrip("<"))
    close = ratio <= P_FACTOR and (claim.p.startswith("<") or ratio >= 1 / P_FACTOR)
    return Judgement(
        graded(close and term.sign * row["value"] > 0, _as_published(row, term)), borderline=_near_alpha(row)
    )


def _no_effect(claim: Claim, term: Term, evidence: Evidence) -> Judgement:
    row = evidence[term.test].iloc[0]
    small = evidence.has(claim.comparison) and abs(row["value"]) < SMALL * abs(
        evidence[claim.comparison]["value"].iloc[0]
    )
    return Judgement(graded(row["p"] >= ALPHA, small), borderline=_near_alpha(row))


def _near_alpha(row: pd.Series) -> bool:
    return bool(0.8 * ALPHA < row["p"] < 1.25 * ALPHA)
