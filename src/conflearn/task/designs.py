"""A cohort's sequences and questions, as a trial table without responses."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor, Task
from conflearn.datasets.names import GENERATIVE
from conflearn.seeds import stream
from conflearn.task.questions import periodic_questions, streak_questions
from conflearn.task.selection import select_blocks
from conflearn.task.sequences import Blocks, draw_blocks
from conflearn.task.streaks import KINDS

SubjectDesign = tuple[Blocks, np.ndarray, np.ndarray]  # with questions and streak codes, end to end


def design_cohort(
    descriptor: Descriptor, config: Config, subjects: Sequence[int], *purpose: object
) -> pd.DataFrame:
    """Each subject has a random stream of their own, so a cohort can be drawn in any number of parts."""
    draw = (
        _streak_design
        if descriptor.simulate and descriptor.simulate.design == "streaks"
        else _periodic_design
    )
    drawn = [
        draw(descriptor.task, config, stream(config.seed, "design", descriptor.name, *purpose, s))
        for s in subjects
    ]
    blocks = Blocks.joined([each[0] for each in drawn])
    count, length = config.design.blocks, config.design.stimuli
    subject, block, trial = np.indices((len(subjects), count, length)).reshape(3, -1)
    names = descriptor.task.statistic.generative
    table = pd.DataFrame(
        {
            "subject": _labels(subject, subjects),
            "block": _labels(block, range(1, count + 1)),
            "trial": trial + 1,
            "stimulus": _labels(blocks.stimuli.ravel(), "AB"),
            **{name: blocks.generative[..., context].ravel() for context, name in enumerate(names)},
            "change": blocks.change.ravel(),
            "modality": _labels((np.asarray(subjects)[subject] + block) % 2, ["auditory", "visual"]),
            "question": np.concatenate([each[1] for each in drawn]),
            "streak": _labels(np.concatenate([each[2] for each in drawn]), KINDS),
        }
    )
    return table if table["streak"].notna().any() else table.drop(columns="streak")


def borrowed_design(trials: pd.DataFrame, subjects: Sequence[int]) -> pd.DataFrame:
    """Subjects, counted from 1, take the sequences and questions of a real study's subjects in turn."""
    design = trials.filter(["block", "trial", "stimulus", *GENERATIVE, "change", "modality", "streak"])
    own = list(trials.groupby("subject", observed=True, sort=False).indices.values())
    rows = [own[(subject - 1) % len(own)] for subject in subjects]
    table = (
        design.assign(question=layout.is_question(trials)).iloc[np.concatenate(rows)].reset_index(drop=True)
    )
    table.insert(
        0, "subject", _labels(np.repeat(np.arange(len(rows)), [len(each) for each in rows]), subjects)
    )
    return table


def _labels(codes: np.ndarray, labels: Sequence) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, [str(label) for label in labels])


def _periodic_design(task: Task, config: Config, rng: np.random.Generator) -> SubjectDesign:
    design = config.design
    blocks = draw_blocks(task, design.blocks, design, rng)
    return blocks, periodic_questions(design.blocks, design, rng).ravel(), np.full(blocks.stimuli.size, -1)


def _streak_design(task: Task, config: Config, rng: np.random.Generator) -> SubjectDesign:
    blocks, streaks = select_blocks(task, config, rng)
    codes = np.full(blocks.stimuli.size, -1)
    for start, end, suspicious in zip(*streaks, strict=True):
        codes[start : end + 1] = 0 if suspicious else 1
    return blocks, streak_questions(streaks, config.design, rng), codes
