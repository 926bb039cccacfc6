"""A cohort's sequences and questions, as a trial table without responses."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflearn.datasets.descriptor import Descriptor, Task
from conflearn.seeds import stream
from conflearn.settings import Config
from conflearn.task.questions import periodic_questions, streak_questions
from conflearn.task.selection import select_blocks
from conflearn.task.sequences import Blocks, draw_blocks
from conflearn.task.streaks import KINDS

SubjectDesign = tuple[Blocks, np.ndarray, np.ndarray]  # with questions and streak codes, end to end


def design_cohort(
    descriptor: Descriptor, config: Config, subjects: Sequence[int], *purpose: object
) -> pd.DataFrame:
    """Each subject has a random stream of their own, so a cohort can be drawn in any number of parts."""
    draw = _streak_design if descriptor.simulate["design"] == "streaks" else _periodic_design
    drawn = [
        draw(descriptor.task, config, stream(config["seed"], "design", descriptor.name, *purpose, s))
        for s in subjects
    ]
    blocks = Blocks.joined([each[0] for each in drawn])
    count, length = config["design"]["blocks"], config["design"]["stimuli"]
    subject, block, trial = np.indices((len(subjects), count, length)).reshape(3, -1)
    names = (
        ["generative_a_after_a", "generative_a_after_b"] if descriptor.task.transitions else ["generative_a"]
    )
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


def _labels(codes: np.ndarray, labels: Sequence) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, [str(label) for label in labels])


def _periodic_design(task: Task, config: Config, rng: np.random.Generator) -> SubjectDesign:
    design = config["design"]
    blocks = draw_blocks(task, design["blocks"], design, rng)
    return blocks, periodic_questions(design["blocks"], design, rng).ravel(), np.full(blocks.stimuli.size, -1)


def _streak_design(task: Task, config: Config, rng: np.random.Generator) -> SubjectDesign:
    blocks, streaks = select_blocks(task, config, rng)
    codes = np.full(blocks.stimuli.size, -1)
    for start, end, suspicious in zip(*streaks, strict=True):
        codes[start : end + 1] = 0 if suspicious else 1
    return blocks, streak_questions(streaks, config["design"], rng), codes
