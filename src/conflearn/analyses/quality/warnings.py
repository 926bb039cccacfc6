"""Every warning about how a dataset is coded."""

from conflearn.analyses.quality.effort import ANSWERS, check_haste, check_sameness
from conflearn.analyses.quality.lags import (
    check_choice_timing,
    check_confidence_timing,
    check_reaction_timing,
    check_timing,
    lag_profile,
)
from conflearn.analyses.quality.miscoding import (
    check_choice_coding,
    check_choices,
    check_coding,
    check_generative,
    check_mean_coding,
    check_scale,
    check_usable,
)
from conflearn.analyses.quality.noise import check_noise
from conflearn.analyses.quality.reversals import check_reversals
from conflearn.analyses.quality.rewards import check_reward_direction, check_rewards, check_schedule
from conflearn.analyses.quality.times import check_onsets, check_timeouts, check_unit
from conflearn.fitting.conditions import crossed_conditions
from conflearn.study import Study


def coding_warnings(study: Study) -> list[str]:
    """Quick enough to run as soon as a file is read."""
    study = study.usable()
    warnings = [
        *(check_scale(study, name) for name in study.responses),
        check_choices(study),
        check_usable(study),
    ]
    if study.outcome.is_bandit:
        warnings += [check_reward_direction(study), check_schedule(study)]
    else:
        warnings += _of_stimuli(study)
    for name in filter(study.has, ("stimulus_rt", "choice_rt", "estimate_rt", "confidence_rt")):
        # The experiment page's unit is known, so there a very short time is the subject's own.
        unit = None if study.descriptor.simulated_files else check_unit(study, name)
        warnings += [unit] if unit else [check_timeouts(study, name), check_haste(study, name)]
    warnings += [check_sameness(study, name) for name in filter(study.has, ANSWERS)]
    if study.has("stimulus_rt"):
        warnings.append(check_reaction_timing(study))
    if study.has("onset"):
        warnings.append(check_onsets(study))
    warnings += crossed_conditions(study)[1]
    return [text for text in warnings if text]


def _of_stimuli(study: Study) -> list[str | None]:
    """Do the stimuli fit the task, and the responses the stimuli?"""
    is_probability = study.outcome.is_probability
    warnings = [check_generative(study) if is_probability else check_noise(study)]
    # A fault in the whole sample would set off the checks after it too, and so comes first.
    if study.has("estimate"):
        pooled = check_timing(lag_profile(study), study) or (
            check_coding if is_probability else check_mean_coding
        )(study)
        warnings.append(pooled or (check_reversals(study, "estimate") if is_probability else None))
    if study.has("confidence"):
        warnings += [check_confidence_timing(study), check_reversals(study, "confidence")]
    if study.has("choice"):
        pooled = check_rewards(study) or check_choice_timing(study) or check_choice_coding(study)
        warnings.append(pooled or check_reversals(study, "choice"))
    return warnings
