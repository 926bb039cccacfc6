"""The file that the page saves for each subject, and the descriptor that reads it."""

from typing import Any

import pandas as pd
import yaml

from conflearn.datasets.descriptor import Descriptor
from conflearn.documents import read_yaml
from conflearn.errors import InputError
from conflearn.experiment.schedule import ADDED, asked_anywhere, phases
from conflearn.tables import escaped

# The page adds these to the schedule: what it records once, what on each row, and what each question gives.
OF_SESSION = ("sequence", "source", "recruit_id", "started", "blocks_in_all", "check_attempts", "trial_type")
RECORDED = ("onset_ms", "block_attempt", "hidden_ms", "attention_passed")
ANSWERS = {
    "estimate": ("estimate", "estimate_rt"),
    "confidence": ("confidence", "confidence_rt"),
    "choice": ("choice", "choice_rt"),
    "stimulus_rt": ("stimulus_rt", "stimulus_key"),
    "change_reports": ("reported_change", "reported_lag", "reported_after"),
}
NOT_ANALYSED = ("stimulus_key", "reported_after")
# The plan's keys that say how to analyse the study, which its data inherit.
INHERITED = (
    *("procedure", "legend", "lab", "role", "task", "observer"),
    *("models", "response_models", "ranges", "analyses"),
    *("exclude_below", "contrasts", "adjust_for", "group_fit"),
)


def answer_columns(descriptor: Descriptor) -> list[str]:
    columns = [*RECORDED, *(column for name in asked_anywhere(descriptor) for column in ANSWERS[name])]
    if taken := [name for name in descriptor.factors if name in (*columns, *ADDED, *OF_SESSION)]:
        raise InputError(
            f"{descriptor.path}: the experiment's files use the name {taken[0]!r}; rename that factor"
        )
    return columns


def csv_lines(rows: pd.DataFrame) -> list[str]:
    """The header, and then each row of the schedule, for the page to append its answers to."""
    flags = rows.filter(["change", "question"]).astype("Int64")
    # A label may hold a line break, so each row ends in a character that none does.
    return (
        escaped(rows.assign(**flags).round(6))
        .to_csv(index=False, lineterminator="\r\n\x1e")
        .split("\r\n\x1e")[:-1]
    )


def data_descriptor(descriptor: Descriptor, rows: pd.DataFrame) -> str:
    """The text of the dataset.yaml that goes beside the subjects' files."""
    planned, asked = read_yaml(descriptor.path), phases(descriptor)["main"].asks
    analysed = [column for name in asked for column in ANSWERS[name] if column not in NOT_ANALYSED]
    in_training_alone = set(answer_columns(descriptor)) - {*RECORDED, *NOT_ANALYSED, *analysed}
    labelled = (*descriptor.conditions, *descriptor.groups)
    keys: dict[str, Any] = {
        "title": f"The study planned in {descriptor.name}",
        "file": f"**/{descriptor.name}_subject-*.csv",
        "simulated_files": "*_simulated*",
        "where": {"phase": "main"},
        "rt_unit": "ms",
        "columns": {name: name for name in analysed} | dict.fromkeys(sorted(in_training_alone)),
        "conditions": {name: name for name in descriptor.conditions},
        "groups": {name: name for name in descriptor.groups},
        "covariates": {name: name for name in descriptor.covariates},
        "labels": {name: labels for name in labelled if (labels := _unescaped(rows.filter([name])))},
        "experiment": descriptor.experiment.model_dump(include={"bonus"}, exclude_none=True),
    }
    keys |= {name: planned[name] for name in INHERITED if name in planned}
    heading = "# Copy this file into a new folder under data/, with the subjects' files.\n"
    if descriptor.covariates:
        keys["participants"] = "participants.tsv"
        columns = ", ".join(["subject", *descriptor.groups, *descriptor.covariates])
        heading += f"# The page measures no trait. Add a participants.tsv with the columns {columns}.\n"
    if descriptor.control:
        heading += (
            "# To set the study against its control task, add `control:` and the name of that task's "
            "folder.\n"
        )
    given = {name: value for name, value in keys.items() if value}
    return heading + yaml.safe_dump(given, sort_keys=False, allow_unicode=True, default_flow_style=None)


def _unescaped(column: pd.DataFrame) -> dict[str, str]:
    """A label that a spreadsheet would run as a formula is saved with an apostrophe."""
    labels = column.dropna().drop_duplicates().astype(str)
    pairs = zip(escaped(labels).to_numpy().ravel(), labels.to_numpy().ravel(), strict=True)
    return {saved: label for saved, label in pairs if saved != label}
