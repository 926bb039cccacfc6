"""Time commands that take turns on the machine, so that a slow spell falls on all of them alike."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack
from tempfile import TemporaryFile


class Contender:
    """A command that runs only in its turns, and has the whole machine then."""

    def __init__(self, command, folder, turn):
        self.command, self.folder, self.turn = command, folder, turn
        self.seconds, self._process = 0.0, None

    def __enter__(self):
        self._output = TemporaryFile("w+")
        return self

    def __exit__(self, *_):
        if self._process and not self.has_finished:
            os.killpg(self._process.pid, signal.SIGKILL)
        self._output.close()

    @property
    def has_finished(self):
        return self._process is not None and self._process.returncode is not None

    def take_turn(self):
        start = time.perf_counter()
        if self._process:
            os.killpg(self._process.pid, signal.SIGCONT)
        else:
            self._process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                stdout=self._output,
                stderr=self._output,
                start_new_session=True,
            )
        try:
            self._process.wait(self.turn)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGSTOP)
        self.seconds += time.perf_counter() - start
        if self._process.returncode:
            self._output.seek(0)
            raise RuntimeError(self._output.read()[-5000:])


def seconds_in_turns(*contenders):
    """The seconds that each takes, counting its own turns alone."""
    with ExitStack() as stack:
        running = [stack.enter_context(contender) for contender in contenders]
        while running:
            for contender in running:
                contender.take_turn()
            running = [contender for contender in running if not contender.has_finished]
    return [contender.seconds for contender in contenders]
