"""Observers and shuffles, in this process. Each time is the best of several."""

import timeit
import tracemalloc

import numpy as np
import twins
from scipy import stats
from studies import built_in, simulated

import conflearn
from conflearn.analyses.confidence.accuracy import VARIABLES
from conflearn.config import load_config
from conflearn.seeds import stream
from conflearn.stats.shuffles import accuracy_correlations
from conflearn.task.sequences import draw_blocks

CONFIG = load_config()
SHUFFLES, LOOPED = 10_000, 100


def best(*works, number=1, repeat=3):
    """Seconds for each. They take turns, so that a slow spell of the machine hits all alike."""
    for work in works:
        work()
    return np.min(
        [[timeit.timeit(work, number=number) / number for work in works] for _ in range(repeat)], axis=0
    )


def block(length):
    design = CONFIG.design.but(stimuli=length)
    return (
        draw_blocks(built_in("sim2015").task, 1, design, stream(CONFIG.seed, "benchmark"))
        .stimuli[0]
        .astype(int)
    )


def observe(stimuli, **options):
    trace = conflearn.observe(stimuli, **options)
    return trace.estimate, trace.confidence


def peak_megabytes(stimuli):
    tracemalloc.start()  # numba's allocations are traced too
    observe(stimuli)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure():
    stimuli = block(380)
    works = (
        lambda: observe(stimuli),
        lambda: conflearn.change_probability(stimuli),
        lambda: twins.numpy_grid_filter(stimuli),
    )
    exact, change_map, grid = 1e3 * best(*works, number=100, repeat=15)
    baseline = f"{grid:.2f} ms, NumPy grid filter"
    yield "`observe`, 380 stimuli", f"{exact:.3f} ms", baseline, f"{grid / exact:.0f}× faster"
    yield (
        "`change_probability`, 380 stimuli",
        f"{change_map:.2f} ms",
        baseline,
        f"{change_map / grid:.2f}× the time",
    )
    yield from _wider(stimuli)
    yield from _long_blocks()
    yield _shuffles()


def _wider(stimuli):
    three = np.where(stream(CONFIG.seed, "third stimulus").random(380) < 0.3, 2, stimuli)
    cases = {
        "`volatility`": lambda: observe(stimuli, model="volatility"),
        "`order=2`": lambda: observe(stimuli, order=2),
        "Three stimuli": lambda: observe(three, symbols="ABC"),
    }
    *times, grid = 1e3 * best(*cases.values(), lambda: twins.numpy_grid_filter(stimuli), number=20, repeat=9)
    for name, own in zip(cases, times, strict=True):
        yield (
            f"{name}, 380 stimuli",
            f"{own:.2f} ms",
            f"{grid:.2f} ms, NumPy grid filter",
            f"{grid / own:.1f}× faster",
        )


def _long_blocks():
    long, short = block(1_000_000), block(100_000)
    times, memory = (
        best(lambda: observe(long), lambda: observe(short), repeat=7),
        [peak_megabytes(long), peak_megabytes(short)],
    )
    yield (
        "1,000,000 stimuli, time",
        f"{times[0]:.2f} s",
        f"{times[1]:.3f} s for 100,000",
        f"{times[0] / times[1]:.1f}×",
    )
    yield (
        "1,000,000 stimuli, memory",
        f"{memory[0]:.0f} MB",
        f"{memory[1]:.1f} MB for 100,000",
        f"{memory[0] / memory[1]:.1f}×",
    )
    steady = stream(CONFIG.seed, "steady").integers(0, 2, 100_000)
    cases = {
        "100,000 stimuli without a change": lambda: observe(steady),
        "100,000 stimuli at p_change 1e-12": lambda: observe(short, p_change=1e-12),
        "100,000 stimuli without a change, at 1e-12": lambda: observe(steady, p_change=1e-12),
    }
    for name, seconds in zip(cases, best(*cases.values(), repeat=1), strict=True):
        yield name, f"{seconds:.2f} s", f"{times[1]:.3f} s", f"{seconds / times[1]:.1f}×"


def _shuffles():
    rng, questions = stream(CONFIG.seed, "shuffles"), simulated("sim2015", 18).questions
    subjects = [
        np.ascontiguousarray(rows[VARIABLES].to_numpy().T) for _, rows in questions.groupby("subject")
    ]

    def kernel():
        for data in subjects:
            accuracy_correlations(data[:2], data[2:], True, SHUFFLES, False, rng)

    def loop():
        for data in subjects:
            for _ in range(LOOPED):
                estimate, confidence = rng.permutation(data[:2], axis=1)
                line = stats.linregress(data[3], confidence)
                stats.pearsonr(
                    abs(estimate - data[2]), abs(confidence - line.intercept - line.slope * data[3])
                )

    fast, slow = best(kernel, loop) * [1, SHUFFLES / LOOPED]
    return (
        "10,000 shuffles, 18 subjects",
        f"{fast:.2f} s",
        f"{slow:.0f} s, scipy loop (scaled from {LOOPED})",
        f"{slow / fast:.0f}× faster",
    )
