"""Where descriptors and their raw files are."""

from pathlib import Path

from conflearn.bundle import BUNDLE
from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.files import checksum, matching_files


def built_in(name: str) -> Path:
    """Relative inside a checkout, so that the checkout can be moved."""
    path = BUNDLE / "data" / name / "dataset.yaml"
    return path.relative_to(BUNDLE) if Path.cwd().resolve() == BUNDLE else path


def descriptor_paths(data: Path = Path("data")) -> dict[str, Path]:
    """The built-in datasets and those under `data`; a local descriptor replaces its namesake."""
    names = sorted(path.parent.name for path in BUNDLE.glob("data/*/dataset.yaml"))
    local = {path.parent.name: path for path in sorted(data.glob("*/dataset.yaml"))}
    return {name: built_in(name) for name in names} | local


def raw_files(descriptor: Descriptor) -> list[Path]:
    """A built-in dataset's files are under data/ here, unless they ship beside its descriptor."""
    folders = [descriptor.path.parent]
    if descriptor.path == built_in(descriptor.name):
        folders.insert(0, Path("data", descriptor.name))
    found = next(filter(None, (matching_files(folder, descriptor.file) for folder in folders)), [])
    return [path for path in found if path != participants_file(descriptor)]


def participants_file(descriptor: Descriptor) -> Path | None:
    return descriptor.path.parent / descriptor.participants if descriptor.participants else None


def mirrored(config: Config, name: str, file: str, sha256: str | None = None) -> Path | None:
    """Datasets that come from one file need only one copy of it, which its checksum identifies."""
    if not config.mirror or Path(file).name != file:
        return None
    mirror = Path(config.mirror).expanduser()
    if (mirror / name / file).is_file():
        return mirror / name / file
    others = [folder / file for folder in sorted(mirror.glob("*/"))] if sha256 else []
    return next((copy for copy in others if copy.is_file() and checksum(copy) == sha256), None)
