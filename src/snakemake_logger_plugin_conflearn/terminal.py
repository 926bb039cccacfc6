"""A logger for Snakemake, which shows one line of progress, the jobs' messages, and why a run stopped."""

import logging
import os
import sys
import time
from pathlib import Path

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from snakemake_logger_plugin_conflearn.messages import RELAYED, told_in

EVERY_SECONDS = 60  # between lines of progress, where one cannot replace another
BAR = 20  # characters
CLEAR_LINE = "\r\033[K"
PAGES = ("report.html", "protocol.html")


class Terminal(LogHandlerBase):
    writes_to_stream, writes_to_file = True, False
    has_filter, has_formatter, needs_rulegraph = True, False, False

    def __post_init__(self) -> None:
        os.environ[RELAYED] = "1"
        self._jobs: dict[int, logging.LogRecord] = {}
        self._told: set[str] = set()
        self._shown = time.monotonic()
        self._pages: list[str] = []
        self._causes: list[str] = []  # as the failed jobs gave them
        self._errors: list[str] = []  # as Snakemake did
        self._remarks: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        fields = vars(record)
        match fields.get("event"):
            case LogEvent.RUN_INFO if "stats" in fields:
                self._show_progress(0, fields["stats"]["total"])
            case LogEvent.PROGRESS:
                self._show_progress(fields["done"], fields["total"])
            case LogEvent.JOB_INFO:
                self._jobs[fields["jobid"]] = record
            case LogEvent.JOB_FINISHED if fields["job_id"] in self._jobs:
                job = vars(self._jobs[fields["job_id"]])
                self._pages += [path for path in job["output"] if path.endswith(PAGES)]
                self._say_once(_messages(job["log"]))
            case LogEvent.JOB_ERROR:
                self._causes += _messages(fields["log"])
            case _ if record.levelno >= logging.ERROR:
                self._errors.append(record.getMessage())
            case None if record.levelno == logging.WARNING:
                self._say_once([record.getMessage()])
            case None:
                self._remarks.append(record.getMessage())

    def close(self) -> None:
        self._say_once(self._closing())
        super().close()

    def _closing(self) -> list[str]:
        if self._causes or self._errors:
            stopped = ["The run stopped; Snakemake's log is in .snakemake/log."] if self._jobs else []
            return [*stopped, *(self._causes or self._errors)]
        if self._jobs:
            return [f"Report: {path}" for path in _worth_naming(self._pages)] or ["Done."]
        if any(remark.startswith("Nothing to be done") for remark in self._remarks):
            return ["Nothing to be done: the results are up to date."]
        return self._remarks  # of a command that builds nothing, such as --unlock

    def _say_once(self, messages: list[str]) -> None:
        for message in messages:
            if message not in self._told:
                self._told.add(message)
                print(f"{CLEAR_LINE if sys.stderr.isatty() else ''}{message}", file=sys.stderr, flush=True)

    def _show_progress(self, done: int, total: int) -> None:
        line = f"[{'#' * (BAR * done // total):<{BAR}}] {done} of {total} jobs"
        if sys.stderr.isatty():
            print(CLEAR_LINE + line, end="", file=sys.stderr, flush=True)
        elif time.monotonic() - self._shown > EVERY_SECONDS:
            self._shown = time.monotonic()
            print(line, file=sys.stderr, flush=True)


def _messages(logs: list[str]) -> list[str]:
    return [message for log in logs for message in told_in(Path(log))]


def _worth_naming(pages: list[str]) -> list[str]:
    """The replication's page links to those of the datasets that come with conflearn."""
    from conflearn.pipeline.discovery import SHIPPED

    if "results/report.html" not in pages:
        return pages
    return [path for path in pages if Path(path).parent.name not in SHIPPED]
