"""Every warning about how a dataset is coded."""

from conflearn.analyses.conditions import crossed_conditions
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
    warnings += crossed_conditions(study)[1]
    return [text for text in warnings if text]
