"""Select sequences with matched suspicious and non-suspicious streaks."""

from functools import lru_cache

import numpy as np

from conflearn.compiled import kernel
from conflearn.config import Config, StreakRules
from conflearn.datasets.design import Task
from conflearn.errors import InputError
from conflearn.models.observer import Observer
from conflearn.task.accounts import account_observer
from conflearn.task.sequences import Blocks, draw_blocks
from conflearn.task.streaks import Streaks, classified, long_runs

POOL_PER_BLOCK = 12  # candidate blocks drawn in a round, for each one needed
SETS_PER_ROUND = 2000
PICKS_PER_SET = 20


def select_blocks(task: Task, config: Config, rng: np.random.Generator) -> tuple[Blocks, Streaks]:
    """One subject's blocks, and the streaks to probe, indexed through the blocks end to end."""
    design = config.design
    count, length = design.blocks, design.stimuli
    coupled = account_observer("hierarchical", task, config)
    for _ in range(design.search_rounds):
        pool = draw_blocks(task, POOL_PER_BLOCK * count, design, rng)
        streaks, drops = _scored(pool.stimuli.tobytes(), length, coupled, config.streaks)
        criteria = (
            design.streaks_of_each_kind,
            float(design.length_tolerance),
            float(design.least_drop),
        )
        chosen = _search(streaks, streaks.start // length, drops, count, criteria, rng)
        if len(chosen):
            probed = streaks.take(np.sort(chosen))
            blocks, position = np.unique(probed.start // length, return_inverse=True)
            shift = (position - blocks[position]) * length
            return pool[blocks], Streaks(probed.start + shift, probed.end + shift, probed.suspicious)
    raise InputError(
        f"config: no sequences met the streak criteria in {design.search_rounds} rounds of "
        f"{POOL_PER_BLOCK * count} blocks; lower design.streaks_of_each_kind, design.least_drop or "
        "streaks.least_length, or raise design.length_tolerance, design.stimuli or design.search_rounds"
    )


@lru_cache(maxsize=64)
def _scored(pool: bytes, length: int, coupled: Observer, rules: StreakRules) -> tuple[Streaks, np.ndarray]:
    """The streaks in a pool's stimuli, and the fall in confidence over each.

    It is kept because a cohort that is drawn again, under other criteria, starts from the same pools.
    """
    stimuli = np.frombuffer(pool, dtype=np.int8)
    first = np.arange(len(stimuli)) % length == 0
    start, end = long_runs(stimuli, first, rules)
    at_streaks = np.zeros(len(stimuli), dtype=bool)
    at_streaks[np.concatenate([start - 1, start, end, end + 1])] = True
    # The observer need not go past a block's last streak.
    last = np.zeros(len(stimuli) // length, dtype=int)
    np.maximum.at(last, end // length, end % length + 1)
    needed = (np.arange(length) <= last[:, None]).ravel()
    confidence = np.full(len(stimuli), np.nan)
    confidence[needed] = coupled.run(stimuli[needed], first[needed], detailed=at_streaks[needed]).confidence
    streaks = classified(start, end, confidence)
    return streaks, -streaks.change_in(confidence)


@kernel()
def _pick(items: np.ndarray, available: int, count: int, rng: np.random.Generator) -> None:
    """Move a random `count` of the first `available` items to the front."""
    for i in range(count):
        j = i + int(rng.random() * (available - i))
        items[i], items[j] = items[j], items[i]


@kernel()
def _search(
    streaks: Streaks,
    block: np.ndarray,
    drop: np.ndarray,
    blocks: int,
    criteria: tuple,
    rng: np.random.Generator,
) -> np.ndarray:
    """Indices of streaks that meet the criteria, from a random set of blocks; empty if none is found."""
    each_kind, size = criteria[0], block[-1] + 1 if len(block) else 0
    members, held = np.empty((size, 2, len(block)), dtype=np.int64), np.zeros((size, 2), dtype=np.int64)
    for i in range(len(block)):
        kind = int(streaks.suspicious[i])
        members[block[i], kind, held[block[i], kind]] = i
        held[block[i], kind] += 1
    eligible = np.array([b for b in range(size) if held[b, 0] and held[b, 1]], dtype=np.int64)
    candidates, available = np.empty((2, len(block)), dtype=np.int64), np.zeros(2, dtype=np.int64)
    for _ in range(SETS_PER_ROUND if len(eligible) >= blocks else 0):
        _pick(eligible, len(eligible), blocks, rng)
        for kind in range(2):
            available[kind] = 0
            for b in eligible[:blocks]:
                for i in members[b, kind, : held[b, kind]]:
                    candidates[kind, available[kind]] = i
                    available[kind] += 1
        for _ in range(PICKS_PER_SET if min(available[0], available[1]) >= each_kind else 0):
            _pick(candidates[0], available[0], each_kind, rng)
            _pick(candidates[1], available[1], each_kind, rng)
            ordinary, suspicious = candidates[0, :each_kind], candidates[1, :each_kind]
            if _meets(streaks, block, drop, ordinary, suspicious, blocks, criteria):
                return np.concatenate((ordinary, suspicious))
    return np.empty(0, dtype=np.int64)


@kernel()
def _meets(
    streaks: Streaks,
    block: np.ndarray,
    drop: np.ndarray,
    ordinary: np.ndarray,
    suspicious: np.ndarray,
    blocks: int,
    criteria: tuple,
) -> bool:
    """Lengths match, the drop is large enough, each block has both kinds, and no questions collide."""
    each_kind, tolerance, least_drop = criteria
    excess = total_drop = 0.0
    for i in range(each_kind):
        excess += streaks.end[ordinary[i]] - streaks.start[ordinary[i]]
        excess -= streaks.end[suspicious[i]] - streaks.start[suspicious[i]]
        total_drop += drop[suspicious[i]]
    if abs(excess) > tolerance * each_kind or total_drop < least_drop * each_kind:
        return False
    for one in (ordinary, suspicious):
        blocks_seen = 0
        for position, i in enumerate(one):
            is_new = True
            for j in one[:position]:
                is_new = is_new and block[j] != block[i]
            blocks_seen += is_new
            for other in (ordinary, suspicious):
                for j in other:
                    if 0 < streaks.start[j] - streaks.end[i] < 3:  # their questions would collide
                        return False
        if blocks_seen < blocks:
            return False
    return True
