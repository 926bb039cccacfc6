"""What a dataset holds, with any warnings about its coding."""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.quality.lags import check_timing, lag_profile
from conflearn.analyses.quality.miscoding import (
    check_choices,
    check_coding,
    check_generative,
    check_scale,
    check_usable,
)
from conflearn.study import Study


@analysis(
    "quality",
    tables={
        "quality_summary": "What the dataset holds.",
        "quality_lags": "How estimates follow the stimuli at each lag.",
        "quality_warnings": "Signs that the descriptor misreads the data.",
    },
)
def check_quality(study: Study) -> Result:
    study = study.before_exclusion or study
    warnings = [check_generative(study), *(check_scale(study, name) for name in study.responses)]
    warnings += [check_choices(study), check_usable(study)]
    tables = {"quality_summary": _summary(study)}
    if study.has("estimate"):
        tables["quality_lags"] = profile = lag_profile(study)
        warnings += [check_timing(profile, study) or check_coding(study)]
    tables["quality_warnings"] = pd.DataFrame({"warning": [text for text in warnings if text]})
    return Result(tables=tables)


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
    options = ", ".join(
        f"{name} {value:.4g}" if isinstance(value, float) else f"{name} {value}"
        for name, value in study.observer.options.items()
    )
    rows["Observer"] = f"{study.observer.learner.name}, {study.observer.statistic}, {options}"
    return pd.DataFrame({"item": list(rows), "value": list(rows.values())})
