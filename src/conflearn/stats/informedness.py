"""Hit rate minus false-alarm rate of change reports.

A report covers the positions at which a change would make it a hit. The hit rate is the share of
changes that are covered. The false-alarm rate is, under `coverage`, the share covered among the
positions far from any change, so that chance is 0; under `per_trial`, false reports over the
trials without a change.
"""

from dataclasses import dataclass

import numpy as np

from conflearn.compiled import kernel


@dataclass(frozen=True)
class Scoring:
    before: int  # a report at k covers k - before .. k + after
    after: int
    false_alarm_rate: str = "coverage"

    def tally(self, reports: np.ndarray, changes: np.ndarray, length: int) -> np.ndarray:
        """[set, count] for each sorted set of changes in one block: hits, changes, false alarms, chances."""
        reports, changes = np.ascontiguousarray(reports), np.ascontiguousarray(changes)  # compile once
        return _tally(reports, changes, length, self.before, self.after, self.false_alarm_rate == "per_trial")

    def covered(self, reports: np.ndarray, length: int) -> np.ndarray:
        return _cover(np.ascontiguousarray(reports), length, self.before, self.after)


def informedness(tallies: np.ndarray) -> np.ndarray:
    """From tallies summed over a subject's blocks; NaN without a change or a chance of a false alarm."""
    hits, changes, false_alarms, chances = np.moveaxis(tallies, -1, 0)
    with np.errstate(invalid="ignore", divide="ignore"):
        return hits / changes - false_alarms / chances


@kernel()
def _cover(reports: np.ndarray, length: int, before: int, after: int) -> np.ndarray:
    """True from `before` ahead of each report to `after` past it."""
    covered = np.zeros(length, dtype=np.bool_)
    for report in reports:
        for k in range(max(0, report - before), min(length, report + after + 1)):
            covered[k] = True
    return covered


@kernel()
def _tally(
    reports: np.ndarray, changes: np.ndarray, length: int, before: int, after: int, per_trial: bool
) -> np.ndarray:
    """marks[k + 1] = marks[k] + the reports at k (or its coverage), so a window costs one subtraction."""
    covered, margin = _cover(reports, length, before, after), max(before, after)
    marks = np.zeros(length + 1, dtype=np.int64)  # cumulated below
    for report in reports:
        marks[report + 1] += 1
    for k in range(length):
        marks[k + 1] = marks[k] + (marks[k + 1] if per_trial else covered[k])
    out = np.zeros((len(changes), 4))
    for row in range(len(changes)):
        hits = count = near = near_marks = reached = 0
        for change in changes[row]:
            if change >= length:
                break
            low, reached = max(reached, change - margin), min(length, change + margin + 1)
            hits, count = hits + covered[change], count + 1
            near, near_marks = near + reached - low, near_marks + marks[reached] - marks[low]
        out[row, 0], out[row, 1] = hits, count
        out[row, 2], out[row, 3] = marks[length] - near_marks, length - (count if per_trial else near)
    return out
