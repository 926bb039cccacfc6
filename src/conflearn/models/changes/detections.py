"""Discrete detections of changes, from the thresholded change map."""

import numpy as np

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
def _patch_tops(change_map: np.ndarray, threshold: float) -> np.ndarray:
    """(when, where) of each connected patch: its earliest row, and the peak of its first run there."""
    n = len(change_map)
    runs = np.empty((n * (n + 3) // 4 + 1, 3), dtype=np.int64)  # row, first column, one past the last
    parent = np.empty(len(runs), dtype=np.int64)
    count = row_begins = 0
    for t in range(n):
        previous_begins, row_begins = row_begins, count
        k = 0
        while k <= t:
            if change_map[t, k] < threshold:
                k += 1
                continue
            begin = k
            while k <= t and change_map[t, k] >= threshold:
                k += 1
            runs[count, 0], runs[count, 1], runs[count, 2], parent[count] = t, begin, k, count
            for above in range(previous_begins, row_begins):
                if runs[above, 1] < k and runs[above, 2] > begin:
                    one, another = _root(parent, above), _root(parent, count)
                    parent[max(one, another)] = min(one, another)
            count += 1
    tops = np.empty((count, 2), dtype=np.int64)
    found = 0
    for run in range(count):
        if parent[run] == run:
            t, begin, end = runs[run, 0], runs[run, 1], runs[run, 2]
            tops[found, 0], tops[found, 1] = t, _peak(change_map[t], begin, end)
            found += 1
    return tops[:found]


@kernel()
def _peak(row: np.ndarray, begin: int, end: int) -> int:
    """The middle of the highest values: the windows at a row's end can tie to rounding error."""
    highest = row[begin:end].max() - 1e-12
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


def detect_changes(change_map: np.ndarray, threshold: float, merge_distance: int) -> np.ndarray:
    """One row a detection, in the order made: when it is made, and where it puts the change."""
    return merge_fragments(_patch_tops(change_map, threshold), merge_distance)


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
