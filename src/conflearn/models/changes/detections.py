"""Discrete detections of changes, from the thresholded change map."""

from collections.abc import Iterable

import numpy as np
from numba import uint64

from conflearn.compiled import kernel
from conflearn.statistic import Statistic


@kernel()
def _root(parent: np.ndarray, run: int) -> int:
    """Union-find: follow parent[run] until a run is its own parent, halving the path on the way."""
    while parent[run] != run:
        parent[run] = parent[parent[run]]
        run = parent[run]
    return run


@kernel()
def _runs_above(change_map: np.ndarray, threshold: float, within: np.ndarray) -> np.ndarray:
    """The runs of cells that reach the threshold, inside other runs. A run is its row, start and stop."""
    most = 0
    for span in range(len(within)):
        most += (within[span, 2] - within[span, 1] + 1) // 2
    runs, count = np.empty((most, 3), dtype=np.int64), 0
    for span in range(len(within)):
        t, k, stop = within[span, 0], uint64(within[span, 1]), uint64(within[span, 2])
        row = change_map[t]
        while k < stop:
            while k < stop and row[k] < threshold:
                k += uint64(1)
            begin = k
            while k < stop and not row[k] < threshold:
                k += uint64(1)
            if k > begin:
                runs[count, 0], runs[count, 1], runs[count, 2] = t, begin, k
                count += 1
    return runs[:count]


@kernel()
def _patch_tops(change_map: np.ndarray, runs: np.ndarray) -> np.ndarray:
    """(when, where) of each connected patch: its earliest row, and the peak of its first run there."""
    parent, first_above = np.empty(len(runs), dtype=np.int64), 0
    for run in range(len(runs)):
        t, begin, end = runs[run, 0], runs[run, 1], runs[run, 2]
        parent[run] = run
        while runs[first_above, 0] < t - 1 or (runs[first_above, 0] < t and runs[first_above, 2] <= begin):
            first_above += 1
        above = first_above
        while runs[above, 0] < t and runs[above, 1] < end:
            one, another = _root(parent, above), _root(parent, run)
            parent[max(one, another)] = min(one, another)
            above += 1
    tops, found = np.empty((len(runs), 2), dtype=np.int64), 0
    for run in range(len(runs)):
        if parent[run] == run:
            t, begin, end = runs[run, 0], runs[run, 1], runs[run, 2]
            tops[found, 0], tops[found, 1] = t, _peak(change_map[t], begin, end)
            found += 1
    return tops[:found].copy()


@kernel()
def _peak(row: np.ndarray, begin: int, end: int) -> int:
    """The middle of the highest values: the windows at a row's end can tie to rounding error."""
    highest = 0.0
    for k in range(begin, end):
        highest = max(highest, row[k] - 1e-12)
    while row[begin] < highest:
        begin += 1
    while row[end - 1] < highest:
        end -= 1
    return (begin + end - 1) // 2


@kernel()
def merge_fragments(detections: np.ndarray, distance: int) -> np.ndarray:
    """Drop each detection placed less than `distance` from an earlier one."""
    kept = np.empty_like(detections)
    count = 0
    for i in range(len(detections)):
        is_new = True
        for j in range(count):
            is_new = is_new and abs(detections[i, 1] - kept[j, 1]) >= distance
        if is_new:
            kept[count, 0], kept[count, 1] = detections[i, 0], detections[i, 1]
            count += 1
    return kept[:count]


def patches_at(change_map: np.ndarray, thresholds: Iterable[float]) -> dict[float, np.ndarray]:
    """For each threshold, one row a patch. A higher threshold need only look inside a lower one's patches."""
    rows = np.arange(len(change_map))
    runs, found = np.column_stack([rows, np.zeros_like(rows), rows + 1]), {}
    for threshold in sorted(thresholds):
        runs = _runs_above(change_map, threshold, runs)
        found[threshold] = _patch_tops(change_map, runs)
    return found


def detect_changes(change_map: np.ndarray, threshold: float, merge_distance: int) -> np.ndarray:
    """One row a detection, in the order made: when it is made, and where it puts the change."""
    return merge_fragments(patches_at(change_map, [threshold])[threshold], merge_distance)


def samples_since(stimuli: np.ndarray, statistic: Statistic, detections: np.ndarray) -> np.ndarray:
    """Observations of the relevant transition since the latest change detected so far."""
    start = np.zeros(len(stimuli), dtype=int)
    np.maximum.at(start, detections[:, 0], detections[:, 1])
    start, now = np.maximum.accumulate(start), np.arange(len(stimuli))
    if len(statistic.contexts) == 1:
        return now + 1 - start
    b_before = np.concatenate([[0], np.cumsum(stimuli, dtype=int)])
    context_start = np.maximum(start - 1, 0)
    after_b = b_before[now] - b_before[context_start]
    return np.where(stimuli == 1, after_b, now - context_start - after_b)
