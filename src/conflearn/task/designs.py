"""A cohort's sequences and questions, as a trial table without responses."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from conflearn.config import Config
from conflearn.datasets import layout
from conflearn.datasets.descriptor import Descriptor
from conflearn.datasets.design import Simulation, Task
from conflearn.datasets.names import GENERATIVE, MODELLED, SCHEDULE, SEEN_CHOICE
from conflearn.datasets.timing import companion_columns
from conflearn.seeds import stream
from conflearn.statistic import MEAN
from conflearn.task.questions import periodic_questions, streak_questions
from conflearn.task.schedules import drawn_schedule
from conflearn.task.selection import select_blocks
from conflearn.task.sequences import Blocks, draw_blocks
from conflearn.task.streaks import KINDS

SubjectDesign = tuple[Blocks, np.ndarray, np.ndarray]  # with questions and streak codes, end to end


def design_cohort(
    descriptor: Descriptor, config: Config, subjects: Sequence[int], *purpose: object
) -> pd.DataFrame:
    """Each subject has a random stream of their own, so a cohort can be drawn in any number of parts."""
    if descriptor.is_bandit:
        return _bandit_cohort(descriptor, config, subjects, *purpose)
    plan, task = descriptor.simulate, descriptor.task
    config, turns = (
        as_planned(config, descriptor),
        next(iter(task.by_condition.values()), plan and plan.conditions),
    )
    draw = _streak_design if plan and plan.design == "streaks" else _periodic_design
    levels = list(turns.values) if turns else []
    group_of, rank = groups_and_ranks(plan, max(subjects))

    def level(subject: np.ndarray | int, block: np.ndarray) -> np.ndarray:
        """Conditions take turns by block, and a group's subjects take turns to start with each."""
        return (rank[subject - 1] + block) % len(levels)

    drawn = [
        draw(
            [task.at_level(turns.by, levels[number]) for number in level(s, np.arange(config.design.blocks))]
            if turns and task.by_condition
            else [task],
            config,
            stream(config.seed, "design", descriptor.name, *purpose, s),
        )
        for s in subjects
    ]
    blocks = Blocks.joined([parts[0] for parts in drawn])
    count, length = config.design.blocks, config.design.stimuli
    subject, block, trial = np.indices((len(subjects), count, length)).reshape(3, -1)
    names, stimuli = descriptor.task.statistic.generative, blocks.stimuli.ravel()
    table = pd.DataFrame(
        {
            "subject": _labels(subject, subjects),
            "block": _labels(block, range(1, count + 1)),
            "trial": trial + 1,
            "stimulus": _labels(stimuli, "AB") if task.statistic.symbols else stimuli,
            **{name: blocks.generative[..., context].ravel() for context, name in enumerate(names)},
            "change": blocks.change.ravel(),
            "modality": _labels((np.asarray(subjects)[subject] + block) % 2, ["auditory", "visual"]),
            "question": np.concatenate([parts[1] for parts in drawn]),
            "streak": _labels(np.concatenate([parts[2] for parts in drawn]), KINDS),
        }
    )
    numbers = np.asarray(subjects)[subject]
    if turns:
        table[turns.by] = _labels(level(numbers, block), levels)
    if plan and plan.groups:
        table[plan.groups.by] = _labels(group_of[numbers - 1], list(plan.groups.values))
    # The papers' blocks were seen and heard in turn; another design has no modality.
    if not descriptor.role and "modality" not in descriptor.conditions:
        del table["modality"]
    if table["streak"].isna().all():
        del table["streak"]
    return table


def _bandit_cohort(
    descriptor: Descriptor, config: Config, subjects: Sequence[int], *purpose: object
) -> pd.DataFrame:
    """The blocks, labels and questions of a task with one mean, and a schedule in place of its outcomes."""
    plain = descriptor.but(task={"options": None, "statistic": MEAN}, columns={})
    table = design_cohort(plain, config, subjects, *purpose).drop(
        columns=["stimulus", "change", *MEAN.generative]
    )
    schedules = [
        drawn_schedule(
            table.iloc[rows],
            descriptor.task,
            config,
            stream(config.seed, "schedule", descriptor.name, *purpose, subject),
        )
        for subject, rows in layout.subject_spans(table).items()
    ]
    return table.join(pd.concat(schedules))


def groups_and_ranks(plan: Simulation | None, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each subject's group, and how many of that group come before them."""
    group_of = allocation(plan.groups.weights if plan and plan.groups else [1], count)
    return group_of, pd.Series(group_of).groupby(group_of).cumcount().to_numpy()


def allocation(weights: Sequence[float], count: int) -> np.ndarray:
    """Each subject's group, such that the first n subjects are shared out as well as n can be."""
    turns = (np.arange(count)[:, None] + 0.5) / np.asarray(weights, dtype=float)
    return np.argsort(turns.ravel(), kind="stable")[:count] % len(weights)


def as_planned(config: Config, descriptor: Descriptor) -> Config:
    """With the plan's own numbers of blocks, stimuli and questions. A mean is asked for every time."""
    names = ("blocks", "stimuli", "question_interval")
    given = {name: getattr(descriptor.simulate, name, None) for name in names}
    if not (descriptor.task.statistic.symbols or given["question_interval"]):
        given["question_interval"] = 1
    design = config.design.but(**{name: value for name, value in given.items() if value})
    if given["question_interval"]:
        design = design.but(question_jitter=min(design.question_jitter, design.question_interval // 5))
    return config.but(design=design)


def borrowed_design(
    trials: pd.DataFrame, descriptor: Descriptor, lenders: Mapping[str, str], also: Sequence[str] = ()
) -> pd.DataFrame:
    """Each new subject takes a real one's sequences, inputs and labels, and is asked where they answered."""
    kept = ["block", "trial", "stimulus", *GENERATIVE, "change", "modality", "streak", *descriptor.factors]
    kept += [SEEN_CHOICE, *(("reward", *SCHEDULE) if descriptor.is_bandit else ())]
    design = trials.filter(list(dict.fromkeys([*kept, *also, *companion_columns(trials, descriptor)])))
    design = design.assign(question=layout.is_question(trials))
    if descriptor.task.statistic.symbols:  # every simulation reads them again, which is quicker as a category
        design["stimulus"] = trials["stimulus"].astype("category")
    for response in MODELLED:
        if response in trials and response not in descriptor.factors:
            design[layout.asked_column(response)] = trials[response].notna()
    spans = layout.subject_spans(trials)
    rows = [np.arange(spans[lender].start, spans[lender].stop) for lender in lenders.values()]
    table = design.iloc[np.concatenate(rows)].reset_index(drop=True)
    table.insert(0, "subject", _labels(np.repeat(np.arange(len(rows)), list(map(len, rows))), list(lenders)))
    return table


def in_turn(lenders: Sequence[str], count: int) -> dict[str, str]:
    """The lender of each of so many new subjects, who are numbered from 1."""
    return {str(number + 1): lenders[number % len(lenders)] for number in range(count)}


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
