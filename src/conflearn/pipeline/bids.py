"""Regressors as BIDS events files: one a scan, each with a sidecar."""

import json
from pathlib import Path

import pandas as pd

import conflearn
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.names import LETTERS
from conflearn.errors import InputError
from conflearn.library.regressors import QUANTITIES, quantities_of
from conflearn.pipeline.scans import events_paths
from conflearn.tables import write_table


def write_events(table: pd.DataFrame, descriptor: Descriptor, folder: Path) -> str | None:
    """It gives anything that the user should know of how the files are named."""
    if "onset" not in table:
        raise InputError(f"{descriptor.path}: events files need each stimulus's onset; set `columns.onset`")
    if descriptor.is_bandit:  # a trial without a reward has no such event
        table = table.dropna(subset="reward")
    paths, notice = events_paths(table, descriptor)
    for path, rows in table.sort_values("onset", kind="stable").groupby(paths):
        write_table(_events(rows, descriptor), folder / f"{path}.tsv", digits=10)
        _write_json(_sidecar(rows, descriptor), folder / f"{path}.json")
    description = {
        "Name": f"Regressors for {descriptor.heading} ({descriptor.tag} subjects)",
        "BIDSVersion": "1.10.0",
        "DatasetType": "derivative",
        "GeneratedBy": [{"Name": "conflearn", "Version": conflearn.__version__}],
    }
    _write_json(description, folder / "dataset_description.json")
    return notice


def _events(rows: pd.DataFrame, descriptor: Descriptor) -> pd.DataFrame:
    opening = pd.DataFrame({"onset": rows["onset"], "duration": rows.get("duration", 0.0)})
    if descriptor.is_bandit:
        opening = opening.assign(trial_type="outcome", choice=rows["choice"], reward=rows["reward"])
    elif descriptor.task.statistic.symbols:
        opening["trial_type"] = rows["stimulus"]
    else:  # a model would take each value of `trial_type` for a condition of its own
        opening = opening.assign(trial_type="outcome", outcome=rows["stimulus"])
    others = [*filter(rows.__contains__, QUANTITIES), *descriptor.conditions, "source"]
    return opening.join(rows[[name for name in dict.fromkeys(others) if name not in opening]])


def _sidecar(rows: pd.DataFrame, descriptor: Descriptor) -> dict:
    model, blocks = rows["model"].iloc[0], ", ".join(rows["block"].unique())
    levels = dict(zip(LETTERS, descriptor.stimulus_labels, strict=False))
    outcome = descriptor.task.statistic.outcome
    if outcome.symbols:
        shown = {each: levels.get(each, "the other") for each in sorted(set(rows["stimulus"]))}
        stimulus: dict = {"trial_type": {"Description": "The stimulus.", "Levels": shown}}
    elif outcome.is_bandit:
        stimulus = {
            "trial_type": {"Description": "Always an outcome."},
            "choice": {"Description": "The option that was chosen."},
            "reward": {
                "Description": "Its reward; 1 for a win and 0 for a loss, where there are just those."
            },
        }
    else:
        stimulus = {
            "trial_type": {"Description": "Always an outcome."},
            "outcome": {"Description": "Its value."},
        }
    columns = {
        name: {"Description": f"{each.meaning}. It is known {each.known} the stimulus.", "Known": each.known}
        | {"Model": model}
        | ({"Units": each.units} if each.units else {})
        for name, each in quantities_of(outcome.kind).items()
        if name in rows
    }
    return {
        "onset": {"Description": f"Of each stimulus of block {blocks}.", "Units": "s"},
        "duration": {"Description": "As in the data, or 0 where they give none.", "Units": "s"},
        **stimulus,
        **{name: {"Description": "A condition of the study."} for name in descriptor.conditions},
        **columns,
        "source": {"Description": "Whether the subject is human or simulated."},
    }


def _write_json(content: dict, path: Path) -> None:
    path.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
