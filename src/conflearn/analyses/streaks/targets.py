"""The streaks of a study that have a question on either side."""

import numpy as np

from conflearn.study import Study, once_per_design
from conflearn.task.streaks import Streaks, find_streaks


@once_per_design
def target_streaks(study: Study) -> Streaks:
    """The labelled ones, if the dataset has labels; else all, classified by the coupled observer."""
    streaks = find_streaks(
        study.stimuli, study.first, study.trace(study.models["hierarchical"]), study.config.streaks
    )
    streaks = streaks.take(study.asked[streaks.start - 1] & study.asked[streaks.end + 1])
    if not study.has("streak"):
        return streaks
    labelled = study.table["streak"].notna().to_numpy()
    suspicious = (study.table["streak"] == "suspicious").to_numpy()
    # A label may be on the streak itself, or on both of its questions.
    inside, before, after = streaks.start + 1, streaks.start - 1, streaks.end + 1
    on_questions = labelled[before] & labelled[after] & (suspicious[before] == suspicious[after])
    kind = np.where(labelled[inside], suspicious[inside], suspicious[before])
    return streaks._replace(suspicious=kind).take(labelled[inside] | on_questions)
