"""What a job's results depend on, by content. A date can go backward, as when a file is unzipped."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import checksum
from conflearn.datasets.locations import participants_file
from conflearn.datasets.model_names import compared_names, listed_names
from conflearn.datasets.repeated_files import missed_files
from conflearn.papers.claims import load_claims
from conflearn.pipeline.discovery import Dataset
from conflearn.pipeline.sources import LEARNER_MODULES, fingerprint, module_sources
from conflearn.pipeline.user_code import files_naming, has_user_code, offered
from conflearn.plugins import BUILT_IN_LEARNERS, BUILT_IN_RESPONSE_MODELS, USUAL_LEARNERS
from conflearn.statistic import HIGHER_ORDERS, STATISTICS

# Each stage ignores these keys of a descriptor.
TO_TEST = frozenset(
    {"title", "credit", "lab", "procedure", "legend", "notes", "finding", "url", "experiment"}
)
TO_FIT = TO_TEST | {"control", "healthy", "analyses", "contrasts", "adjust_for", "regressors"}
TO_TRACE = TO_FIT | {"models", "ranges", "group_fit", "exclude_below", "exclude_subjects"}
TO_READ = TO_TRACE | {"observer", "role", "response_models"}
# Only the verdicts and the report use these columns of a claim.
WORDING = ("where", "claim", "figure", "guess", "cause", "quantity")
BUILT_IN_MODELS = {*BUILT_IN_LEARNERS, *BUILT_IN_RESPONSE_MODELS}
ENDINGS = [f"_{statistic}" for statistic in (*STATISTICS.values(), *HIGHER_ORDERS)]


def described(descriptor: Descriptor, ignored: Collection[str] = ()) -> str:
    """The keys that are set, and the code that they name."""
    keys = descriptor.model_dump_json(exclude=set(ignored), exclude_unset=True)
    names = _names_in(descriptor, ignored)
    # A user's code may build on any learner.
    learners = LEARNER_MODULES if runs_user_code(descriptor, ignored) else LEARNER_MODULES.keys() & names
    files = [*files_naming(names), *map(Path, module_sources(LEARNER_MODULES[name] for name in learners))]
    points = [point.value for point in offered() if point.name in names]
    return sha256(f"{keys} {fingerprint(files)} {points}".encode()).hexdigest()


def runs_user_code(descriptor: Descriptor, ignored: Collection[str] = ()) -> bool:
    """Might any model or analysis that it names be the user's own?"""
    names = _names_in(descriptor, ignored)
    is_offered = any(point.name in names for point in offered())
    # A name that is no built-in model's may be made at run time, and so be written in no file.
    is_unknown = any(_learner_of(name) not in BUILT_IN_MODELS for name in names) and has_user_code()
    return is_offered or is_unknown or bool(files_naming(names))


def for_one_model(descriptor: Descriptor, model: str) -> Descriptor:
    """With nothing about any other learner, so that adding one leaves this one's fit as it is."""
    others = {
        _learner_of(name)
        for name in (*BUILT_IN_LEARNERS, *listed_names(descriptor), *compared_names(descriptor))
    }
    others.discard(_learner_of(model))
    ranges = {name: ends for name, ends in descriptor.ranges.items() if _learner_of(name) not in others}
    return descriptor.but(
        models=(model,), ranges=ranges, group_fit={"models": None, "in_report": True, "sessions": None}
    )


def _names_in(descriptor: Descriptor, ignored: Collection[str]) -> set[str]:
    """The models and analyses, beyond the usual learners, that any key but those ignored calls for."""
    names_by_key = {
        "models": listed_names(descriptor),
        "group_fit": descriptor.group_fit.models or (),
        "observer": [descriptor.observer.model],
        "regressors": [descriptor.regressors.model],
        "simulate": [descriptor.simulate and descriptor.simulate.account],
        "response_models": descriptor.response_models.values(),
        "analyses": descriptor.analyses or (),
    }
    named = {name for key, names in names_by_key.items() if key not in ignored for name in names if name}
    return {name for name in named | set(map(_learner_of, named)) if _learner_of(name) not in USUAL_LEARNERS}


def _learner_of(model: str) -> str:
    """A model's name may end in a statistic."""
    return next((model.removesuffix(end) for end in ENDINGS if model.endswith(end)), model)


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
    named += [path.name for path in missed_files(dataset.descriptor, dataset.files)]
    return sha256("\n".join(named).encode()).hexdigest()


def stimulus_content(descriptor: Descriptor) -> list[str]:
    """Of the images and sounds that its experiment names."""
    paths = [descriptor.path.parent / name for name in descriptor.experiment.stimulus_files]
    return [checksum(path) for path in paths if path.is_file()]
