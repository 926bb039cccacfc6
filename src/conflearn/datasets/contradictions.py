"""Keys of a descriptor that are each valid, and do not go together."""

from pathlib import Path
from typing import TYPE_CHECKING

from conflearn.datasets.files import is_pattern
from conflearn.datasets.names import COLUMNS, NAMED, NUMERIC, OF_A_BANDIT, POSITIONS, QUESTION, SCHEDULE
from conflearn.errors import did_you_mean
from conflearn.statistic import TRANSITIONS

if TYPE_CHECKING:
    from conflearn.datasets.descriptor import Descriptor

# Arguments of a response model, and columns that a study or its results add to the trial table.
ADDED_NAMES = ("previous", "source", "question", "number", "generative", "irrelevant_generative")


def contradiction(descriptor: "Descriptor") -> str | None:
    streaks = descriptor.simulate and descriptor.simulate.design == "streaks"
    if descriptor.simulate and not descriptor.simulated:
        return "a dataset with `simulate` must have `source: simulated`"
    if streaks and descriptor.task.statistic != TRANSITIONS:
        return "the streak design needs `task.statistic: transitions`"
    if streaks and not descriptor.task.p_change:
        return "the streak design needs a task with changes, but `task.p_change` is 0"
    if descriptor.source == "original" and not descriptor.role:
        return "`source: original` needs the `role` of the study whose data these are"
    if descriptor.control == descriptor.name:
        return "a dataset cannot be its own `control`"
    if descriptor.url and not (descriptor.sha256 and descriptor.file):
        return "`url` needs `file` and `sha256`"
    if descriptor.url and Path(descriptor.file).name != descriptor.file:
        return "with `url`, `file` must be a plain file name"
    if descriptor.sha256 and is_pattern(descriptor.file):
        return "`sha256` checks one file, not a glob"
    for name in (name for name, own in descriptor.named_columns.items() if len(own) > 1):
        if name not in ("subject", "block"):
            return f"`columns.{name}` takes one column; only subject and block may list several"
    if bool(descriptor.matrix) != ("{column}" in descriptor.file):
        return "`matrix` and {column} in `file` go together"
    if descriptor.rows and "stimulus" not in descriptor.rows:
        return "`rows.stimulus` is required with `rows`"
    labelled = {
        "subject",
        "block",
        "modality",
        "streak",
        "choice",
        "run",
        *descriptor.conditions,
        *descriptor.groups,
    }
    for name in descriptor.labels.keys() - labelled:
        return (
            f"`labels.{name}`: only subject, block, modality, streak, choice, `conditions` and "
            "`groups` take labels"
        )
    for name, (low, high) in descriptor.scales.items():
        if low == high:
            return f"the two ends of `scales.{name}` must differ"
    faults = (_bandit_fault, _outcome_fault, _design_fault, _factor_fault, _plan_fault)
    return next(filter(None, (fault(descriptor) for fault in faults)), None)


def _bandit_fault(descriptor: "Descriptor") -> str | None:
    columns, task, plan = descriptor.columns, descriptor.task, descriptor.simulate
    if not descriptor.is_bandit:
        named = [name for name in SCHEDULE if columns.get(name)]
        return f"`columns.{named[0]}` is for a bandit, which has `columns.reward`" if named else None
    if task.statistic.order or task.period:
        return (
            "a bandit needs `task.statistic: frequency`, for wins and losses, or `mean` with a "
            "`prior_range`, for rewards of any size"
        )
    if columns.get("stimulus"):
        return "a bandit has `columns.reward` in place of `columns.stimulus`; remove one of them"
    if any(not columns.get(name, name) for name in ("choice", "reward")):
        return "a bandit needs both `columns.choice` and `columns.reward`"
    if "reward" in (*descriptor.factors, *descriptor.inputs):
        return "in a bandit, `reward` is one of the trial table's own names"
    if plan and not (task.options and "choice" in plan.responses):
        return "a planned bandit needs `task.options`, and `choice` among `simulate.responses`"
    keys = ("stimulus_a", "stimulus_b", "stimuli", "rows", "role", "control", "matrix", "stored_apart")
    of_others = {
        **{key: getattr(descriptor, key) for key in (*keys, "derive_changes")},
        **{f"columns.{name}": columns[name] for name in columns if name not in OF_A_BANDIT},
        "exclude_below": descriptor.exclude_below is not None,
        **{
            f"simulate.responses: {name}": name not in OF_A_BANDIT
            for name in (plan.responses if plan else ())
        },
        "simulate.design": plan and plan.design != "periodic",
        "file": plan and descriptor.file,
    }
    if given := [key for key, value in of_others.items() if value]:
        return f"`{given[0]}` is not for a{' planned' if plan else ''} bandit; see docs/bandits.md"
    return None


def _outcome_fault(descriptor: "Descriptor") -> str | None:
    """Keys for one kind of outcome, in a task with the other."""
    if descriptor.is_bandit:
        return None
    if descriptor.task.statistic.outcome.is_probability:
        named = [name for name in POSITIONS[1:] if descriptor.columns.get(name)]
        return f"`columns.{named[0]}` is for `task.statistic: mean`" if named else None
    of_symbols = {
        **{key: getattr(descriptor, key) for key in ("stimulus_a", "stimulus_b", "stimuli")},
        "estimate_of": descriptor.estimate_of != "a",
        "scales.generative": "generative" in descriptor.scales,
        "reversed.estimate": "estimate" in descriptor.reversed,
        "task.changes": descriptor.task.changes != "coupled",
        "columns.choice": descriptor.columns.get("choice"),
        "simulate.responses: choice": descriptor.simulate and "choice" in descriptor.simulate.responses,
    }
    if given := [key for key, value in of_symbols.items() if value]:
        advice = "; if the outcomes are the choices' rewards, name them under `columns.reward`"
        fault = f"`{given[0]}` is for a task with a few stimuli, and has no meaning for a changing mean"
        return fault + (advice if of_symbols["columns.choice"] else "")
    return None


