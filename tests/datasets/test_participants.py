"""Groups and covariates, from the trials' rows or from a participants table."""

import pandas as pd
import pytest

import conflearn
from conflearn.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore:These subjects")

KEYS = {
    "task": {"statistic": "frequency", "p_change": 0.02},
    "groups": {"diagnosis": "dx"},
    "covariates": {"anxiety": "stai"},
}
PEOPLE = pd.DataFrame(
    {"subject": ["01", "02", "03", "04"], "dx": ["a", "a", "b", "b"], "stai": [30.5, 41, 52, 38]}
)
TRIALS = PEOPLE.merge(
    pd.DataFrame({"block": 1, "stimulus": list("ABBA"), "estimate": [0.6, 0.5, 0.3, 0.5]}), "cross"
)
CLEAN = "participant_id\tdx\tstai\nsub-01\ta\t30.5\nsub-02\ta\t41\nsub-03\tb\t52\nsub-04\tb\t38\n"


def from_table(folder, text):
    TRIALS.drop(columns=["dx", "stai"]).to_csv(folder / "trials.csv", index=False)
    (folder / "people.tsv").write_text(text, encoding="utf-8", newline="")
    (folder / "dataset.yaml").write_text("file: trials.csv\nparticipants: people.tsv\n")
    return conflearn.load(folder, **KEYS)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\t", ";").replace(".", ","),
        CLEAN.replace("sub-0", "").replace("participant_id", "Subject"),
        "Our sample\n\n" + CLEAN + "sub-09\tb\t20\n\n",
    ],
)
def test_a_participants_table_gives_what_columns_give(tmp_path, text):
    pd.testing.assert_frame_equal(from_table(tmp_path, text).trials, conflearn.load(TRIALS, **KEYS).trials)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "sub-02\tb\t41\n", "row 6, column 'dx'.*subject 02 is in two groups, 'a' and 'b'"),
        (CLEAN.replace("41", "high"), "row 3, column 'stai'"),
        (CLEAN.replace("sub-", "P"), "matches none of the subjects"),
        (CLEAN.replace("participant_id", "who").replace("sub-", "P"), "under `participants_id`"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        from_table(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("41", "n/a"), "'02' have no `anxiety`"),
        (CLEAN.replace("sub-04\tb\t38\n", ""), "'04' have no `diagnosis`"),
        (CLEAN.replace("04\tb", "04\tc"), "Only subject 04 has the `diagnosis` 'c'"),
    ],
)
def test_a_gap_is_named_and_nobody_is_dropped(tmp_path, text, message):
    with pytest.warns(UserWarning) as caught:
        assert from_table(tmp_path, text).trials.subject.nunique() == 4
    assert any(message in str(each.message) for each in caught)


def test_a_group_that_changes_within_a_subject_points_to_conditions():
    with pytest.raises(InputError, match="subject 01 is in two groups.*`conditions`"):
        conflearn.load(TRIALS.assign(dx=["a", "b"] * 8), **KEYS)


def test_the_trial_table_has_no_column_that_the_data_lack():
    columns = conflearn.load(TRIALS, task=KEYS["task"]).trials.columns
    assert columns.tolist() == ["subject", "block", "trial", "stimulus", "estimate", "source"]
    assert "modality" not in conflearn.simulate(subjects=2).trials
