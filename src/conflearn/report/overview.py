"""The counts and tables that open the report."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from conflearn.papers.registry import PAPERS
from conflearn.report.claim_records import FIRM, FRAGILE, UNSPECIFIC, ClaimRecord
from conflearn.report.judgement import NEEDS_DATA


def count_answers(claims: Sequence[ClaimRecord]) -> pd.DataFrame:
    """The counts in other people are of the two papers' claims alone."""
    own = [claim for claim in claims if PAPERS[claim.printed.paper].is_subject]
    counts = Counter(sorted(f"{claim.printed.basis}.{claim.row['verdict']}" for claim in claims))
    counts.update(sorted(f"independent.{claim.row['independent']}" for claim in own if claim.other_answer))
    tests = {claim.others[0].row["test"].removeprefix("all_subjects.") for claim in own if claim.others}
    totals = dict(counts) | {
        "model.reproduced.fragile": sum(claim.answer == FRAGILE for claim in claims),
        "model.reproduced.firm": sum(claim.answer == FIRM for claim in claims),
        "independent.supported.not_specific": sum(claim.other_answer == UNSPECIFIC for claim in own),
        "independent.conceptual": sum(bool(claim.row["conceptual"]) for claim in own),
        "independent.distinct_tests": len(tests),
    }
    return pd.DataFrame({"test": [name.replace(" ", "_") for name in totals], "value": totals.values()})


def overview_tables(verdicts: pd.DataFrame, claims: Sequence[ClaimRecord]) -> dict[str, pd.DataFrame]:
    numbered = verdicts.dropna(subset=["published", "obtained"])
    # A ratio to a published "no effect" would mean nothing.
    numbered = numbered[(numbered["measure"] == "t") | (numbered["kind"] != "no effect")]
    numbered = numbered[numbered["kind"] != "error"]  # these have a figure of their own
    papers = {claim.id: PAPERS[claim.printed.paper].title for claim in claims}
    numbered = numbered.assign(paper=numbered["id"].map(papers))
    tables = {f"{basis}_claims": rows for basis, rows in numbered.groupby("basis")}
    others = verdicts[~verdicts["id"].isin(numbered["id"])]
    tables["model_outcomes"] = others[(others["basis"] == "model") & (others["verdict"] != NEEDS_DATA)]
    return tables | {"effect_sizes": _effect_sizes(claims)}


def _effect_sizes(claims: Sequence[ClaimRecord]) -> pd.DataFrame:
    """Of the claims that have both a published effect size and a test in other people."""
    rows = [
        (claim.id, claim.printed.paper, claim.printed.claim, claim.printed.kind, effect.sample, *effect.size)
        for claim in claims
        if claim.published_size and claim.others
        for effect in claim.effects
    ]
    columns = ["id", "paper", "claim", "kind", "sample", "measure", "effect_size", "low", "high"]
    return pd.DataFrame(rows, columns=columns).assign(source="human")
