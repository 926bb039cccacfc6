"""What a job's results depend on, by content. A date can go backward, as when a file is unzipped."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import checksum
from conflearn.datasets.locations import participants_file
from conflearn.papers.claims import load_claims
from conflearn.pipeline.discovery import Dataset
from conflearn.pipeline.sources import LEARNER_MODULES, fingerprint, module_sources
from conflearn.pipeline.user_code import user_files
from conflearn.plugins import USUAL_LEARNERS

# Each stage ignores these keys of a descriptor.
TO_TEST = frozenset({"title", "credit", "lab", "procedure", "notes", "url", "experiment"})
TO_FIT = TO_TEST | {"control", "analyses", "contrasts", "adjust_for", "regressors"}
TO_TRACE = TO_FIT | {"models", "ranges", "group_fit", "exclude_below", "exclude_subjects"}
TO_READ = TO_TRACE | {"observer", "role", "response_models"}
# Only the verdicts and the report use these columns of a claim.
WORDING = ("where", "claim", "figure", "guess", "cause", "quantity")


def described(descriptor: Descriptor, ignored: Collection[str] = ()) -> str:
    """The keys that are set, and the code that they call for."""
    keys = descriptor.model_dump_json(exclude=set(ignored), exclude_unset=True)
    return sha256(f"{keys} {fingerprint(_named_code(descriptor, ignored))}".encode()).hexdigest()


def _named_code(descriptor: Descriptor, ignored: Collection[str]) -> list[Path]:
    """The learners and the analyses, beyond the usual ones, that any key but those ignored may call for."""
    models_by_key = {
        "models": descriptor.models or (),
        "group_fit": descriptor.group_fit.models or (),
        "observer": [descriptor.observer.model],
        "regressors": [descriptor.regressors.model],
        "simulate": [descriptor.simulate and descriptor.simulate.account],
    }
    named = {name for key, names in models_by_key.items() if key not in ignored for name in names if name}
    response_models = set() if "response_models" in ignored else set(descriptor.response_models.values())
    users_code: list[Path] = []
    if named - set(USUAL_LEARNERS) or response_models:
        users_code += user_files("models", ["conflearn.learners", "conflearn.response_models"])
    if descriptor.analyses and "analyses" not in ignored:
        users_code += user_files("analyses", ["conflearn.analyses"])
    # A model's name may end in a statistic. A user's code may build on any learner.
    learners = [
        module
        for learner, module in LEARNER_MODULES.items()
        if users_code or any(name.startswith(learner) for name in named)
    ]
    return [*users_code, *map(Path, module_sources(learners))]


def learner_code(model: str) -> str:
    """Of a built-in learner that no descriptor need name."""
    modules = [module for learner, module in LEARNER_MODULES.items() if model == learner]
    return fingerprint(map(Path, module_sources(modules)))


@cache
def claim_facts() -> str:
    """All of every claim but its wording."""
    facts = [replace(claim, **dict.fromkeys(WORDING, "")) for claim in load_claims()]
    return sha256(repr(facts).encode()).hexdigest()


@cache
def headline_tests() -> list[tuple[str, str]]:
    return [(claim.role, claim.terms[0].test) for claim in load_claims() if claim.headline]


def raw_content(dataset: Dataset) -> str:
    """A file that is still to be fetched counts as what it will be."""

    def content(path: Path) -> str:
        source = path if path.exists() else dataset.origin
        return checksum(source) if isinstance(source, Path) else str(dataset.descriptor.sha256).lower()

    named = [
        f"{path.as_posix().partition(f'/{dataset.descriptor.name}/')[2]} {content(path)}"
        for path in dataset.files
    ]
    named += [checksum(path) for path in [participants_file(dataset.descriptor)] if path and path.is_file()]
    return sha256("\n".join(named).encode()).hexdigest()


def stimulus_content(descriptor: Descriptor) -> list[str]:
    """Of the images and sounds that its experiment names."""
    paths = [descriptor.path.parent / name for name in descriptor.experiment.stimulus_files]
    return [checksum(path) for path in paths if path.is_file()]
