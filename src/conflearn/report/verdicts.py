"""Ask each claim its three questions, on the evidence that it is entitled to."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

import pandas as pd

from conflearn.datasets.descriptor import Descriptor
from conflearn.papers.claims import STATED, Claim, Reading, load_claims, load_readings
from conflearn.papers.registry import ROLES
from conflearn.papers.roles import OWN_OBSERVER, PAPERS_RATE, WITH_PATIENTS
from conflearn.report import independent
from conflearn.report.human_rules import describe, judge_human_claim
from conflearn.report.independent import (
    People,
    fits_role,
    independent_rows,
    is_conceptual,
    is_specific,
    overall,
)
from conflearn.report.judgement import NEEDS_DATA, REPRODUCED, Evidence, Judgement, by_setting
from conflearn.report.model_rules import USUALLY, judge_model_claim
from conflearn.report.printed_p import p_mismatch

COLUMNS = [
    *("id", "basis", "dataset", "published", "obtained", "low", "high", "percentile", "verdict", "note"),
    *("borderline", "measure", "source", "kind", "where", "claim", "extension"),
    *("holds_in", "explained_by", "independent", "specific", "conceptual"),
    *("test", "direction_test", "direction", "share_of_positive"),
]
READING_COLUMNS = [
    *("id", "reading", "verdict", "published", "obtained", "low", "high", "measure", "holds_in"),
    *("independent", "note", "dataset", "source"),
]


class Dataset(NamedTuple):
    descriptor: Descriptor
    evidence: pd.DataFrame
    expectations: pd.DataFrame | None = None


class Answers(NamedTuple):
    verdicts: pd.DataFrame
    readings: pd.DataFrame
    independent: pd.DataFrame


@dataclass(frozen=True)
class Court:
    """All the evidence: that of the simulations by their name, and the human datasets."""

    simulated: Mapping[str, Mapping[str, Evidence]]
    people: Sequence[People]
    claims: Mapping[str, Claim]
    reanalysed: Mapping[str, Mapping[str, Evidence]]  # by role

    def hear(self, claim: Claim, setting: str) -> tuple[dict, list[dict]]:
        """The claim's row, and its rows on independent data."""
        rows, answer = [], None
        if claim.basis == "model":
            dataset, judgement = self._on_simulations(claim, setting)
        elif claim.is_reanalysis:
            dataset, judgement = self._on_reanalysis(claim, setting)
        else:
            is_stated = setting in (STATED, WITH_PATIENTS)
            dataset, judgement = self._on_original_data(claim, STATED if is_stated else setting)
            settings = list(dict.fromkeys([STATED, PAPERS_RATE, setting])) if is_stated else [setting]
            rows = independent_rows(claim, self.people, settings, self.claims)
            answer = overall(rows)
        return asdict(claim) | asdict(judgement) | {
            "dataset": dataset,
            "published": float(claim.printed or "nan") if claim.kind != "criterion" else float("nan"),
            "measure": claim.measure,
            "source": dataset and ("human" if claim.basis == "human" else "simulated"),
            "independent": answer,
            "specific": is_specific(rows),
            "conceptual": is_conceptual(rows),
        }, rows

    def _on_simulations(self, claim: Claim, setting: str) -> tuple[str | None, Judgement]:
        single_runs = [name for name in self.simulated if not name.startswith("cohorts/")]
        for name in (f"cohorts/{claim.role}", *single_runs):
            evidence = self.simulated.get(name, {}).get(setting)
            if evidence and not _untested(claim, evidence):
                return name, judge_model_claim(claim, evidence)
        return None, Judgement(NEEDS_DATA, "The simulations, as configured, do not allow its tests.")

    def _on_reanalysis(self, claim: Claim, setting: str) -> tuple[str | None, Judgement]:
        name = ROLES[claim.role].reanalyses
        if evidence := self.reanalysed.get(claim.role, {}).get(setting):
            return name, judge_human_claim(claim, evidence)
        return None, Judgement(NEEDS_DATA, f"The target `powell` judges it, once {name} is at hand.")

    def _on_original_data(self, claim: Claim, setting: str) -> tuple[str | None, Judgement]:
        originals = {
            each.descriptor.role: each for each in self.people if each.descriptor.source == "original"
        }
        role = ROLES[claim.role]
        main, paired = role.pair or (role.name, None)
        own = originals.get(main)
        if own is None:
            return None, Judgement(NEEDS_DATA)
        name = own.descriptor.name
        control = originals.get(paired)
        evidence = own.under.get(OWN_OBSERVER if role.own_observer else setting)
        if paired and not (control and own.control == control.descriptor):
            return None, Judgement(NEEDS_DATA, f"The `control` of {name} must be the original control data.")
        if not fits_role(own, role):
            return None, Judgement(NEEDS_DATA, f"The task or the questions of {name} do not fit its role.")
        if evidence is None or _untested(claim, evidence):
            test = _untested(claim, evidence)[0] if evidence else claim.terms[0].test
            return None, Judgement(NEEDS_DATA, f"{name} does not allow {test}; see what was left out for it.")
        return name, judge_human_claim(claim, evidence)


