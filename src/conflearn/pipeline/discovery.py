"""Which datasets there are, and which of them can be built."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor, load_descriptor
from conflearn.datasets.locations import descriptor_paths, mirrored, raw_files
from conflearn.datasets.model_names import compared_names
from conflearn.errors import InputError
from conflearn.papers.registry import paper_of, with_models_of_role

RESERVED = {"simulations", "cohorts", "power", "overview", "logs", "benchmarks", "replication"}
# The datasets that come with conflearn. In a clone they share data/ with the user's own.
SHIPPED = {
    "foucault2024",
    "foucault2024_magnitude",
    "gallistel2014",
    "mancini2022",
    "mulders2023",
    "vaghi2017",
}
SHIPPED |= {"sim2015", "sim2015_control", "sim2019", "sim2019_control"}


@dataclass(frozen=True)
class Dataset:
    descriptor: Descriptor
    files: list[Path]
    origin: str | Path | None = None  # where its file must first be fetched from

    @property
    def is_optimised(self) -> bool:
        return bool(self.descriptor.simulate and self.descriptor.simulate.design == "optimised")

    @property
    def compared_models(self) -> list[str]:
        return compared_names(with_models_of_role(self.descriptor))

    def can_be_built(self, download: bool) -> bool:
        return download if isinstance(self.origin, str) else bool(self.files or not self.descriptor.file)


def discover(config: Config) -> dict[str, Dataset]:
    paths = descriptor_paths()
    for name, path in paths.items():
        if name.casefold() in RESERVED or not re.fullmatch(r"\w[\w-]*", name):
            raise InputError(
                f"{path}: rename its folder; use letters, digits, _ and -, and none of: "
                f"{', '.join(sorted(RESERVED))}"
            )
    for stray in Path("data").glob("*/dataset.y*"):
        if stray.parent.name not in paths:
            raise InputError(f"{stray}: rename it to dataset.yaml")
    if config.mirror and not Path(config.mirror).expanduser().is_dir():
        raise InputError(f"config: the mirror {config.mirror} is not a folder")
    if unknown := set(config.datasets or ()) - paths.keys():
        raise InputError(
            f"config: `datasets` names {', '.join(sorted(unknown))}; there are {', '.join(paths)}"
        )
    chosen = {name: load_descriptor(paths[name]) for name in config.datasets or paths}
    for descriptor in list(chosen.values()):
        if descriptor.control and descriptor.control not in paths:
            raise InputError(
                f"{descriptor.path}: `control: {descriptor.control}` is not a dataset; there are "
                f"{', '.join(paths)}"
            )
        if descriptor.control:
            chosen.setdefault(descriptor.control, load_descriptor(paths[descriptor.control]))
    _check_together(chosen)
    located = {name: _locate(descriptor, config) for name, descriptor in chosen.items()}
    if absent := [name for name in config.datasets or () if not located[name].can_be_built(download=True)]:
        name = absent[0]
        raise InputError(f"{name} was asked for, but no file matches data/{name}/{chosen[name].file}")
    return located


def at_hand(datasets: dict[str, Dataset], config: Config) -> list[str]:
    """Those that a run builds. It says which others lack their files."""
    names = [name for name, dataset in datasets.items() if dataset.can_be_built(config.include.public)]
    for name, dataset in datasets.items():
        if not dataset.can_be_built(download=True):
            pattern = f"data/{name}/{dataset.descriptor.file}"
            print(f"conflearn: {name} is left out: no file matches {pattern}", file=sys.stderr)
        elif name in (config.datasets or ()) and name not in names:
            raise InputError(f"{name} was asked for, but is not at hand; `conflearn run public` downloads it")
    return names


def _check_together(descriptors: dict[str, Descriptor]) -> None:
    originals: dict[str | None, Descriptor] = {}
    for each in descriptors.values():
        paper_of(each)
        if each.source == "original" and originals.setdefault(each.role, each) is not each:
            raise InputError(
                f"{each.path}: {originals[each.role].name} is already the original data of {each.role}"
            )
        if each.control in descriptors and descriptors[each.control].simulated != each.simulated:
            raise InputError(
                f"{each.path}: a dataset and its `control` must both be human or both be simulated"
            )


def _locate(descriptor: Descriptor, config: Config) -> Dataset:
    if not descriptor.file:
        return Dataset(descriptor, [])
    folder = Path("data", descriptor.name)
    if files := raw_files(descriptor):
        return Dataset(descriptor, files)
    # Only an absent file is ever an output, so Snakemake cannot delete one that a user put there.
    if copy := mirrored(config, descriptor.name, descriptor.file, descriptor.sha256):
        return Dataset(descriptor, [folder / descriptor.file], copy)
    if descriptor.url:
        return Dataset(descriptor, [folder / descriptor.file], descriptor.url)
    return Dataset(descriptor, [])
