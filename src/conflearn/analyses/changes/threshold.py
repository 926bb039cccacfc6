"""Which threshold on the change map detects changes best?"""

import numpy as np
import pandas as pd

from conflearn.analyses.changes.beliefs import patches
from conflearn.analyses.changes.reports import subject_informedness
from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.statements import quantity
from conflearn.models.changes.detections import merge_fragments
from conflearn.stats.group import Measurement
from conflearn.stats.informedness import Scoring
from conflearn.study import Study

THRESHOLDS = tuple(step / 20 for step in range(1, 20))


@analysis(
    "detection threshold",
    needs=["volatility", "changes", "change map", "probabilities"],
    tests={
        "detection.best_threshold{rule}": quantity(
            "the threshold at which the observer detects changes best{rule}"
        )
    },
    tables={"threshold_search": "The observer's informedness at each threshold."},
    rule={
        "": "",
        ".unmerged": " with fragments left unmerged",
        ".per_trial": " with false alarms per trial",
        ".coverage": " with false alarms by coverage",
    },
)
def search_threshold(study: Study) -> Result:
    """As configured, then with fragments left unmerged, then with each way to count false alarms."""
    rules = study.config.detection
    window, distance, rate = rules.window, rules.merge_distance, rules.false_alarm_rate
    readings = {"": (distance, rate), ".unmerged": (0, rate)}
    readings |= {f".{other}": (distance, other) for other in ("per_trial", "coverage")}
    curves, statistics = pd.DataFrame({"threshold": THRESHOLDS}), []
    scored = {each: _scores(study, window, *each) for each in set(readings.values())}
    for name, scores in ((name, scored[each]) for name, each in readings.items()):
        curves[f"informedness{name}"] = curve = pd.DataFrame(scores).mean(axis=1)
        best = THRESHOLDS[int(np.argmax(curve))] if curve.max() > curve.min() else np.nan
        note = (
            "not found: informedness does not vary" if np.isnan(best) else f"informedness {curve.max():.3f}"
        )
        statistics.append(
            Measurement(f"detection.best_threshold{name}", best, n=np.isfinite(scores[0]).sum(), note=note)
        )
    return Result(statistics, {"threshold_search": curves})


def _scores(study: Study, window: int, distance: int, rate: str) -> np.ndarray:
    """[threshold, subject]."""
    scoring = Scoring(window, window, rate)
    return np.array(
        [
            subject_informedness(study, [merge_fragments(b, distance)[:, 1] for b in found], scoring).values
            for found in patches(study, THRESHOLDS).values()
        ]
    )
