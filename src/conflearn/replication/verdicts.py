"""Judge every claim on the evidence that it is entitled to."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import pandas as pd

from conflearn.datasets.descriptor import Descriptor
from conflearn.replication.claims import Claim, load_claims, p_mismatch
from conflearn.replication.human_rules import describe, judge_human_claim
from conflearn.replication.judgement import NEEDS_DATA, REPRODUCED, Evidence, Judgement
from conflearn.replication.model_rules import judge_model_claim

COLUMNS = [
    "id",
    "basis",
    "dataset",
    "published",
    "obtained",
    "low",
    "high",
    "percentile",
    "verdict",
    "note",
    "borderline",
    "measure",
    "source",
    "kind",
    "where",
    "claim",
    "extension",
]


@dataclass(frozen=True)
class Source:
    name: str
    evidence: Evidence
    descriptor: Descriptor | None = None


def judge_claims(
    cohorts: pd.DataFrame,
    single_runs: dict[str, pd.DataFrame],
    datasets: Sequence[tuple[Descriptor, pd.DataFrame]],
) -> pd.DataFrame:
    """`cohorts` has every cohort's statistics by role; `single_runs` those of the other simulations."""
    by_role = {role: Source(f"cohorts/{role}", Evidence(rows)) for role, rows in cohorts.groupby("role")}
    others = [Source(name, Evidence(rows)) for name, rows in single_runs.items()]
    people = [Source(each.name, Evidence(rows), each) for each, rows in datasets if not each.simulated]
    rows = []
    for claim in load_claims():
        if claim.basis == "model":
            source = next(
                (each for each in [by_role.get(claim.role), *others] if each and not _untested(claim, each)),
                None,
            )
            judgement = (
                judge_model_claim(claim, source.evidence)
                if source
                else Judgement(NEEDS_DATA, "The simulations, as configured, do not allow its tests.")
            )
        else:
            source, judgement = _on_original_data(claim, people)
        notes = [
            judgement.note,
            "Borderline." if judgement.borderline else "",
            claim.cause if source and judgement.verdict != REPRODUCED else "",
            claim.guess,
            _readings(claim, source),
            p_mismatch(claim),
        ]
        extension = (
            _extension(claim, [each for each in people if each is not source])
            if claim.basis == "human"
            else None
        )
        rows.append(
            asdict(claim)
            | asdict(judgement)
            | {
                "dataset": source.name if source else None,
                "published": float(claim.printed or "nan") if claim.kind != "criterion" else float("nan"),
                "note": " ".join(filter(None, (note.strip() for note in notes))) or None,
                "measure": claim.measure,
                "source": source and ("human" if source.descriptor else "simulated"),
                "extension": extension or None,
            }
        )
    return pd.DataFrame(rows)[COLUMNS]


def _untested(claim: Claim, source: Source) -> list[str]:
    return [term.test for term in claim.terms if not source.evidence.has(term.test)]


def _on_original_data(claim: Claim, people: list[Source]) -> tuple[Source | None, Judgement]:
    originals = {
        each.descriptor.role: each
        for each in people
        if each.descriptor and each.descriptor.source == "original"
    }
    source = originals.get(claim.role.replace("_both", "_main"))
    if source is None or source.descriptor is None:
        return None, Judgement(NEEDS_DATA)
    if claim.role.endswith("_both"):
        control = originals.get(claim.role.replace("_both", "_control"))
        if control is None or source.descriptor.control != control.name:
            return None, Judgement(
                NEEDS_DATA, f"The `control` of {source.name} must be the original control data."
            )
    if untested := _untested(claim, source):
        return None, Judgement(
            NEEDS_DATA, f"{source.name} does not allow {untested[0]}; see what was left out for it."
        )
    return source, judge_human_claim(claim, source.evidence)


def _readings(claim: Claim, source: Source | None) -> str:
    if source is None:
        return ""
    parts = []
    for test in filter(source.evidence.has, claim.readings.split()):
        values = source.evidence[test][claim.measure].dropna()
        spread = " ({:.3g} to {:.3g})".format(*values.quantile([0.005, 0.995])) if len(values) > 1 else ""
        parts.append(f"{test}, {claim.measure} = {values.median():.3g}{spread}")
    return f"Other readings and checks: {'; '.join(parts)}." if parts else ""


def _extension(claim: Claim, people: list[Source]) -> str:
    """The same test on other people: context, never a verdict."""
    test = claim.terms[0].test
    return "; ".join(
        f"{each.name}: {describe(each.evidence[test].iloc[0])}" for each in people if each.evidence.has(test)
    )


def count_verdicts(verdicts: pd.DataFrame) -> pd.DataFrame:
    counts = verdicts.groupby(["basis", "verdict"]).size()
    return pd.DataFrame(
        {
            "test": [f"{basis}.{verdict.replace(' ', '_')}" for basis, verdict in counts.index],
            "value": counts.to_numpy(),
        }
    )


def plotted_claims(verdicts: pd.DataFrame) -> pd.DataFrame:
    """Those with two numbers to compare. A ratio to a published "no effect" would mean nothing."""
    numbered = verdicts.dropna(subset=["published", "obtained"])
    return numbered[(numbered["measure"] == "t") | (numbered["kind"] != "no effect")]
