"""Write the folder that runs a planned study."""

import json
import shutil
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Template

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.experiment.data_files import answer_columns, csv_lines, data_descriptor
from conflearn.experiment.jspsych import FILES, PAGE_SOURCE, install_jspsych
from conflearn.experiment.schedule import asked_anywhere, attention_checks, minutes, phases, schedule
from conflearn.experiment.stimuli import stimuli_of
from conflearn.experiment.wording import wording_of
from conflearn.seeds import stream

SCRIPTS = (
    *("display.js", "hosts.js", "link.js", "session.js"),
    *("arrival.js", "instructions.js", "questions.js", "blocks.js", "ending.js", "main.js"),
)
SETTINGS = {
    *("language", "stimulus_ms", "gap_ms", "keys", "report_key"),
    *("id_from", "completion", "send_to", "datapipe_id", "datapipe_url"),
}
ANSWER_CHARACTERS = 8  # a cell, at most, for the room that a session needs in the browser


def write_experiment(folder: Path, design: pd.DataFrame, descriptor: Descriptor, config: Config) -> None:
    rows, assets = schedule(design, descriptor, config), folder / "assets"
    sequences = [_sequence(own, descriptor, config) for _, own in rows.groupby("subject")]
    study = _study(rows, descriptor, config) | _catalogue(rows, sequences, descriptor)
    (assets / "sequences").mkdir(parents=True, exist_ok=True)
    _write_constant(assets / "study.js", "STUDY", study)
    for number, sequence in enumerate(sequences, 1):
        _write_constant(assets / f"sequences/{number}.js", "SEQUENCE", sequence)
    for name in (*SCRIPTS, "style.css"):
        shutil.copyfile(PAGE_SOURCE / name, assets / name)
    install_jspsych(assets / "jspsych")
    (folder / "dataset.yaml").write_text(data_descriptor(descriptor, rows), encoding="utf-8")
    page = Template(
        (PAGE_SOURCE / "index.html.j2").read_text(encoding="utf-8"), autoescape=True, trim_blocks=True
    )
    scripts = [*(f"jspsych/{name}" for name in FILES if name.endswith(".js")), "study.js", *SCRIPTS]
    (folder / "index.html").write_text(page.render(study=study, scripts=scripts), encoding="utf-8")


def _study(rows: pd.DataFrame, descriptor: Descriptor, config: Config) -> dict[str, Any]:
    """What all subjects share."""
    task, experiment, asked = descriptor.task, descriptor.experiment, asked_anywhere(descriptor)
    needed_keys = list(experiment.keys) if {"choice", "stimulus_rt"} & set(asked) else []
    return {
        "name": descriptor.name,
        "seed": int(stream(config.seed, "experiment", descriptor.name).integers(2**31)),
        "minutes": minutes(rows, descriptor),
        "needed_keys": [*needed_keys, experiment.report_key] if "change_reports" in asked else needed_keys,
        "phases": {name: asdict(phase) for name, phase in phases(descriptor).items()},
        "stimuli": {modality: stimuli_of(descriptor, modality) for modality in rows["modality"].unique()},
        "answer_columns": answer_columns(descriptor),
        "wheels": len(task.statistic.contexts),
        "changes": task.changes if task.p_change else None,
        "probability_range": config.design.probability_range,
        "check_attempts": experiment.most_check_attempts,
        **wording_of(descriptor),
        **experiment.model_dump(include=SETTINGS),
    }


def _catalogue(rows: pd.DataFrame, sequences: list[dict[str, Any]], descriptor: Descriptor) -> dict[str, Any]:
    """What the page must know of the sequences before it loads one."""
    group_by, columns = next(iter(descriptor.groups), None), answer_columns(descriptor)
    levels = rows.groupby("subject")[group_by].first() if group_by else pd.Series([None] * len(sequences))
    codes, names = pd.factorize(levels)
    cells = csv_lines(pd.DataFrame({"group": names}))[1:]
    # A session goes on after a rebuild only if it would be shown and asked the same.
    asked = [columns, [asdict(phase) for phase in phases(descriptor).values()]]
    texts = [json.dumps([sequence, asked]) for sequence in sequences]
    return {
        "group_by": group_by,
        "groups": [{"name": name, "cell": cell} for name, cell in zip(names, cells, strict=True)],
        "sequences": [
            {"group": int(code), "design": sha256(text.encode()).hexdigest()[:12]}
            for code, text in zip(codes, texts, strict=True)
        ],
        "room": max(map(len, texts)) + len(rows) // len(sequences) * len(columns) * ANSWER_CHARACTERS,
    }


def _sequence(rows: pd.DataFrame, descriptor: Descriptor, config: Config) -> dict[str, Any]:
    """One planned subject's rows. The page adds who took them, and that person's group."""
    rng = stream(config.seed, "experiment", descriptor.name, rows["subject"].iloc[0])
    header, *lines = csv_lines(rows.drop(columns=["subject", *descriptor.groups]))
    blocks = [
        {
            "number": int(block["block"].iloc[0]),
            "phase": block["phase"].iloc[0],
            "modality": block["modality"].iloc[0],
            "stimuli": "".join(block["stimulus"]),
            "questions": np.flatnonzero(block["question"]).tolist(),
            "attention": attention_checks(block, descriptor, rng).tolist(),
            "lines": [lines[place] for place in block.index],
        }
        for _, block in rows.reset_index(drop=True).groupby("block")
    ]
    seed = int(rng.integers(2**31))
    return {"a_side": rows["a_side"].iloc[0], "header": header, "blocks": blocks, "seed": seed}


def _write_constant(path: Path, name: str, value: dict[str, Any]) -> None:
    """As a script, which a page that is opened from a folder may load where it may not load JSON."""
    path.write_text(f"const {name} = {json.dumps(value)};\n", encoding="utf-8")