def _factor_fault(descriptor: "Descriptor") -> str | None:
    codable = (*NUMERIC, "choice", "reward", "duration", *descriptor.factors, *descriptor.inputs)
    coded = descriptor.missing if isinstance(descriptor.missing, dict) else ()
    if unknown := [name for name in coded if name not in codable]:
        return f"unknown key 'missing.{unknown[0]}'{did_you_mean(unknown[0], codable)}"
    if descriptor.columns.get(QUESTION) and not descriptor.simulate:
        return (
            "`columns.question` is for the sequences of a planned study; here the responses mark the "
            "questions"
        )
    if descriptor.simulate:  # its factors are not yet filled in, and are checked where they are used
        return None
    named = {
        "adjust_for": (descriptor.adjust_for, [*descriptor.covariates, *descriptor.groups]),
        "healthy": (descriptor.healthy, descriptor.groups),
        "group_fit.factors": (descriptor.group_fit.factors or (), descriptor.factors),
        "group_fit.sessions": (filter(None, [descriptor.group_fit.sessions]), descriptor.conditions),
    }
    for key, (names, known) in named.items():
        if unknown := [name for name in names if name not in known]:
            return f"`{key}` names {unknown[0]!r}, but can take only: {', '.join(known) or 'nothing here'}"
    return None


def _design_fault(descriptor: "Descriptor") -> str | None:
    names = [*descriptor.factors, *descriptor.inputs, *descriptor.columns.keys() & set(NAMED)]
    for name in (name for name in names if names.count(name) > 1):
        return f"`{name}` is named twice among `columns`, `conditions`, `groups`, `covariates` and `inputs`"
    for name in descriptor.inputs:
        if name in (*COLUMNS, *NAMED, *ADDED_NAMES) or name.startswith("observer_"):
            return f"an input cannot be called {name!r}, which conflearn uses itself; rename it"
    if descriptor.inputs and descriptor.simulate:
        return "`simulate` draws no `inputs`; simulate on a study that has them, with `conflearn.simulate`"
    for name, levels in descriptor.task.by_condition.items():
        if not descriptor.simulate and levels.by not in descriptor.conditions:
            return f"`task.{name}` goes by {levels.by!r}, which is not among the `conditions`"
    if descriptor.participants and not (descriptor.groups or descriptor.covariates):
        return "`participants` needs `groups` or `covariates`, to say which of its columns to read"
    if descriptor.stimuli and (descriptor.stimulus_a or descriptor.stimulus_b):
        return "give either `stimuli`, or `stimulus_a` and `stimulus_b`"
    return None


def _plan_fault(descriptor: "Descriptor") -> str | None:
    plan, varying = descriptor.simulate, descriptor.task.by_condition
    if not plan:
        return None
    if descriptor.stimuli and len(descriptor.stimuli) > 2:
        return "`simulate` draws sequences of two stimuli"
    if descriptor.file and (plan.design == "streaks" or plan.blocks or plan.stimuli):
        return (
            "the `file` gives the sequences, so `simulate` takes no `blocks`, `stimuli` or `design: streaks`"
        )
    if plan.measure and plan.design != "optimised":
        return "`simulate.measure` needs `design: optimised`"
    if plan.design == "streaks" and (varying or plan.question_interval):
        return "the streak design has one `task.p_change`, and places its own questions"
    turns = {"simulate.conditions": plan.conditions} | {
        f"task.{name}": each for name, each in varying.items()
    }
    turns = {key: each for key, each in turns.items() if each}
    if len({(each.by, *sorted(each.values)) for each in turns.values() if each}) > 1:
        return f"{' and '.join(f'`{key}`' for key in turns)} must name the same condition and levels"
    if plan.groups and plan.groups.sizes and plan.groups.sizes.keys() != plan.groups.values.keys():
        return f"`simulate.groups.sizes` must name each of {', '.join(plan.groups.values)}"
    levels = next((list(each.values) for each in turns.values() if each), [])
    for name, given in plan.by_condition:
        if unknown := [level for level in given if level not in levels]:
            known = ", ".join(levels) or "none"
            return f"`simulate` gives {name} in {unknown[0]!r}, but the conditions are: {known}"
    of_conditions = plan.conditions.names if plan.conditions else set()
    for values in plan.groups.values.values() if plan.groups else ():
        if twice := [name for name in of_conditions & values.keys() if not isinstance(values[name], dict)]:
            return (
                f"`simulate.groups` and `simulate.conditions` both set {min(twice)}; give the group's by "
                f"condition, as in `{min(twice)}: {{{levels[-1]}: {values[min(twice)]:g}}}`"
            )
    factors = [*{each.by for each in (*turns.values(), plan.groups) if each}, *plan.traits]
    for name in factors:
        if name in (*COLUMNS, *NAMED) and name != "run":
            return f"{name!r} is one of the trial table's own names"
        if factors.count(name) > 1:
            return f"`simulate` has two factors called {name!r}"
    return None
