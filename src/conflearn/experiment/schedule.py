"""What each subject does: their blocks in order, and their counterbalancing."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Simulation
from conflearn.errors import InputError
from conflearn.task.designs import design_cohort, groups_and_ranks

ASKS = ("estimate", "confidence", "choice", "stimulus_rt", "change_reports")
MODALITIES = ("visual", "auditory")
ADDED = ("phase", "a_side")
# For the estimate of the duration.
SECONDS = {"rating": 3.5, "choice": 0.8, "instructions": 360, "break": 45, "attention": 4}


@dataclass(frozen=True)
class Phase:
    """The training, or the main part."""

    asks: tuple[str, ...]
    confidence_steps: int | None
    ask_which: bool = False


def phases(descriptor: Descriptor) -> dict[str, Phase]:
    plan, training = _plan(descriptor), descriptor.experiment.training
    main = Phase(tuple(name for name in ASKS if name in plan.responses), plan.confidence_steps)
    if not training.stimuli:
        return {"main": main}
    has_own_scale = "confidence_steps" in training.model_fields_set
    practice = Phase(
        tuple(name for name in ASKS if name in (training.responses or plan.responses)),
        training.confidence_steps if has_own_scale else plan.confidence_steps,
        training.ask_which,
    )
    return {"training": practice, "main": main}


def asked_anywhere(descriptor: Descriptor) -> list[str]:
    return [name for name in ASKS if any(name in phase.asks for phase in phases(descriptor).values())]


def schedule(design: pd.DataFrame, descriptor: Descriptor, config: Config) -> pd.DataFrame:
    """The design, after any training block, with each row's `phase`, `modality` and `a_side`.

    Within each group, subjects take every order of conditions, then of modalities, and then each side.
    """
    plan, given = _plan(descriptor), descriptor.experiment.modalities
    design = design.drop(columns=["source", *plan.traits], errors="ignore").astype(
        {"subject": int, "block": int}
    )
    turns = descriptor.task.rates or plan.conditions
    ranks = groups_and_ranks(plan, plan.subjects)[1][design["subject"] - 1]
    ranks = ranks // (len(turns.values) if turns and not descriptor.file else 1)
    if given or "modality" not in design:
        in_turn = np.array(given or MODALITIES[:1])
        design["modality"] = in_turn[(ranks + design["block"] - 1) % len(in_turn)]
    if not design["modality"].isin(MODALITIES).all():
        raise InputError(
            f"{descriptor.path}: a browser can give only visual and auditory blocks, and the design has "
            "others; set `experiment.modalities`"
        )
    sides = ranks // design["modality"].nunique() % 2
    design = design.assign(phase="main", a_side=np.where(sides, "left", "right"))
    if descriptor.experiment.training.stimuli:
        design = pd.concat([_training(design, descriptor, config), design])[design.columns]
    design = design.sort_values(["subject", "block", "trial"], ignore_index=True)
    rated = {
        name: bool({"estimate", "confidence"} & set(phase.asks)) for name, phase in phases(descriptor).items()
    }
    return design.assign(question=design["question"].astype(bool) & design["phase"].map(rated))


def _training(design: pd.DataFrame, descriptor: Descriptor, config: Config) -> pd.DataFrame:
    """Block 0: an ordinary sequence, in the modality of the subject's first block."""
    changes = {"design": "periodic", "blocks": 1, "stimuli": descriptor.experiment.training.stimuli}
    subjects = range(1, _plan(descriptor).subjects + 1)
    drawn = design_cohort(descriptor.but(simulate=changes), config, subjects, "training").astype(
        {"subject": int}
    )
    first = design.groupby("subject")[["modality", "a_side", *descriptor.groups]].first()
    return (
        drawn.drop(columns=first.columns, errors="ignore")
        .join(first, on="subject")
        .assign(block=0, phase="training")
    )


def attention_checks(block: pd.DataFrame, descriptor: Descriptor, rng: np.random.Generator) -> np.ndarray:
    """The stimuli that one follows, counted from 0. They come where the series stops anyway, if it does.

    None opens a streak, so that nothing else falls between the two questions that are compared.
    """
    opens_streak = block.get("streak", pd.Series(np.nan, block.index)).shift(-1).notna()
    stops = np.flatnonzero(block["question"] & ~opens_streak)
    places = stops if len(stops) else np.arange(len(block))
    count = descriptor.experiment.attention_checks if block["phase"].iloc[0] == "main" else 0
    return np.sort(rng.choice(places, min(count, len(places)), replace=False))


def minutes(rows: pd.DataFrame, descriptor: Descriptor) -> int:
    """About how long a subject takes, on average over the schedule's."""
    experiment, subjects = descriptor.experiment, rows["subject"].nunique()
    blocks = rows.drop_duplicates(["subject", "block"])["phase"]
    seconds = SECONDS["instructions"] * subjects + SECONDS["break"] * (len(blocks) - subjects)
    seconds += SECONDS["attention"] * experiment.attention_checks * (blocks == "main").sum()
    for name, phase in phases(descriptor).items():
        questions = rows["question"][rows["phase"] == name]
        ratings = len({"estimate", "confidence"} & set(phase.asks))
        seconds += len(questions) * (experiment.stimulus_ms + experiment.gap_ms) / 1000
        seconds += questions.sum() * ratings * SECONDS["rating"]
        if "choice" in phase.asks:
            seconds += len(questions) * (SECONDS["choice"] + experiment.gap_ms / 1000)
    return int(np.ceil(seconds / subjects / 60))


def _plan(descriptor: Descriptor) -> Simulation:
    assert descriptor.simulate
    if not descriptor.task.statistic.symbols:
        task = "a bandit" if descriptor.is_bandit else "a changing mean"
        raise InputError(
            f"{descriptor.path}: the experiment page and its protocol cannot run {task} yet; "
            "`./run plan` exports the sequences, for a task of your own"
        )
    return descriptor.simulate
