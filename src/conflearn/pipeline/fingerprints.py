"""What a job's results depend on, by content. A date can go backward, as when a file is unzipped."""

from collections.abc import Collection
from hashlib import sha256
from pathlib import Path

from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import checksum
from conflearn.datasets.locations import participants_file
from conflearn.pipeline.discovery import Dataset
from conflearn.pipeline.sources import own_code

# Each stage ignores these keys of a descriptor.
TO_TEST = frozenset({"title", "credit", "notes", "url"})
TO_FIT = TO_TEST | {"exclude_below", "control", "analyses", "contrasts", "regressors"}
TO_TRACE = TO_FIT | {"models"}
TO_READ = TO_TRACE | {"observer", "role"}


def described(descriptor: Descriptor, ignored: Collection[str] = ()) -> str:
    """The keys that are set, and the user's code that they call for."""
    keys = descriptor.model_dump_json(exclude=set(ignored), exclude_unset=True)
    code = [checksum(Path(path)) for path in own_code(descriptor, ignored)]
    return sha256(" ".join([keys, *code]).encode()).hexdigest()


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
