"""`conflearn run`: Snakemake's own command line, on this workflow and with a quieter terminal."""

import io
import re
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryFile

from snakemake.cli import args_to_api, parse_args

from conflearn.bundle import BUNDLE
from conflearn.config import Include
from conflearn.errors import InputError

FULL_LOG = "--full-log"
# A file in one of these folders is made with all the others there.
IN_FOLDER = re.compile(r"^(results/(?:[^/]+/)+?(?:tables|figures|regressors|sequences))/.*")


def run(given: list[str]) -> bool:
    parser, arguments = parsed(given)
    check_writable(arguments.directory or Path())
    return args_to_api(arguments, parser)


def parsed(given: list[str]) -> tuple[ArgumentParser, Namespace]:
    words = [word for word in _with_slurm_profile(given) if word != FULL_LOG]
    parser, arguments = _parsed_quietly(["--snakefile", str(BUNDLE / "Snakefile"), *words])
    if arguments.targets:
        included = [target for target in arguments.targets if target in Include.model_fields]
        arguments.config = [*(arguments.config or ()), *(f"include={{{key}: true}}" for key in included)]
        arguments.targets = [IN_FOLDER.sub(r"\1", target) for target in arguments.targets]
        arguments.targets.append("results/provenance.json")
    if not (FULL_LOG in given or arguments.verbose or arguments.debug or arguments.dryrun):
        arguments.logger = arguments.logger or ["conflearn"]
    return parser, arguments


def _with_slurm_profile(given: list[str]) -> list[str]:
    words = [word for each in given for word in (each.split("=") if each == "--profile=slurm" else [each])]
    for place, word in enumerate(words[:-1]):
        if (word, words[place + 1]) == ("--profile", "slurm"):
            words[place + 1] = str(BUNDLE / "profiles/slurm")
    return words


def _parsed_quietly(words: list[str]) -> tuple[ArgumentParser, Namespace]:
    """Snakemake would announce the workflow's profile at every run."""
    said = io.StringIO()
    try:
        with redirect_stderr(said):
            return parse_args(words)
    except SystemExit:
        sys.stderr.write(said.getvalue())
        raise


def check_writable(project: Path) -> None:
    """Snakemake would stop with a traceback."""
    for name in ("results", ".snakemake") if project.is_dir() else ():
        folder = project / name if (project / name).is_dir() else project
        try:
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise InputError(
                f"cannot write in {folder.resolve()} ({error.strerror}); run in a folder that you can write "
                "to, with a copy of data/ or a link to it"
            ) from None