def judge_claims(
    cohorts: pd.DataFrame,
    single_runs: Mapping[str, pd.DataFrame],
    datasets: Sequence[Dataset],
    reanalyses: Sequence[pd.DataFrame] = (),
) -> Answers:
    """`cohorts` has every cohort's statistics by role; `single_runs` those of the other simulations."""
    simulated = {f"cohorts/{role}": rows for role, rows in cohorts.groupby("role")} | dict(single_runs)
    datasets = [Dataset(*dataset) for dataset in datasets]
    named = {dataset.descriptor.name: dataset.descriptor for dataset in datasets}
    court = Court(
        {name: by_setting(rows) for name, rows in simulated.items()},
        [
            People(each, by_setting(rows), named.get(each.control or ""), _keyed(expectations))
            for each, rows, expectations in datasets
            if not each.simulated
        ],
        {claim.id: claim for claim in load_claims()},
        {str(role): by_setting(rows) for table in reanalyses for role, rows in table.groupby("role")},
    )
    verdicts, readings, others, known = [], [], [], load_readings()
    for claim in court.claims.values():
        stated, rows = court.hear(claim, STATED)
        read = [_read(court, claim, reading) for reading in known if reading.id == claim.id]
        if any(
            each.descriptor.healthy and each.descriptor.name in {row["dataset"] for row in rows}
            for each in court.people
        ):
            read.append(_read(court, claim, Reading(claim.id, "patients included", WITH_PATIENTS, "", "")))
        readings += [stated | {"reading": "as stated"}, *read] if read else []
        verdicts.append(stated | _explanations(claim, stated, read, rows))
        others += rows
    return Answers(
        pd.DataFrame(verdicts)[COLUMNS].replace({"test": {"": None}, "direction_test": {"": None}}),
        pd.DataFrame(readings, columns=READING_COLUMNS).replace({"note": {"": None}}),
        pd.DataFrame(others, columns=independent.COLUMNS).replace({"note": {"": None}}),
    )


def _keyed(expectations: pd.DataFrame | None) -> dict[tuple[str, str, str], dict]:
    rows = [] if expectations is None else expectations.to_dict("records")
    return {(row["setting"], row["tests"], row["test"]): row for row in rows}


def _read(court: Court, claim: Claim, reading: Reading) -> dict:
    return court.hear(reading.of(claim), reading.setting or STATED)[0] | {"reading": reading.reading}


def _explanations(claim: Claim, stated: dict, read: list[dict], others: list[dict]) -> dict[str, str | None]:
    missed = stated["verdict"] not in (REPRODUCED, NEEDS_DATA)
    is_fragile = stated["holds_in"] < USUALLY
    notes = [
        stated["note"],
        "Fragile." if is_fragile and stated["verdict"] == REPRODUCED else "",
        "Borderline." if stated["borderline"] else "",
        claim.cause if missed or is_fragile else "",
        claim.guess,
        p_mismatch(claim),
    ]
    explaining = [row["reading"] for row in read if missed and row["verdict"] == REPRODUCED]
    extension = [f"{row['dataset']} ({row['observer']}): {describe(pd.Series(row))}" for row in others]
    return {
        "note": " ".join(filter(None, notes)) or None,
        "explained_by": "; or ".join(explaining) or None,
        "extension": "; ".join(extension) or None,
    }


def _untested(claim: Claim, evidence: Evidence) -> list[str]:
    return [term.test for term in claim.terms if not evidence.has(term.test)]
