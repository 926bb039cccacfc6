"""The counts and tables that open the report."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from conflearn.papers.claims import Claim, load_claims
from conflearn.papers.registry import PAPERS
from conflearn.report.independent import NO_DATA, SUPPORTED
from conflearn.report.judgement import NEEDS_DATA, REPRODUCED
from conflearn.report.model_rules import USUALLY
from conflearn.report.verdicts import Answers
from conflearn.stats.effect_sizes import d_interval, r_interval


def count_answers(answers: Answers) -> pd.DataFrame:
    verdicts = answers.verdicts
    counts = {
        f"{basis}.{verdict}": n
        for (basis, verdict), n in verdicts.groupby(["basis", "verdict"]).size().items()
    }
    papers = verdicts[
        verdicts["id"].isin(claim.id for claim in load_claims() if PAPERS[claim.paper].is_subject)
    ]
    counts |= {f"independent.{answer}": n for answer, n in papers.groupby("independent").size().items()}
    reproduced = verdicts[(verdicts["basis"] == "model") & (verdicts["verdict"] == REPRODUCED)]
    counts["model.reproduced.fragile"] = (reproduced["holds_in"] < USUALLY).sum()
    counts["model.reproduced.firm"] = len(reproduced) - counts["model.reproduced.fragile"]
    counts["independent.supported.not_specific"] = (
        (papers["independent"] == SUPPORTED) & (papers["specific"] == 0)
    ).sum()
    counts["independent.conceptual"] = (papers["conceptual"] == 1).sum()
    answered = papers["id"][papers["independent"].notna() & (papers["independent"] != NO_DATA)]
    tests = answers.independent[answers.independent["id"].isin(answered)].groupby("id")["test"].first()
    counts["independent.distinct_tests"] = tests.str.removeprefix("all_subjects.").nunique()
    return pd.DataFrame({"test": [name.replace(" ", "_") for name in counts], "value": counts.values()})


def overview_tables(answers: Answers, titles: Mapping[str, str]) -> dict[str, pd.DataFrame]:
    numbered = answers.verdicts.dropna(subset=["published", "obtained"])
    # A ratio to a published "no effect" would mean nothing.
    numbered = numbered[(numbered["measure"] == "t") | (numbered["kind"] != "no effect")]
    numbered = numbered[numbered["kind"] != "error"]  # these have a figure of their own
    papers = {claim.id: PAPERS[claim.paper].title for claim in load_claims()}
    numbered = numbered.assign(paper=numbered["id"].map(papers))
    tables = {f"{basis}_claims": claims for basis, claims in numbered.groupby("basis")}
    others = answers.verdicts[~answers.verdicts["id"].isin(numbered["id"])]
    tables["model_outcomes"] = others[(others["basis"] == "model") & (others["verdict"] != NEEDS_DATA)]
    return tables | {"effect_sizes": _effect_sizes(answers.independent, titles)}


def _effect_sizes(independent: pd.DataFrame, titles: Mapping[str, str]) -> pd.DataFrame:
    """Each published effect size, then the independent ones. The published direction is made positive."""
    rows = []
    for claim in load_claims():
        own = independent[(independent["id"] == claim.id) & independent["published_effect_size"].notna()]
        if own.empty:
            continue
        samples = [
            "Published",
            *(sample_in_words(row, titles, independent) for row in own.to_dict("records")),
        ]
        sizes = np.vstack(
            [
                [claim.effect_size, *published_interval(claim)],
                own[["effect_size", "effect_low", "effect_high"]],
            ]
        )
        sign = claim.terms[0].sign or 1
        for sample, (size, *ends) in zip(samples, sign * sizes, strict=True):
            measure = "r" if claim.is_correlation else "d"
            rows.append(
                (claim.id, claim.paper, claim.claim, claim.kind, measure, sample, size, *sorted(ends))
            )
    columns = ["id", "paper", "claim", "kind", "measure", "sample", "effect_size", "low", "high"]
    return pd.DataFrame(rows, columns=columns).assign(source="human")


def sample_in_words(row: Mapping[str, Any], titles: Mapping[str, str], independent: pd.DataFrame) -> str:
    """For a row of independent.tsv. A task without changes is judged by two observers."""
    title = titles[row["dataset"]]
    if independent["observer"][independent["dataset"] == row["dataset"]].nunique() > 1:
        return (
            f"{title}, if the observer expects "
            f"{'no change' if 'no changes' in row['observer'] else 'changes'}"
        )
    return f"{title}, with a changing mean" if row["conceptual"] else title


def published_interval(claim: Claim) -> tuple[float, float]:
    if claim.is_correlation:
        return r_interval(claim.effect_size, claim.subjects)
    return d_interval(claim.implied_t, int(claim.df or claim.subjects - 1), claim.d_per_t)
