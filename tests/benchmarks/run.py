"""Measure each speed target beside its baseline: ./run benchmark [PART...]"""

import os
import platform
import sys
from functools import partial
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"  # as in the workflow's jobs
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as outside a container
sys.path.insert(0, str(Path(__file__).parents[1]))

if __name__ == "__main__":
    from benchmarks import bandits, fits, group_fits, kernels, means, release, workflow

    suites = {
        "kernels": kernels.measure,
        "mean": means.speed,
        "nulls": means.nulls,
        "identification": means.identification,
        "fits": fits.measure,
        "pipeline": group_fits.measure_beside_release,
        "nuts": group_fits.measure_nuts,
        "bandit": bandits.measure,
        "groups": group_fits.measure_scale,
        "coverage": group_fits.measure_coverage,
        "spreads": group_fits.measure_false_effects,
        "learners": workflow.measure_learners,
        "scale": workflow.measure_scale,
        "studies": workflow.measure_studies,
        "release": release.measure,
        "build": partial(release.measure, with_tests=False),
        "workflow": workflow.measure,
    }
    if unknown := set(sys.argv[1:]) - suites.keys():
        sys.exit(f"no benchmark {unknown.pop()!r}; choose from {', '.join(suites)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Measured | Baseline | Ratio |\n| --- | --- | --- | --- |")
    for suite in sys.argv[1:] or [name for name in suites if name != "build"]:  # `release` includes it
        for row in suites[suite]():
            print(f"| {' | '.join(row)} |", flush=True)
