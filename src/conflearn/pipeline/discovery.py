"""Which datasets there are, and which of them can be built."""

import re
from dataclasses import dataclass
from pathlib import Path

from conflearn.bundle import BUNDLE
from conflearn.datasets.descriptor import Descriptor, load_descriptor
from conflearn.datasets.files import matching_files
from conflearn.errors import InputError
from conflearn.settings import Config

RESERVED = {"simulations", "cohorts", "power", "overview", "logs", "benchmarks", "replication"}


@dataclass(frozen=True)
class Dataset:
    descriptor: Descriptor
    files: list[Path]
    origin: str | Path | None = None  # where its file must first be fetched from

    def can_be_built(self, download: bool) -> bool:
        return download if isinstance(self.origin, str) else bool(self.files or self.descriptor.simulate)


def built_in(name: str) -> Path:
    """Relative inside a checkout, so that the checkout can be moved."""
    path = BUNDLE / "data" / name / "dataset.yaml"
    return path.relative_to(BUNDLE) if Path.cwd().resolve() == BUNDLE else path


def discover(config: Config) -> dict[str, Dataset]:
    """The built-in datasets and those under data/ here; a local descriptor replaces its namesake."""
    paths = {
        path.parent.name: built_in(path.parent.name) for path in sorted(BUNDLE.glob("data/*/dataset.yaml"))
    }
    paths |= {path.parent.name: path for path in sorted(Path("data").glob("*/dataset.yaml"))}
    for name, path in paths.items():
        if name.casefold() in RESERVED or not re.fullmatch(r"\w[\w-]*", name):
            raise InputError(
                f"{path}: rename its folder; use letters, digits, _ and -, and none of: "
                f"{', '.join(sorted(RESERVED))}"
            )
    for stray in Path("data").glob("*/dataset.y*"):
        if stray.parent.name not in paths:
            raise InputError(f"{stray}: rename it to dataset.yaml")
    if config["mirror"] and not Path(config["mirror"]).expanduser().is_dir():
        raise InputError(f"config: the mirror {config['mirror']} is not a folder")
    if unknown := set(config["datasets"] or ()) - paths.keys():
        raise InputError(
            f"config: `datasets` names {', '.join(sorted(unknown))}; there are {', '.join(paths)}"
        )
    chosen = {name: load_descriptor(paths[name]) for name in config["datasets"] or paths}
    for descriptor in list(chosen.values()):
        if descriptor.control and descriptor.control not in paths:
            raise InputError(
                f"{descriptor.path}: `control: {descriptor.control}` is not a dataset; there are "
                f"{', '.join(paths)}"
            )
        if descriptor.control:
            chosen.setdefault(descriptor.control, load_descriptor(paths[descriptor.control]))
    _check_together(chosen)
    return {name: _locate(descriptor, config) for name, descriptor in chosen.items()}


def _check_together(descriptors: dict[str, Descriptor]) -> None:
    originals: dict[str | None, Descriptor] = {}
    for each in descriptors.values():
        if each.source == "original" and originals.setdefault(each.role, each) is not each:
            raise InputError(
                f"{each.path}: {originals[each.role].name} is already the original data of {each.role}"
            )
        if each.control in descriptors and descriptors[each.control].simulated != each.simulated:
            raise InputError(
                f"{each.path}: a dataset and its `control` must both be human or both be simulated"
            )


def mirrored(config: Config, name: str, file: str) -> Path | None:
    copy = Path(config["mirror"] or "", name, file).expanduser()
    return copy if config["mirror"] and Path(file).name == file and copy.is_file() else None


def _locate(descriptor: Descriptor, config: Config) -> Dataset:
    """A built-in dataset's file is under data/ here, or else ships beside its descriptor."""
    if not descriptor.file:
        return Dataset(descriptor, [])
    folder = Path("data", descriptor.name)
    if files := matching_files(folder, descriptor.file) or matching_files(
        descriptor.path.parent, descriptor.file
    ):
        return Dataset(descriptor, files)
    # Only an absent file is ever an output, so Snakemake cannot delete one that a user put there.
    if copy := mirrored(config, descriptor.name, descriptor.file):
        return Dataset(descriptor, [folder / descriptor.file], copy)
    if descriptor.url:
        return Dataset(descriptor, [folder / descriptor.file], descriptor.url)
    return Dataset(descriptor, [])
