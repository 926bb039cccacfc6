"""A cohort's sequences and questions, as a trial table without responses."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Simulation, Task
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
    plan, task = descriptor.simulate, descriptor.task
    config, turns = _as_planned(config, plan), task.rates or (plan and plan.conditions)
    draw = _streak_design if plan and plan.design == "streaks" else _periodic_design
    levels = list(turns.values) if turns else []
    groups = list(plan.groups.values) if plan and plan.groups else [""]

    def level(subject: np.ndarray | int, block: np.ndarray) -> np.ndarray:
        """Conditions take turns by block, and a group's subjects take turns to start with each."""
        return ((subject - 1) // len(groups) + block) % len(levels)

    drawn = [
        draw(
            [task.at_level(levels[each]) for each in level(s, np.arange(config.design.blocks))]
            if task.rates
            else [task],
            config,
            stream(config.seed, "design", descriptor.name, *purpose, s),
        )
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
    numbers = np.asarray(subjects)[subject]
    if turns:
        table[turns.by] = _labels(level(numbers, block), levels)
    if plan and plan.groups:
        table[plan.groups.by] = _labels((numbers - 1) % len(groups), groups)
    # The papers' blocks were seen and heard in turn; another design has no modality.
    unused = ["modality"] * (not descriptor.role and "modality" not in descriptor.conditions)
    return table.drop(columns=unused + ["streak"] * table["streak"].isna().all().item())


def _as_planned(config: Config, plan: Simulation | None) -> Config:
    given = {name: getattr(plan, name, None) for name in ("blocks", "stimuli", "question_interval")}
    design = config.design.but(**{name: value for name, value in given.items() if value})
    if given["question_interval"]:
        design = design.but(question_jitter=min(design.question_jitter, design.question_interval // 5))
    return config.but(design=design)


def borrowed_design(
    trials: pd.DataFrame, subjects: Sequence[int], factors: Sequence[str] = ()
) -> pd.DataFrame:
    """Subjects, counted from 1, take the sequences and questions of a real study's subjects in turn."""
    design = trials.filter(
        list(
            dict.fromkeys(
                ["block", "trial", "stimulus", *GENERATIVE, "change", "modality", "streak", *factors]
            )
        )
    )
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


def _periodic_design(tasks: Sequence[Task], config: Config, rng: np.random.Generator) -> SubjectDesign:
    """Of one task for all blocks, or one for each."""
    design = config.design
    blocks = Blocks.joined([draw_blocks(task, design.blocks // len(tasks), design, rng) for task in tasks])
    return blocks, periodic_questions(design.blocks, design, rng).ravel(), np.full(blocks.stimuli.size, -1)


def _streak_design(tasks: Sequence[Task], config: Config, rng: np.random.Generator) -> SubjectDesign:
    blocks, streaks = select_blocks(tasks[0], config, rng)
    codes = np.full(blocks.stimuli.size, -1)
    for start, end, suspicious in zip(*streaks, strict=True):
        codes[start : end + 1] = 0 if suspicious else 1
    return blocks, streak_questions(streaks, config.design, rng), codes
