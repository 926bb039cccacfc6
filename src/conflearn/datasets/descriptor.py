"""A dataset's YAML file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conflearn.datasets.files import is_pattern
from conflearn.errors import InputError
from conflearn.schema import read_yaml, validated


@dataclass(frozen=True)
class Task:
    statistic: str
    p_change: float  # of any change, at each stimulus
    changes: str = "coupled"
    max_chunk: int | None = None

    @property
    def transitions(self) -> bool:
        return self.statistic == "transitions"

    @property
    def independent(self) -> bool:
        return self.transitions and self.changes == "independent"


@dataclass(frozen=True)
class Descriptor:
    """One field a key; docs/descriptor.md explains them."""

    path: Path
    task: Task
    title: str = ""
    credit: str = ""
    notes: str = ""
    source: str = "human"
    role: str | None = None
    control: str | None = None
    file: str = ""
    url: str | None = None
    sha256: str | None = None
    simulate: dict[str, Any] = field(default_factory=dict)
    observer: dict[str, Any] = field(default_factory=dict)
    exclude_below: float | None = None
    columns: dict[str, str | None] = field(default_factory=dict)
    conditions: dict[str, str] = field(default_factory=dict)
    labels: dict[str, dict[str, str]] = field(default_factory=dict)
    where: dict[str, Any] = field(default_factory=dict)
    rows: dict[str, dict[str, Any]] = field(default_factory=dict)
    stored_apart: dict[str, str] = field(default_factory=dict)
    variable: str | None = None
    sheet: str | None = None
    encoding: str = "utf-8-sig"
    separator: str | None = None
    decimal: str | None = None
    missing: list[str] = field(default_factory=list)
    stimulus_a: str | None = None
    stimulus_b: str | None = None
    scales: dict[str, list[float]] = field(default_factory=dict)
    estimate_of: str = "a"
    estimate_timing: str = "after"
    rt_unit: str = "s"
    first_trial: int | None = None
    split_subject_runs: bool = False
    renumber_subjects: bool = False
    derive_changes: bool = False

    @property
    def name(self) -> str:
        return self.path.absolute().parent.name

    @property
    def simulated(self) -> bool:
        return self.source == "simulated"

    @property
    def tag(self) -> str:
        """What every table and figure says of its subjects."""
        return "simulated" if self.simulated else "human"


def load_descriptor(path: str | Path) -> Descriptor:
    path = Path(path)
    keys = validated(read_yaml(path), "dataset", path)
    if "simulate" in keys:
        keys.setdefault("source", "simulated")
    descriptor = Descriptor(path, Task(**keys.pop("task")), **keys)
    if fault := _contradiction(descriptor):
        raise InputError(f"{path}: {fault}")
    return descriptor


def _contradiction(descriptor: Descriptor) -> str | None:
    if bool(descriptor.file) == bool(descriptor.simulate):
        return "give either `file` or `simulate`"
    if descriptor.simulate and not descriptor.simulated:
        return "a dataset with `simulate` must have `source: simulated`"
    if descriptor.simulate.get("design") == "streaks" and not descriptor.task.transitions:
        return "the streak design needs `task.statistic: transitions`"
    if descriptor.simulate.get("design") == "streaks" and not descriptor.task.p_change:
        return "the streak design needs a task with changes, but `task.p_change` is 0"
    if descriptor.source == "original" and not descriptor.role:
        return "`source: original` needs the `role` of the study whose data these are"
    if descriptor.control == descriptor.name:
        return "a dataset cannot be its own `control`"
    if descriptor.url and Path(descriptor.file).name != descriptor.file:
        return "with `url`, `file` must be a plain file name"
    if descriptor.sha256 and is_pattern(descriptor.file):
        return "`sha256` checks one file, not a glob"
    if descriptor.rows and descriptor.estimate_timing == "before":
        return "with `rows`, a response belongs to the stimulus above it: remove `estimate_timing`"
    for name in descriptor.labels.keys() - {"modality", "streak", *descriptor.conditions}:
        return f"`labels.{name}`: only modality, streak and `conditions` take labels"
    for name, (low, high) in descriptor.scales.items():
        if low == high:
            return f"the two ends of `scales.{name}` must differ"
    return None
