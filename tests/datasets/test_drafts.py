"""A draft is right, or leaves a blank; and says whether it works."""

import numpy as np
import pytest
import yaml
from exports import STUDY, assert_is_the_study, read_by_draft

from conflearn.datasets.inspection import inspect_file

RNG, N = np.random.default_rng(0), len(STUDY)
CLOCK, FLAG, TIMES = np.arange(N) * 2.5 + 3, RNG.integers(0, 2, N), RNG.integers(300, 3000, N)
# For each program: its names for our columns, and the bookkeeping that comes before them.
EXPORTS = {
    "PsychoPy": (
        {"subject": "participant", "block": "blocks.thisN", "trial": "trials.thisN", "stimulus": "colour"}
        | {"estimate": "slider.response", "confidence": "confidence_slider.response"},
        {"stim.started": CLOCK, "slider.started": CLOCK, "trials.thisIndex": FLAG, "key.corr": FLAG},
    ),
    "jsPsych": (
        {"estimate": "response"},
        {
            "slider_start": RNG.integers(0, 100, N),
            "trial_index": range(N),
            "time_elapsed": CLOCK,
            "success": FLAG,
        },
    ),
    "E-Prime": (
        {
            "subject": "Subject",
            "block": "Block",
            "trial": "Trial",
            "stimulus": "Tone",
            "estimate": "Estimate.RESP",
        },
        {"Stim.OnsetTime": CLOCK, "Stim.OnsetDelay": FLAG, "Estimate.RTTime": CLOCK, "Estimate.ACC": FLAG},
    ),
    "Gorilla": (
        {
            "subject": "Participant Public ID",
            "trial": "Trial Number",
            "stimulus": "urn",
            "estimate": "Response",
        },
        {
            "Event Index": range(N),
            "UTC Timestamp": CLOCK,
            "Correct": FLAG,
            "Timed Out": FLAG,
            "Screen Number": FLAG,
        },
    ),
    "by hand": (
        {"trial": "t", "stimulus": "outcome"},
        {"configuration": TIMES, "test": FLAG, "stimulus_duration": FLAG},
    ),
}


@pytest.mark.parametrize("program", EXPORTS)
def test_bookkeeping_is_not_taken_for_data(program, tmp_path):
    names, others = EXPORTS[program]
    rows = STUDY.rename(columns=names)
    rows.assign(**others)[[*others, *rows]].to_csv(tmp_path / "export.csv", index=False)
    assert_is_the_study(read_by_draft(tmp_path / "export.csv"))
    draft = (tmp_path / "dataset.yaml").read_text()
    assert "estimate_rt" not in draft and f"export.csv: {N} rows" in draft
    assert "reads 1 file, 2 subjects, 6 blocks, 20 estimates" in draft


def test_equal_candidates_leave_a_blank_and_the_draft_says_that_it_fails(tmp_path):
    STUDY.rename(columns={"stimulus": "left"}).assign(right=FLAG).to_csv(tmp_path / "export.csv", index=False)
    draft = inspect_file(tmp_path / "export.csv", "utf-8-sig")
    assert "stimulus" not in yaml.safe_load(draft)["columns"]
    assert '# stimulus: choose one of ["left", "right"]' in draft and "does not read the file yet" in draft


def test_a_true_probability_is_not_taken_for_an_estimate(tmp_path):
    STUDY.drop(columns="estimate").assign(prob=np.arange(N) // 22 / 4).to_csv(
        tmp_path / "export.csv", index=False
    )
    assert "estimate" not in yaml.safe_load(inspect_file(tmp_path / "export.csv", "utf-8-sig"))["columns"]


def test_a_draft_takes_every_bids_session(tmp_path):
    for (subject, block), rows in STUDY.groupby(["subject", "block"]):
        rows.iloc[:, 2:].to_csv(
            tmp_path / f"sub-{subject}_ses-{block}_run-1_events.tsv", sep="\t", index=False
        )
    trials = read_by_draft(tmp_path / "sub-1_ses-1_run-1_events.tsv")
    assert_is_the_study(trials, STUDY.assign(block="ses-" + STUDY.block + "_1"))


def test_blocks_that_restart_in_each_session_take_both_columns(tmp_path):
    session, block = np.where(STUDY.block == "3", "2", "1"), STUDY.block.replace("3", "1")
    STUDY.assign(session=session, block=block).to_csv(tmp_path / "export.csv", index=False)
    assert_is_the_study(read_by_draft(tmp_path / "export.csv"), STUDY.assign(block=session + "_" + block))
