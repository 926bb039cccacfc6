"""Draft a descriptor from a file's names and values."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.choice_guesses import (
    choice_columns,
    guessed_bandit,
    guessed_choice_timing,
    has_same_coding,
    reward_columns,
)
from conflearn.datasets.files import bids_entities
from conflearn.datasets.guesses import NAMES, given, guess_columns, is_real_valued, numbers, words
from conflearn.datasets.mean_guesses import guessed_task, guessed_timing
from conflearn.datasets.names import COLUMNS, KEYS, OF_A_BANDIT, RESPONSES

KNOWN_NAMES = (*COLUMNS, "participant", "session", "response", "outcome", "rt", "choice", "reward")
SCALES = ([0, 1], [-1, 1], [1, 4], [1, 5], [1, 7], [0, 10], [0, 100])
USUAL_TASK = {"statistic": "transitions", "p_change": "1/75"}


@dataclass
class Draft:
    keys: dict[str, Any]
    undecided: dict[str, list[str]] = field(default_factory=dict)  # columns that fit one of ours equally well


def from_sheet(sheet: pd.DataFrame) -> Draft:
    sheet = sheet.loc[:, ~sheet.columns.duplicated()]
    values = {str(name): own for name, column in sheet.items() if name and len(own := given(column))}
    rows = _guess_rows(values) if "response" in values else {}
    kinds = {kind: sheet[name] == label for kind, rule in rows.items() for name, label in rule.items()}
    if rows:
        values = {name: own for name in values if len(own := given(sheet[name][kinds["stimulus"]]))}
    shown = {name: name for name in values if not rows or name not in ("response", "rt")}
    columns, undecided = guess_columns(shown, values)
    of_choices = {} if rows else _guess_choices(values, columns, undecided)
    samples = {ours: values[theirs] for ours, theirs in columns.items()}
    for kind in kinds.keys() - {"stimulus"}:
        for ours, theirs in {kind: "response", f"{kind}_rt": "rt"}.items():
            if theirs in sheet:
                columns[ours], samples[ours] = theirs, given(sheet[theirs][kinds[kind]])
    columns = dict(
        sorted(columns.items(), key=lambda item: (*COLUMNS, "choice", "reward", "choice_rt").index(item[0]))
    )
    lone = dict.fromkeys(name for name in ("subject", "block") if name not in undecided)
    keys = {"columns": lone | columns | _two_level_blocks(columns, values)}
    return Draft(keys | ({"rows": rows} if rows else {}) | _guess_coding(samples) | of_choices, undecided)


def _guess_choices(
    values: dict[str, pd.Series], columns: dict[str, str], undecided: dict[str, list[str]]
) -> dict[str, Any]:
    """Adds to the guesses of the columns, and gives any keys that go with a choice."""
    found = [
        name
        for name in choice_columns(values)
        if name not in columns.values() or name == columns.get("stimulus")
    ]
    if len(found) != 1:
        undecided |= {"choice": found} if found else {}
        return {}
    (choice,) = found
    if columns.get("stimulus") == choice:
        del columns["stimulus"]
    rewards, stimulus = reward_columns(values, choice, columns.get("stimulus")), columns.get("stimulus")
    if len(rewards) == 1 and "estimate" not in columns:
        for name in [name for name in columns if name not in OF_A_BANDIT]:
            if name == "estimate_rt":
                columns["choice_rt"] = columns[name]
            del columns[name]
        undecided.pop("stimulus", None)
        columns |= {"choice": choice, "reward": rewards[0]}
        return {"task": guessed_bandit(values[choice], values[rewards[0]])}
    if stimulus and has_same_coding(values[choice], values[stimulus]):
        columns["choice"] = choice
        if "estimate" not in columns and "estimate_rt" in columns:
            columns["choice_rt"] = columns.pop("estimate_rt")
        return {"choice_timing": guessed_choice_timing(values[choice], values[stimulus])}
    undecided |= {"choice": found} | ({"reward": rewards} if rewards else {})
    return {}


def _two_level_blocks(columns: dict[str, str], values: dict[str, pd.Series]) -> dict[str, list[str]]:
    """Blocks that are numbered afresh in each session."""
    sessions = [
        name
        for name in values
        if re.fullmatch(NAMES["block"][-1], words(name)) and name != columns.get("block")
    ]
    if "block" not in columns or len(sessions) != 1:
        return {}
    labels = [columns[name] for name in ("subject", "block") if name in columns]
    table = pd.DataFrame({name: values[name] for name in (*labels, *sessions)}).dropna().drop_duplicates()
    return {"block": [*sessions, columns["block"]]} if table.duplicated(labels).any() else {}


def from_paths(leaves: dict[str, np.ndarray], is_one_subject: bool) -> Draft:
    """`leaves` has a vector for each path, with [n] for each outer axis: subject, and then block."""
    numbered = [path for path, own in leaves.items() if len(own) == 1 and "[" not in path]
    subject = next(
        (path for path in numbered if re.fullmatch(NAMES["subject"][0], words(path.rpartition(".")[2]))), None
    )
    values, sizes = {}, {}
    for path, own in leaves.items():
        of_blocks = re.search(r"^[^[]*(block|run|session)s?\[", path, re.IGNORECASE)
        lone = len(re.findall(r"\[\d+\]", path)) == 1 and (subject or is_one_subject or of_blocks)
        for label in ("block",) if lone else ("subject", "block"):
            path = re.sub(r"\[\d+\]", f"[{label}]", path, count=1)
        if len(own) > 1 and len(present := given(pd.Series(own, dtype=object))):
            values[path], sizes[path] = present, len(own)
    names = {path: re.sub(r"\[.*?\]", "", path).rpartition(".")[2] for path in values}
    guessed, undecided = guess_columns(names, values)
    stimulus = guessed.get("stimulus", "")
    # Vectors without axes of their own, and with a subject on every row, are the columns of one table.
    is_table = "[" not in stimulus and sizes.get(guessed.get("subject", "")) == sizes.get(stimulus, 0)
    columns = {ours: path for ours, path in guessed.items() if is_table or ours not in KEYS}
    keys: dict[str, Any] = {"columns": columns if "[subject]" in stimulus else {"subject": subject} | columns}
    for ours in filter(columns.__contains__, RESPONSES):
        beside = (
            path for path in values if path not in columns.values() and sizes[path] == sizes[columns[ours]]
        )
        trials = [
            path for path in beside if re.search(r"\b(trials?|ind|index|idx|pos|at)\b", words(names[path]))
        ]
        if trials and sizes[columns[ours]] != sizes.get(columns.get("stimulus", "")):
            keys.setdefault("stored_apart", {})[ours] = trials[0]
    return Draft(keys | _guess_coding({ours: values[path] for ours, path in columns.items()}), undecided)


def _guess_rows(values: dict[str, pd.Series]) -> dict[str, dict[str, str]]:
    """A column that says which rows hold stimuli and which hold responses, as in jsPsych."""
    for name, column in values.items():
        labels = [label for label in column.unique()[:20] if isinstance(label, str)]
        rows = {
            kind: {name: label}
            for kind in ("stimulus", "estimate", "confidence")
            for label in labels
            if re.fullmatch("|".join(NAMES[kind]), words(label))
        }
        if "stimulus" in rows and len(rows) > 1:
            return rows
    return {}


def _guess_coding(samples: dict[str, pd.Series]) -> dict[str, Any]:
    keys: dict[str, Any] = {
        "task": USUAL_TASK | ({"statistic": "frequency"} if "generative_a" in samples else {})
    }
    if "stimulus" in samples and is_real_valued(samples["stimulus"]):
        return _guess_mean(samples)
    if "stimulus" in samples:
        labels = sorted(pd.Series(cells.each(samples["stimulus"], cells.text)).value_counts().index[:2])
        keys["stimulus_a"] = "1" if "1" in labels else labels[0]
    keys |= _guess_units(samples)
    return keys | ({"estimate_of": "a", "estimate_timing": "after"} if "estimate" in samples else {})


def _guess_mean(samples: dict[str, pd.Series]) -> dict[str, Any]:
    outcomes, keys = (
        numbers(samples["stimulus"]),
        _guess_units({k: v for k, v in samples.items() if k != "estimate"}),
    )
    task = guessed_task(outcomes)
    if "estimate" in samples:
        rows = samples["stimulus"].index.intersection(samples["estimate"].index)
        keys["estimate_timing"] = guessed_timing(
            *(numbers(samples[name][rows]) for name in ("stimulus", "estimate"))
        )
    return {"task": task} | keys


def _guess_units(samples: dict[str, pd.Series]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for ours in filter(samples.__contains__, (*RESPONSES, "choice_rt")):
        if not len(values := numbers(samples[ours])):  # the reader will say where
            continue
        low, high = float(values.min()), float(values.max())
        if ours.endswith("_rt"):
            keys["rt_unit"] = "ms" if np.median(values) > 100 else "s"
        else:
            fitting = (scale for scale in SCALES if scale[0] <= low and high <= scale[1])
            keys.setdefault("scales", {})[ours] = next(fitting, [low, high])
    return keys


def as_yaml(path: Path, draft: Draft) -> str:
    entities, keys = bids_entities(Path(path.name)), dict(draft.keys)
    file, remark = path.name, "beside this descriptor; a glob takes many files"
    if entities.keys() & {"sub", "run"}:
        file = "**/" + re.sub(
            r"\b(sub|ses|run)-[^_.]+|(?<=_)(ses|run)-[^_.]+", lambda m: f"{m[1] or m[2]}-*", file
        )
        remark = "guess"
    from_path = {"subject": "sub" in entities, "block": bool(entities.keys() & {"ses", "run"})}
    keys["columns"] = {ours: name for ours, name in keys["columns"].items() if name or not from_path[ours]}
    lines = [
        "# A draft: check every guess. Nothing in a file tells the task, or what an estimate is of.",
        f"title: {_scalar(path.stem)}",
        f"file: {_scalar(file)} # {remark}",
    ]
    for key, value in keys.items():
        if isinstance(value, dict) and value:
            lines += [f"{key}:", *(f"  {name}: {_scalar(item)} # guess" for name, item in value.items())]
        else:
            lines.append(f"{key}: {_scalar(value)} # guess")
        if key == "columns":
            lines += [
                f"  # {ours}: choose one of {json.dumps(names)}" for ours, names in draft.undecided.items()
            ]
    return "\n".join(lines)


def _scalar(value: object) -> str:
    plain = isinstance(value, str) and re.fullmatch(r"\w[\w./-]*", value)
    return str(value) if plain else json.dumps(value, ensure_ascii=False)
