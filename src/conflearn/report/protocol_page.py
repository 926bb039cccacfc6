"""A planned study's protocol, ready to preregister."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflearn.analyses.quality.effort import FASTEST, MOST_ALIKE
from conflearn.analyses.without_exclusion import REPEATED
from conflearn.analyses.words import FITTED
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.model_names import compared_names
from conflearn.experiment.schedule import SECONDS, minutes, phases, schedule
from conflearn.experiment.stimuli import stimuli_of
from conflearn.experiment.wording import as_read, wording_of
from conflearn.models.choice import Models
from conflearn.papers.claims import STATED, Claim, load_claims
from conflearn.papers.procedures import departures, with_procedure
from conflearn.papers.published_power import published_power, subjects_for_80
from conflearn.papers.registry import PAPERS, ROLES, paper_of
from conflearn.papers.roles import in_role
from conflearn.planning.shortfalls import low_power, too_few_questions, weak_tests
from conflearn.plots.catalogue import OWN_POWER
from conflearn.report.independent import People, speaks_to, tested_terms
from conflearn.report.judgement import by_setting
from conflearn.report.pages import Section, write_page
from conflearn.report.provenance import input_files, provenance
from conflearn.tables import read_table, records
from conflearn.task.designs import as_planned

SHARES = (1.0, 0.5)  # of the published effect


def write_protocol(
    path: Path, planned: Descriptor, config: Config, control: Descriptor | None, plan_files: Sequence[str]
) -> list[str]:
    """Gives its warnings about the design. That, its statistics and any plan are in the folder of `path`."""
    descriptor, config = in_role(with_procedure(planned), config)
    plan, section = descriptor.simulate, Section.of(path.parent, plan_files, descriptor)
    assert plan
    rows = schedule(read_table(path.with_name("design.tsv"), descriptor.factors), descriptor, config)
    main, paper = rows[rows["phase"] == "main"], paper_of(descriptor)
    statistics = read_table(path.with_name("statistics.tsv"))
    claims = testable_claims(descriptor, statistics, control) if paper else []
    powered = [_with_power(claim, plan.subjects) for claim in claims]
    own = [each for each in powered if each["claim"].role == descriptor.role]
    main_claims = [each for each in own if each["claim"].headline] or own
    published = [(each["claim"].claim, each["power"][0]["rate"]) for each in main_claims if each["power"]]
    warnings = [*too_few_questions(main, descriptor, config), *weak_tests(published, plan.subjects)]
    of_power = low_power(pd.DataFrame(section.tables["power"]), descriptor) if plan_files else []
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
        minutes=minutes(rows, descriptor),
        warnings=[*warnings, *of_power],
        stimuli={name: stimuli_of(descriptor, name) for name in rows["modality"].unique()},
        as_read=partial(as_read, descriptor=descriptor),
        repeated_tests=_repeated(statistics),
        fastest=FASTEST,
        most_alike=MOST_ALIKE,
        seconds=SECONDS,
        own_power=OWN_POWER if plan_files else None,
        words=FITTED,
        wording=wording_of(descriptor),
        subjects=records(main.drop_duplicates("subject")),
        observer=Models(descriptor, config).reference().learner.name,
        models=compared_names(descriptor),
        claims=powered,
        main_claims=main_claims,
        descriptions=dict(zip(statistics["test"], statistics["description"], strict=True)),
        departures=departures(planned, config),
        provenance=provenance(config, input_files([descriptor])),
    )
    return warnings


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


def _repeated(statistics: pd.DataFrame) -> list[str]:
    """Those analyses that this design allows, of the ones that are run again with nobody excluded."""
    tests = set(statistics["test"])
    return [words for test, words in REPEATED.values() if f"all_subjects.{test}" in tests]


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
