"""Snakemake's command line, in a fork of a process that has imported it: the import takes two seconds.

Nothing here imports conflearn, since each copy of the checkout must run its own.
"""

import multiprocessing
import os
import sys
from tempfile import NamedTemporaryFile

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["snakemake.cli"])


def call_snakemake(arguments, folder, environment):
    """Its exit status, and everything that it printed."""
    with NamedTemporaryFile("r") as output:
        process = FORKS.Process(target=_main, args=(arguments, folder, environment, output.name))
        process.start()
        process.join()
        return process.exitcode, output.read()


def _main(arguments, folder, environment, output):
    from snakemake.cli import main

    assert "conflearn" not in sys.modules
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    printed = os.open(output, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(printed, stream.fileno())
    sys.argv = ["snakemake", *arguments]
    main(arguments)
