"""Guess a descriptor from a file's names and values."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflearn.datasets import cells
from conflearn.datasets.files import path_labels
from conflearn.datasets.names import COLUMNS, RESPONSES

# Matched against a name without case, spaces or underscores; earlier entries choose first.
PATTERNS = {
    "subject": r"subj(ect)?(id|nr|num|number)?|participant(id)?|sub|pid|id",
    "block": r"(block|session|run)s?(idx|id|nr|num|number|\.thisn|\.thisrepn)?",
    "trial": r"(trial|outcome)s?(idx|nr|num|number|\.thisn)?",
    "confidence_rt": r".*conf.*rt|rtconf.*",
    "estimate_rt": r".*(est|slider|prob).*rt|rtest.*|rt",
    "confidence": r".*conf.*",
    "estimate": r"est(?!.*trial).*|.*slider.*|prob(ability)?(obs)?|rating",
    "stimulus": r"stim.*|seq(uence)?|outcome|ring|tone|cue",
    "modality": r"modality",
}
KNOWN_NAMES = (*COLUMNS, "participant", "session", "response", "outcome", "rt")
SCALES = ([0, 1], [-1, 1], [1, 4], [1, 5], [1, 7], [0, 10], [0, 100])
PAPERS_TASK = {"statistic": "transitions", "p_change": "1/75"}


def given(column: pd.Series) -> pd.Series:
    return column[~cells.each(column, cells.is_missing).astype(bool)]


def from_sheet(sheet: pd.DataFrame) -> dict[str, Any]:
    values = {str(name): given(column) for name, column in sheet.items() if name}
    values = {name: column for name, column in values.items() if len(column)}
    columns, draft = _guess_columns({name: name for name in values}, values), {}
    samples = {ours: values[theirs] for ours, theirs in columns.items()}
    if (rows := _guess_rows(values)) and "response" in values:
        draft["rows"] = rows
        for kind, rule in rows.items():
            own = cells.matches(sheet[next(iter(rule))], next(iter(rule.values())))
            wanted = (
                {"stimulus": columns.get("stimulus")}
                if kind == "stimulus"
                else {kind: "response", f"{kind}_rt": "rt"}
            )
            for ours, theirs in wanted.items():
                if theirs in values:
                    columns[ours], samples[ours] = theirs, given(sheet[theirs][own])
    return {"columns": {"subject": None, "block": None} | columns} | draft | _guess_coding(samples)


def from_paths(leaves: list[tuple[str, Any]]) -> dict[str, Any]:
    """Outer axes are taken for subject and then block, and a matrix's last axis for its trials."""
    values, sizes = {}, {}
    for name, value in leaves:
        path = name + "[1]" * max(np.ndim(value) - 1, 0)
        for label in ("subject", "block"):
            path = re.sub(r"\[\d+\]", f"[{label}]", path, count=1)
        if np.size(value) > 1:
            values[path], sizes[path] = given(pd.Series(np.ravel(value), dtype=object)), np.size(value)
    names = {path: re.sub(r"\[.*?\]", "", path).rpartition(".")[2] for path in values}
    columns = {
        ours: path
        for ours, path in _guess_columns(names, values).items()
        if ours not in ("subject", "block", "trial")
    }
    draft: dict[str, Any] = {
        "columns": columns if "[subject]" in columns.get("stimulus", "") else {"subject": None} | columns
    }
    for ours in filter(columns.__contains__, RESPONSES):
        for path in values:
            if (
                path not in columns.values()
                and sizes[path] == sizes[columns[ours]]
                and re.search("trial|ind|idx|pos", names[path].casefold())
            ):
                draft.setdefault("stored_apart", {}).setdefault(ours, path)
    return draft | _guess_coding({ours: values[path] for ours, path in columns.items()})


def _guess_columns(names: dict[str, str], values: dict[str, pd.Series]) -> dict[str, str]:
    keys = {column: cells.key(name) for column, name in names.items()}
    columns = {ours: column for ours in COLUMNS for column, key in keys.items() if key == cells.key(ours)}
    for ours, pattern in PATTERNS.items():
        free = [
            column
            for column, key in keys.items()
            if column not in columns.values() and re.fullmatch(pattern, key)
        ]
        if ours in ("estimate", "confidence"):
            free = [
                column for column in free if not re.search("trial|idx|index|started|stopped", keys[column])
            ]
        if free:
            columns.setdefault(ours, free[0])
    binary = [
        column for column, own in values.items() if own.nunique() == 2 and column not in columns.values()
    ]
    if "stimulus" not in columns and binary:  # the stimulus alternates far more than a condition does
        columns["stimulus"] = max(binary, key=lambda column: values[column].ne(values[column].shift()).sum())
    return columns


def _guess_rows(values: dict[str, pd.Series]) -> dict[str, dict[str, str]]:
    """A column that says which rows hold stimuli and which hold responses, as in jsPsych."""
    for name, column in values.items():
        labels = column.unique()[:20]
        kinds = ("stimulus", "estimate", "confidence")
        rows = {
            kind: {name: label}
            for kind in kinds
            for label in labels
            if re.fullmatch(PATTERNS[kind], cells.key(label))
        }
        if "stimulus" in rows and len(rows) > 1:
            return rows
    return {}


def _guess_coding(samples: dict[str, pd.Series]) -> dict[str, Any]:
    draft: dict[str, Any] = {
        "task": PAPERS_TASK | ({"statistic": "frequency"} if "generative_a" in samples else {})
    }
    if len(labels := sorted(map(cells.text, samples.get("stimulus", pd.Series()).unique()))):
        draft["stimulus_a"] = "1" if "1" in labels else labels[0]
    for ours in filter(samples.__contains__, RESPONSES):
        with suppress(ValueError):  # not numbers: the reader will say where
            distinct = list(samples[ours].unique())
            mark = cells.decimal_mark(distinct)
            numbers = [cells.number(value, mark) for value in distinct]
            low, high = min(numbers), max(numbers)
            if ours.endswith("_rt"):
                draft["rt_unit"] = "ms" if np.median(numbers) > 100 else "s"
            else:
                fitting = (scale for scale in SCALES if scale[0] <= low and high <= scale[1])
                draft.setdefault("scales", {})[ours] = next(fitting, [low, high])
    if "estimate" in samples:
        draft |= {"estimate_of": "a", "estimate_timing": "after"}
    return draft


def as_yaml(path: Path, draft: dict[str, Any]) -> str:
    lines = ["# A draft: check every guess. Nothing in a file tells the task, or what an estimate is of."]
    lines += [
        f"title: {_scalar(path.stem)}",
        f"file: {_scalar(path.name)} # beside this descriptor; a glob takes many files",
    ]
    from_path = path_labels(Path(path.name), "*")
    draft["columns"] = {
        ours: name for ours, name in draft["columns"].items() if name or ours not in from_path
    }
    if from_path:
        lines[-1] = (
            f"file: {_scalar('**/' + re.sub(r'(sub|run)-[^_.]+', lambda found: found[1] + '-*', path.name))} "
            "# guess"
        )
    for key, value in draft.items():
        if isinstance(value, dict) and value:
            lines += [f"{key}:", *(f"  {name}: {_scalar(item)} # guess" for name, item in value.items())]
        else:
            lines.append(f"{key}: {_scalar(value)} # guess")
    return "\n".join(lines)


def _scalar(value: object) -> str:
    plain = isinstance(value, str) and re.fullmatch(r"\w[\w./-]*", value)
    return str(value) if plain else json.dumps(value, ensure_ascii=False)
