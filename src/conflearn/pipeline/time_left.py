"""How far a run has come, and how long the rest will take, from the lines that Snakemake logs."""

import re
import time
from collections import Counter
from collections.abc import Callable

# Seconds that a job of each rule usually takes, at the default config; see results/benchmarks.
SECONDS = {
    "all": 0,
    "analyse_cohorts": 14,
    "analyse_dataset": 20,
    "analyse_simulated_subjects": 12,
    "await_tables": 0,
    "check_group_fit": 30,
    "check_robustness": 12,
    "compare_algorithms": 7,
    "compare_designs": 45,
    "draw_figure": 1,
    "fit_benchmark": 2,
    "fit_group": 30,
    "recover_design": 15,
    "recover_learners": 600,
    "recover_model": 150,
    "simulate_accounts": 19,
    "simulate_expectations": 9,
    "simulate_learners": 16,
    "simulate_models": 7,
    "simulate_power": 20,
    "simulate_readings": 7,
    "summarise_learners": 5,
    "summarise_power": 4,
    "tabulate_fits": 10,
    "tune_learners": 3,
}
USUAL_SECONDS = 1.2
FIGURES_A_FOLDER = 8  # which figures a folder gets is known only once it is analysed
TRUST = 0.1  # the usual speed counts for as much as this share of the run would, once it is timed


class Progress:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.planned: Counter[str] = Counter()  # jobs, by rule
        self.done: Counter[str] = Counter()
        self._clock, self._cores = clock, 1
        self._started = self._last_finished = clock()
        self._first_total = self._total = 0

    @property
    def has_begun(self) -> bool:
        return bool(self._total)

    def read(self, line: str) -> None:
        if found := re.fullmatch(r"Provided (?:cores|remote nodes): (\d+).*", line):
            self._cores = int(found[1])
        elif found := re.fullmatch(r"total +(\d+)", line):
            self._first_total = self._total = int(found[1])
            self._started = self._last_finished = self._clock()
        elif found := re.fullmatch(r"(\w+) +(\d+)", line):
            self.planned[found[1]] = int(found[2])
        elif found := re.match(r"Finished jobid: \d+ \(Rule: (\w+)\)", line):
            self.done[found[1]] += 1
            self._last_finished = self._clock()
        elif found := re.match(r"\d+ of (\d+) steps", line):
            self._total = int(found[1])

    @property
    def share(self) -> float:
        """Of the work, in finished jobs."""
        done = _work(self.done)
        return min(done / max(done + _work(self._waiting()), 1), 0.99)

    def seconds_left(self) -> float:
        """The work that is left, at the pace of the run so far."""
        waiting = self._waiting()
        done, left = _work(self.done), _work(waiting)
        longest_job = max(map(_seconds, waiting), default=0)
        # No job uses more than one core, so a run of a few long jobs leaves some cores idle.
        busy_cores = max(min(self._cores, (done + left) / max(longest_job, 1)), 1)
        trusted_work = TRUST * (done + left) + 1

        def pace(until: float, work: float) -> float:
            """Seconds on the clock for each usual second of work, drawn towards the usual pace."""
            return (until - self._started + trusted_work / busy_cores) / (work + trusted_work)

        # When the last job finished, those on the other cores were about halfway.
        begun = (busy_cores - 1) * min(longest_job / 2, done)
        now = self._clock()
        done_since = (now - self._last_finished) / pace(self._last_finished, done + begun)
        # Running jobs can do no more work than they hold, and the estimate must not reach zero.
        under_way = min(begun + done_since, longest_job * busy_cores, left / 2)
        return (left - under_way) * pace(now, done + under_way)

    def text(self) -> str:
        bar = "#" * round(20 * self.share)
        return f"[{bar:<20}] {self.share:4.0%}, about {_duration(self.seconds_left())} left"

    def _waiting(self) -> Counter[str]:
        """The jobs that have not finished, with a guess at the figures that are not yet known."""
        planned = self.planned.copy()
        unknown_folders = planned["await_tables"] - self.done["await_tables"]
        planned["draw_figure"] += self._total - self._first_total + FIGURES_A_FOLDER * unknown_folders
        return planned - self.done


def _seconds(rule: str) -> float:
    return SECONDS.get(rule, USUAL_SECONDS)


def _work(jobs: Counter[str]) -> float:
    return sum(_seconds(rule) * count for rule, count in jobs.items())


def _duration(seconds: float) -> str:
    return f"{max(round(seconds / 5) * 5, 5)} s" if seconds < 90 else f"{seconds / 60:.0f} min"
