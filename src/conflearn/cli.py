"""The `conflearn` command. Each subcommand imports only what it needs."""

import argparse
import sys
from pathlib import Path

from conflearn.errors import InputError


def main() -> None:
    try:
        if sys.argv[1:2] == ["run"]:  # argparse would claim some of Snakemake's flags
            _run(sys.argv[2:])
        else:
            _inspect(_parser().parse_args())
    except InputError as error:
        sys.exit(f"conflearn: {error}")


def _run(given: list[str]) -> None:
    from conflearn.pipeline.command import run

    sys.exit(0 if run(given) else 1)


def _inspect(arguments: argparse.Namespace) -> None:
    from conflearn.datasets.inspection import inspect_file

    sys.stdout.buffer.write(f"{inspect_file(arguments.file, arguments.encoding)}\n".encode())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="conflearn", description="Replicate two papers on confidence during learning."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "run",
        help="run the workflow in this folder; arguments go to Snakemake, and --full-log shows its output",
    )
    inspect = commands.add_parser("inspect", help="show what a raw file holds, and draft its descriptor")
    inspect.add_argument("file", type=Path)
    inspect.add_argument("--encoding", default="utf-8-sig", help="of a text file (default: UTF-8)")
    return parser
