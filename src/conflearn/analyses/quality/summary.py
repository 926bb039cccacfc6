"""What a dataset holds, with any warnings about its coding."""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.quality.lags import check_choice_timing, check_timing, lag_profile
from conflearn.analyses.quality.miscoding import (
    check_choice_coding,
    check_choices,
    check_coding,
    check_generative,
    check_scale,
    check_usable,
)
from conflearn.study import Study


@analysis(
    "quality",
    needs=["any stimuli"],
    tables={
        "quality_summary": "What the dataset holds.",
        "quality_lags": "How estimates follow the stimuli at each lag.",
        "quality_warnings": "Signs that the descriptor misreads the data.",
    },
)
def check_quality(study: Study) -> Result:
    study = study.before_exclusion or study
    tables = {"quality_summary": _summary(study)}
    if study.has("estimate"):
        tables["quality_lags"] = lag_profile(study)
    return Result(tables=tables | {"quality_warnings": pd.DataFrame({"warning": coding_warnings(study)})})


def coding_warnings(study: Study) -> list[str]:
    """Quick enough to run as soon as a file is read."""
    study = study.usable()
    warnings = [check_generative(study), *(check_scale(study, name) for name in study.responses)]
    warnings += [check_choices(study), check_usable(study)]
    if study.has("estimate"):
        warnings += [check_timing(lag_profile(study), study) or check_coding(study)]
    if study.has("choice"):
        warnings += [check_choice_timing(study) or check_choice_coding(study)]
    if study.has("stimulus_rt") and (typical := study.table["stimulus_rt"].median()) > 50:
        warnings += [f"The median `stimulus_rt` is {typical:.0f} seconds: set `rt_unit: ms`."]
    if study.has("onset") and (gap := study.table["onset"].diff()[~study.first].median()) > 100:
        warnings += [f"Stimuli come every {gap:.0f} seconds: set `onset_unit: ms`."]
    return [text for text in warnings if text]


def _summary(study: Study) -> pd.DataFrame:
    def span(values: np.ndarray | list) -> str:
        return f"{min(values):,}" + (f" to {max(values):,}" if max(values) > min(values) else "")

    rows = {
        "Subjects": f"{len(study.subjects):,}",
        "Blocks a subject": span(np.bincount(study.subject_codes[study.first])),
        "Stimuli a block": span([block.stop - block.start for block in study.blocks]),
        "Questions a subject": span(np.bincount(study.subject_codes, study.asked).astype(int)),
        "Share of A": f"{np.mean(study.stimuli == 0):.1%}",
    }
    for name in filter(study.has, ("estimate", "confidence", "estimate_rt", "confidence_rt")):
        values = study.questions[name]
        missing, ends = values.isna().sum(), f"{values.min():.3g} to {values.max():.3g}"
        label = name.capitalize().replace("_rt", " reaction time")
        rows[label] = f"{values.count():,} given, {missing:,} missing at questions, from {ends}"
    for name, label in (("choice", "Choices"), ("stimulus_rt", "Reaction times to stimuli")):
        rows |= {label: f"{study.table[name].count():,} given"} if study.has(name) else {}
    people = study.table.groupby("subject", observed=True)[list(study.descriptor.groups)].first()
    for name in people:
        rows[name.capitalize()] = ", ".join(
            f"{n} {level}" for level, n in people[name].value_counts().sort_index().items() if n
        )
    options = ", ".join(
        f"{name} {value:.4g}" if isinstance(value, float) else f"{name} {value}"
        for name, value in (
            study.observer.options | ({"p_change": "by condition"} if study.observer.schedule else {})
        ).items()
    )
    rows["Observer"] = f"{study.observer.learner.name}, {study.observer.statistic}, {options}"
    return pd.DataFrame({"item": list(rows), "value": list(rows.values())})
