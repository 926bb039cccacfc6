"""A planned study's protocol, ready to preregister."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflearn.analyses.words import FITTED
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.model_names import compared_names
from conflearn.experiment.schedule import SECONDS, minutes, phases, schedule
from conflearn.experiment.wording import wording_of
from conflearn.models.choice import Models
from conflearn.papers.claims import STATED, Claim, load_claims
from conflearn.papers.procedures import departures, with_procedure
from conflearn.papers.published_power import published_power, subjects_for_80
from conflearn.papers.registry import PAPERS, ROLES, paper_of
from conflearn.papers.roles import in_role
from conflearn.plots.catalogue import OWN_POWER
from conflearn.report.independent import People, speaks_to, tested_terms
from conflearn.report.judgement import by_setting
from conflearn.report.pages import Section, records, write_page
from conflearn.report.provenance import input_files, provenance
from conflearn.tables import read_table
from conflearn.task.designs import as_planned

SHARES = (1.0, 0.5)  # of the published effect


def write_protocol(
    path: Path, planned: Descriptor, config: Config, control: Descriptor | None, plan_files: Sequence[str]
) -> None:
    """The design, its statistics and any plan are in the folder of `path`."""
    descriptor, config = in_role(with_procedure(planned), config)
    plan, section = descriptor.simulate, Section.of(path.parent, plan_files, descriptor)
    assert plan
    rows = schedule(read_table(path.with_name("design.tsv"), descriptor.factors), descriptor, config)
    main, paper = rows[rows["phase"] == "main"], paper_of(descriptor)
    statistics = read_table(path.with_name("statistics.tsv"))
    claims = testable_claims(descriptor, statistics, control) if paper else []
    write_page(
        path,
        "protocol.html.j2",
        descriptor=descriptor,
        plan=plan,
        section=section,
        tables=section.tables,
        config=config,
        design=as_planned(config, descriptor).design,
        paper=paper,
        role=ROLES.get(descriptor.role or ""),
        phases=phases(descriptor),
        sizes=_sizes(main),
        minutes=np.mean([minutes(subject_rows, descriptor) for _, subject_rows in rows.groupby("subject")]),
        seconds=SECONDS,
        own_power=OWN_POWER if plan_files else None,
        words=FITTED,
        wording=wording_of(descriptor),
        subjects=records(main.drop_duplicates("subject")),
        observer=Models(descriptor, config).reference().learner.name,
        models=compared_names(descriptor),
        claims=[_with_power(claim, plan.subjects) for claim in claims],
        descriptions=dict(zip(statistics["test"], statistics["description"], strict=True)),
        departures=departures(planned, config),
        provenance=provenance(config, input_files([descriptor])),
    )


def testable_claims(
    descriptor: Descriptor, statistics: pd.DataFrame, control: Descriptor | None
) -> Sequence[Claim]:
    """The two papers' claims about people that this design can test, going by its simulated tests."""
    people = People(descriptor, by_setting(statistics), control)
    return [
        claim
        for claim in load_claims()
        if claim.basis == "human" and PAPERS[claim.paper].is_subject and speaks_to(people, claim)
        # Whether a control has an effect to control for is known only once the data are in.
        if tested_terms(replace(claim, controls=""), people.under[STATED])
    ]


def _sizes(main: pd.DataFrame) -> dict[str, tuple[int, int]]:
    """The least and the most of each."""
    counts = {
        "blocks": main.groupby("subject")["block"].nunique(),
        "stimuli": main.groupby(["subject", "block"]).size(),
        "questions": main.groupby("subject")["question"].sum(),
    }
    return {name: (int(values.min()), int(values.max())) for name, values in counts.items()}


def _with_power(claim: Claim, subjects: int) -> dict[str, Any]:
    has_size = claim.kind == "effect" and not np.isnan(claim.effect_size)
    return {
        "claim": claim,
        "power": [
            {
                "rate": float(published_power(claim, share, np.array(subjects))),
                "needed": subjects_for_80(claim, share),
            }
            for share in (SHARES if has_size else ())
        ],
    }
