import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from studies import CONFIG, built_in, design

import conflearn
from conflearn.analyses.streaks.targets import target_streaks
from conflearn.errors import InputError
from conflearn.study import Study
from conflearn.task.designs import design_cohort
from conflearn.task.sequences import draw_blocks, draw_change_positions
from conflearn.task.subjects import simulate_dataset


@pytest.mark.parametrize(("name", "moving"), [("sim2015", 2), ("sim2019_control", 1)])
def test_blocks_follow_the_methods(name, moving):
    blocks = draw_blocks(built_in(name).task, 400, CONFIG.design, np.random.default_rng(0))
    assert 0.1 <= blocks.generative.min() < blocks.generative.max() <= 0.9
    steps = np.abs(np.diff(special.logit(blocks.generative), axis=1))
    assert ((steps > 0).sum(axis=-1) == moving * blocks.change[:, 1:]).all()
    assert steps[blocks.change[:, 1:]].max(axis=-1).min() >= np.log(4)
    truth, is_a = blocks.next_probability(), np.roll(blocks.stimuli.ravel(), -1) == 0
    assert stats.linregress(truth[~np.isnan(truth)], is_a[~np.isnan(truth)]).slope == pytest.approx(
        1, abs=0.02
    )


def test_chunk_lengths_are_geometric_up_to_300():
    lengths = draw_change_positions(built_in("sim2015").task, 50_000, 380, np.random.default_rng(0))[:, 0]
    assert (lengths.min(), lengths.max()) == (1, 300)
    assert lengths.mean() == pytest.approx(stats.geom(1 / 75).expect(ub=300, conditional=True), rel=0.015)


def test_the_2015_cohorts():
    plan, trials = design("sim2015", 18), simulate_dataset(built_in("sim2015"), CONFIG)
    assert trials.groupby(["subject", "block"]).size().tolist() == [380] * 72
    assert set(plan[plan.question].groupby(["subject", "block"]).trial.diff().dropna()) == set(range(12, 19))
    assert (
        trials[trials.trial == 1].modality.tolist()[:8]
        == ["visual", "auditory"] * 2 + ["auditory", "visual"] * 2
    )
    assert (trials.trial - trials.reported_position).min() >= 0
    control = simulate_dataset(built_in("sim2015_control"), CONFIG)
    assert (control.subject.nunique(), control.confidence.nunique(), "estimate" in control) == (20, 4, False)


@pytest.mark.parametrize("name", ["sim2019", "sim2019_control"])
def test_selected_sequences_meet_every_criterion(name):
    for _, rows in design(name, 8).groupby("subject"):
        found = []
        for block, own in rows.groupby("block"):
            own, confidence = own.reset_index(), conflearn.observe(own.stimulus.tolist()).confidence
            for _, run in own.groupby(own.stimulus.ne(own.stimulus.shift()).cumsum()):
                start, end, kind = run.index[0], run.index[-1], run.streak.iloc[0]
                if pd.notna(kind):
                    assert len(run) >= 7 and start >= 15
                    assert own.question[start - 1 : end + 2].tolist() == [True, *[False] * len(run), True]
                    assert (np.diff(confidence[start : end + 1]).mean() < 0) == (kind == "suspicious")
                    found.append((kind, block, len(run), confidence[start - 1] - confidence[end + 1]))
        kinds = pd.DataFrame(found, columns=["kind", "block", "length", "drop"]).groupby("kind")
        assert (kinds.size().tolist(), kinds.block.nunique().tolist(), rows.question.sum()) == (
            [8, 8],
            [4, 4],
            100,
        )
        assert np.ptp(kinds.length.mean()) <= 0.25
        assert kinds["drop"].mean()["suspicious"] >= 0.5


def test_streaks_are_found_without_labels():
    labelled, unlabelled = (
        set(zip(*target_streaks(Study.of(rows, built_in("sim2019"), CONFIG)), strict=True))
        for rows in (design("sim2019", 8), design("sim2019", 8).drop(columns="streak"))
    )
    assert len(labelled) == 8 * 16
    assert (
        labelled <= unlabelled and len(unlabelled - labelled) < 4
    )  # other questions can flank a streak by chance


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"least_drop": 9, "search_rounds": 2}, "no sequences met"),
        ({"odds_ratio": 50}, "cannot be drawn"),
        ({"questions": 5}, "design.questions"),
    ],
)
def test_impossible_designs_end_with_a_message(change, message):
    with pytest.raises(InputError, match=message):
        design_cohort(built_in("sim2019"), CONFIG.but(**{"design": change}), [1])


def test_a_subject_depends_on_the_seed_and_not_on_the_others():
    def stimuli(subjects, seed):
        return design_cohort(built_in("sim2019"), CONFIG.but(seed=seed), subjects).stimulus.tolist()[-1520:]

    assert stimuli([1, 2], 1) == stimuli([2], 1) != stimuli([2], 2)
