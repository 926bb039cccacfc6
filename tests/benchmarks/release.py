"""A build from clean and then the tests, in the last commit and in the release. It needs the git history."""

import re
import tempfile
import time
from pathlib import Path

import pandas as pd
from benchmarks.turns import Contender, seconds_in_turns
from benchmarks.workflow import DATA, MIRROR, WITH_MIRROR
from projects import ROOT, call

RELEASE = "c6bb111"
BUILD = ["--cores", "2", *WITH_MIRROR]
RUN = ["env", "-u", "OMP_NUM_THREADS", "./run"]  # as a user would
# Seconds. They are in the target's ratio, so that the two builds end at about the same time.
OUR_TURN, RELEASES_TURN = 3, 5


def checked_out(commit, folder):
    """With an environment of its own, whose set-up is not timed."""
    call(["git", "clone", "--quiet", "--no-checkout", str(ROOT), str(folder)], ROOT)
    call(["git", "checkout", "--quiet", commit], folder)
    call(["./run", "setup"], folder)
    return folder


def timed(folder, *arguments):
    """The seconds that `./run` takes, and what it prints."""
    start = time.perf_counter()
    output = call([*RUN, *arguments], folder, CONFLEARN_SHARED=str(MIRROR.parent))
    return time.perf_counter() - start, output


def beside(work, ours, released, note):
    return work, f"{ours:.0f} s; {note}", f"{released:.0f} s at {RELEASE}", f"{ours / released:.2f}×"


def results_of(folder):
    return {path.relative_to(folder) for path in folder.glob("results/**/*") if path.is_file()}


def usage_by_rule(folder):
    records = folder / "results/benchmarks"
    jobs = pd.concat(
        pd.read_csv(path, sep="\t").assign(rule=path.relative_to(records).parts[0].removesuffix(".tsv"))
        for path in records.rglob("*.tsv")
    )
    # Processor time, since a job's own clock goes on through the other build's turns.
    usage = jobs.groupby("rule").agg(
        jobs=("s", "size"), seconds=("cpu_time", "sum"), memory=("max_rss", "max")
    )
    return usage.sort_values("seconds", ascending=False)


def rerun_after(folder, file, old, new):
    """The seconds that `./run` takes after an edit, and the rules that it runs."""
    path, logs, started = folder / "src/conflearn" / file, folder / "results/logs", time.time()
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    seconds = timed(folder, *BUILD)[0]
    fresh = [log.relative_to(logs) for log in logs.rglob("*.log") if log.stat().st_mtime > started]
    rules = sorted({log.parts[0].removesuffix(".log") for log in fresh})
    return f"{seconds:.0f} s; reruns {', '.join(rules) or 'nothing'}"


def measure(with_tests=True):
    with tempfile.TemporaryDirectory() as scratch:
        head = call(["git", "rev-parse", "HEAD"], ROOT).strip()
        now, release = checked_out(head, Path(scratch, "now")), checked_out(RELEASE, Path(scratch, "release"))
        builds = seconds_in_turns(
            Contender([*RUN, *BUILD], now, OUR_TURN), Contender([*RUN, *BUILD], release, RELEASES_TURN)
        )
        lacking, usage = results_of(release) - results_of(now), usage_by_rule(now)
        note = f"lacks {len(lacking)} of the release's files; {usage.memory.max():.0f} MB a job at most"
        yield beside(f"`./run` from clean, {DATA}", *builds, note)
        for rule in usage.itertuples():
            yield f"… `{rule.Index}`", f"{rule.seconds:.0f} s in {rule.jobs} of the jobs", "", ""
        reworded = rerun_after(now, "papers/heilbron2019/claims.tsv", " the ", " THE ")
        yield "`./run` after a claim is reworded", reworded, "", ""
        edited = rerun_after(now, "models/learners/hgf.py", "import numpy", "# Edited.\nimport numpy")
        yield "`./run` after an edit to a learner that no paper uses", edited, "", ""
        if not with_tests:
            return
        (ours, output), (released, released_output) = timed(now, "test"), timed(release, "test")
        counts = [re.findall(r"(\d+) passed", text)[-1] for text in (output, released_output)]
        yield beside("`./run test`, after that build", ours, released, f"{' tests against '.join(counts)}")
