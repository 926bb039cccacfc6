"""The `conflearn` command."""

import argparse
import os
import sys
from pathlib import Path

from conflearn.bundle import BUNDLE
from conflearn.errors import InputError

LOCAL_CONFIG = Path("config/config.yaml")


def main() -> None:
    if sys.argv[1:2] == ["run"]:  # argparse would claim some of Snakemake's flags
        os.execv(sys.executable, [sys.executable, "-m", "snakemake", *snakemake_arguments(sys.argv[2:])])
    parser = argparse.ArgumentParser(
        prog="conflearn", description="Replicate two papers on confidence during learning."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="run the workflow in this folder; further arguments go to Snakemake")
    inspect = commands.add_parser("inspect", help="show what a raw file holds, and draft its descriptor")
    inspect.add_argument("file", type=Path)
    inspect.add_argument("--encoding", default="utf-8-sig", help="of a text file (default: UTF-8)")
    arguments = parser.parse_args()

    from conflearn.datasets.inspection import inspect_file  # `run` has no use for pandas

    try:
        sys.stdout.buffer.write(f"{inspect_file(arguments.file, arguments.encoding)}\n".encode())
    except InputError as error:
        sys.exit(f"conflearn: {error}")


def snakemake_arguments(given: list[str]) -> list[str]:
    slurm = str(BUNDLE / "profiles/slurm")
    given = [part for each in given for part in (each.split("=") if each == "--profile=slurm" else [each])]
    given = [
        slurm if pair == ("--profile", "slurm") else pair[1]
        for pair in zip(["", *given], given, strict=False)
    ]
    has_own_config = any(argument.startswith("--configfile") for argument in given)
    local = LOCAL_CONFIG.is_file() and Path.cwd().resolve() != BUNDLE and not has_own_config
    return [*["--configfile", str(LOCAL_CONFIG)] * local, "--snakefile", str(BUNDLE / "Snakefile"), *given]
