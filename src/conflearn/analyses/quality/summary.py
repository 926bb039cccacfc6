"""What a dataset holds, with any warnings about its coding."""

from typing import Any

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.quality.lags import lag_profile
from conflearn.analyses.quality.warnings import coding_warnings
from conflearn.study import Study
from conflearn.wording import learner_in_words


@analysis(
    "quality",
    needs=["any task"],
    tables={
        "quality_summary": "What the dataset holds.",
        "data_label": "The dataset and its observer in a few words, for the top of a figure.",
        "quality_lags": "How estimates follow the stimuli at each lag.",
        "quality_warnings": "Signs that the descriptor misreads the data.",
    },
)
def check_quality(study: Study) -> Result:
    kept, study = study, study.before_exclusion or study
    tables = {
        "quality_summary": _summary(study, kept),
        "data_label": pd.DataFrame({"text": [data_label(study)]}),
    }
    if study.has("estimate"):
        tables["quality_lags"] = lag_profile(study)
    return Result(tables=tables | {"quality_warnings": pd.DataFrame({"warning": coding_warnings(study)})})


def data_label(study: Study) -> str:
    observer, rate = study.observer, study.observer.options.get("p_change")
    expects = ""
    if "p_change" in observer.by_condition:
        expects = " that knows each condition's rate of change"
    elif rate is not None:
        expects = f" that expects a change in {1 / rate:.0f} stimuli" if rate else " that expects no change"
    return f"{study.descriptor.heading}; {learner_in_words(observer.learner.name)} observer{expects}"


def _summary(study: Study, kept: Study) -> pd.DataFrame:
    def span(values: np.ndarray | list) -> str:
        return f"{min(values):,}" + (f" to {max(values):,}" if max(values) > min(values) else "")

    rows = {
        "Subjects": f"{len(study.subjects):,}",
        "Blocks a subject": span(np.bincount(study.subject_codes[study.first])),
        "Stimuli a block": span([block.stop - block.start for block in study.blocks]),
        "Questions a subject": span(np.bincount(study.subject_codes, study.asked).astype(int)),
    }
    if study.outcome.is_bandit:
        rows["Options"] = str(study.outcome.options)
        rows["Rewards"] = f"{np.nanmin(study.stimuli):.4g} to {np.nanmax(study.stimuli):.4g}"
    elif study.outcome.symbols:
        rows["Share of A"] = f"{np.mean(study.stimuli == 0):.1%}"
    else:
        scale = "a circle of" if study.outcome.is_circle else "a line, with means in a range of"
        rows["Outcomes"] = (
            f"{study.stimuli.min():.4g} to {study.stimuli.max():.4g}, on {scale} {study.outcome.width:g}"
        )
    for name in filter(study.has, ("estimate", "confidence", "estimate_rt", "confidence_rt")):
        values = study.questions[name]
        missing, ends = values.isna().sum(), f"{values.min():.3g} to {values.max():.3g}"
        label = name.capitalize().replace("_rt", " reaction time")
        rows[label] = f"{values.count():,} given, {missing:,} missing at questions, from {ends}"
    for name, label in (("choice", "Choices"), ("stimulus_rt", "Reaction times to stimuli")):
        rows |= {label: f"{study.table[name].count():,} given"} if study.has(name) else {}
    if study.unusable:
        rows["Subjects with responses set aside"] = str(len(study.unusable))
    for name in study.descriptor.groups:
        rows[name.capitalize()] = _group_sizes(study, name)
        if len(kept.subjects) < len(study.subjects):
            rows[f"{name.capitalize()}, after exclusion"] = _group_sizes(kept, name)
    observer = study.observer
    settings = filter(
        None,
        (_setting(name, value, name in observer.by_condition) for name, value in observer.options.items()),
    )
    rows["Observer"] = ", ".join([observer.learner.name, str(observer.statistic), *settings])
    return pd.DataFrame({"item": list(rows), "value": list(rows.values())})


def _group_sizes(study: Study, name: str) -> str:
    levels = study.table.groupby("subject", observed=True)[name].first()
    return ", ".join(f"{n} {level}" for level, n in levels.value_counts().sort_index().items() if n)


def _setting(name: str, value: Any, is_scheduled: bool) -> str:
    if is_scheduled:
        return f"{name} by condition"
    if name == "grid":
        return f"a {value}-point grid" if value else "exact inference"
    if name == "lookahead":
        return "allowing for a change before the next stimulus" if value else ""
    if name in ("prior_range", "rates"):
        words = "a uniform prior on" if name == "prior_range" else "rates from"
        return f"{words} {min(value):.3g} to {max(value):.3g}"
    return f"{name} {value:.4g}"
