"""Run Snakemake behind one line of progress. Its own output goes to a log."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter, deque
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread

from conflearn.pipeline.job import PREFIX, SUMMARY

# Seconds that a job of each rule takes on a slow core. Only their ratios matter.
COSTS = {"analyse_cohorts": 60, "simulate_accounts": 90, "check_robustness": 60, "simulate_learners": 45}
COSTS |= {"recover_learner": 45, "fit_learners": 60, "fit_benchmark": 30, "analyse_simulated_subjects": 50}
COSTS |= {"simulate_power": 40, "recover_design": 25, "analyse_dataset": 15, "fit_models": 15}
COSTS |= {"simulate_models": 15, "simulate_readings": 15, "gather_evidence": 15, "all": 0, "await_tables": 0}
USUAL_COST, FIGURES_EACH = 4, 9  # a dataset's figures are known only once it is analysed
EVERY_SECONDS = 60  # between lines, where they cannot replace each other


class Progress:
    def __init__(self) -> None:
        self.planned: dict[str, int] = {}
        self.done: Counter[str] = Counter()
        self.steps = (0, 0)
        self._started = self._shown = time.monotonic()

    def read(self, line: str) -> None:
        if found := re.fullmatch(r"(\w+) +(\d+)", line):
            self.planned[found[1]] = int(found[2])
        elif found := re.match(r"Finished jobid: \d+ \(Rule: (\w+)\)", line):
            self.done[found[1]] += 1
        elif found := re.match(r"(\d+) of (\d+) steps", line):
            self.steps = int(found[1]), int(found[2])

    @property
    def share(self) -> float:
        planned = {rule: count for rule, count in self.planned.items() if rule != "total"}
        if planned.keys() & {"write_report", "write_dataset_report", "figures"}:
            unseen = planned.get("analyse_dataset", 0) - self.done["analyse_dataset"]
            known = planned.get("draw_figure", 0) + max(self.steps[1] - self.planned.get("total", 0), 0)
            planned["draw_figure"] = known + FIGURES_EACH * unseen
        done, whole = (
            sum(COSTS.get(rule, USUAL_COST) * n for rule, n in each.items()) for each in (self.done, planned)
        )
        return min(done / max(whole, 1), 0.99)

    def text(self) -> str:
        share, spent = self.share, time.monotonic() - self._started
        left = spent * (1 - share) / share if share > 0.03 else None
        when = "estimating the time left" if left is None else f"about {_duration(left)} left"
        return f"[{'#' * round(20 * share):<20}] {share:4.0%}, {when}"

    def show(self) -> None:
        if "total" not in self.planned:
            return
        if sys.stderr.isatty():
            print(
                f"\r\033[K{self.text()[: shutil.get_terminal_size().columns - 1]}",
                end="",
                file=sys.stderr,
                flush=True,
            )
        elif time.monotonic() - self._shown > EVERY_SECONDS:
            self._shown = time.monotonic()
            print(self.text(), file=sys.stderr, flush=True)


def _duration(seconds: float) -> str:
    return f"{max(round(seconds / 5) * 5, 5)} s" if seconds < 90 else f"{seconds / 60:.0f} min"


def _say(text: str) -> None:
    print("\r\033[K" * sys.stderr.isatty() + text, file=sys.stderr, flush=True)


def run_quietly(command: Sequence[str]) -> int:
    """Warnings about the data come at once. What is no build, such as a listing, is shown whole."""
    with TemporaryDirectory() as folder:
        summary, lines, progress, said = Path(folder, "summary.json"), [], Progress(), set()
        process = subprocess.Popen(
            command,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            env=os.environ | {SUMMARY: str(summary)},
        )
        # Ctrl-C reaches Snakemake too, which must be left to tidy up.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        queue: SimpleQueue[str | None] = SimpleQueue()
        Thread(
            target=deque, args=(map(queue.put, chain(process.stderr or (), [None])), 0), daemon=True
        ).start()
        while True:
            try:
                if (line := queue.get(timeout=1)) is None:
                    break
                lines.append(line := line.rstrip())
                progress.read(line)
                if line.startswith(f"{PREFIX}warning") and line not in said:
                    said.add(line)
                    _say(line)
            except Empty:
                pass
            progress.show()
        code = process.wait()
        messages = json.loads(summary.read_text(encoding="utf-8")) if summary.exists() else None
    for text in _closing(lines, messages, said, code, "total" in progress.planned):
        _say(text)
    return code


def _closing(lines: list[str], summary: dict | None, said: set[str], code: int, has_run: bool) -> list[str]:
    notices = [line for line in lines if line.startswith(PREFIX) and line not in said]
    if any(line.startswith("Nothing to be done") for line in lines) and not code:
        return [*notices, "Nothing to be done: the results are up to date."]
    if not has_run:
        return [
            line
            for line in lines
            if not re.match(r"Using (workflow specific )?profile|Building DAG|Assuming unres", line)
        ]
    log = next((line.partition(": ")[2] for line in reversed(lines) if line.startswith("Complete log")), None)
    texts = [*notices, *(text for text in (summary or {}).get("messages", ()) if text not in said)]
    if not code:
        return [*texts, *(f"Report: {path}" for path in (summary or {}).get("reports", ()))] or ["Done."]
    causes = (summary or {}).get("causes") or [line for line in lines if not _ROUTINE.match(line)][-25:]
    return [*texts, f"\nThe run stopped{f'; Snakemake logged it in {log}' if log else ''}.", *causes]


_ROUTINE = re.compile(
    r"\[\w{3} \w{3} |Finished jobid|\d+ of \d+ steps|Execute \d|Select jobs|\w+ +\d+$|-+ +-+$|.* s left$|$"
)
