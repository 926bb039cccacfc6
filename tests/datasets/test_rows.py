"""No row is lost, and no two values merge, without a word."""

import numpy as np
import pandas as pd
import pytest
from exports import STUDY, assert_is_the_study
from studies import describe

from conflearn.datasets.account import Account
from conflearn.datasets.files import matching_files
from conflearn.datasets.trials import read_trials
from conflearn.errors import InputError

UNNUMBERED = STUDY.drop(columns="trial")
IS_A = STUDY.stimulus == "A"


@pytest.fixture
def reading(tmp_path):
    """The trials, and the warnings. Every row of every file must be accounted for."""

    def run(files, **keys):
        files = files if isinstance(files, dict) else {"raw.csv": files}
        for name, table in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            table.to_csv(tmp_path / name, index=False)
        descriptor, account = describe(tmp_path, **{"file": "raw.csv"} | keys), Account()
        trials = read_trials(descriptor, matching_files(tmp_path, descriptor.file), account)
        assert account.rows.total() == sum(map(len, files.values())) and account.rows[
            "used as stimuli"
        ] == len(trials)
        return trials, " ".join(account.warnings)

    return run


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("gabor45.png", "gabor-45.png"),
        ("x", "X"),
        ("X", "x"),
        ("v1_12", "v11_2"),
        ("a b", "ab"),
        ("1.1", "1.10"),
    ],
)
@pytest.mark.parametrize("both_named", [True, False])
def test_two_stimuli_stay_two(reading, a, b, both_named):
    keys = {"stimulus_a": a} | ({"stimulus_b": b} if both_named else {})
    trials, warnings = reading(STUDY.assign(stimulus=np.where(IS_A, a, b)), **keys)
    assert_is_the_study(trials)
    assert not warnings


@pytest.mark.parametrize("word", ["none", "NA", "null", "-"])
def test_a_stimulus_may_be_a_word_for_nothing_if_it_is_named(reading, word):
    rows = UNNUMBERED.assign(stimulus=np.where(IS_A, "A", word))
    assert_is_the_study(reading(rows, stimulus_b=word)[0])
    with pytest.raises(InputError, match="`stimulus_b`"):
        reading(rows)


def test_one_stimulus_is_an_error(reading):
    with pytest.raises(InputError, match="only one stimulus"):
        reading(STUDY.assign(stimulus="A"))


@pytest.mark.parametrize(("column", "typed"), [("stimulus", "a"), ("subject", "S 1"), ("block", "01")])
def test_a_slip_of_spelling_is_mended_with_a_warning(reading, column, typed):
    study = STUDY.assign(subject="s" + STUDY.subject)
    rows = study.copy()
    rows.loc[rows.index[IS_A][1], column] = typed
    trials, warnings = reading(rows)
    assert_is_the_study(trials, study)
    assert repr(typed) in warnings and "read as one" in warnings


@pytest.mark.parametrize("names", [("ab", "AB"), ("1 12", "11 2"), ("s 1", "s1")])
@pytest.mark.parametrize("rows", [STUDY, UNNUMBERED], ids=["numbered", "unnumbered"])
def test_two_subjects_with_alike_names_stay_two(reading, rows, names):
    rows = rows.assign(subject=np.where(rows.subject == "1", *names))
    rows = rows.sort_values("block", kind="stable").assign(block=lambda rows: "b" + rows.block)
    trials = reading(rows)[0]
    assert trials.subject.value_counts()[list(names)].tolist() == [33, 31]


def test_labels_can_keep_alike_conditions_apart(reading):
    rows = STUDY.assign(arm=np.where(STUDY.subject == "1", "x", "X"))
    assert "`labels.arm`" in reading(rows, conditions={"arm": "arm"})[1]
    trials, warnings = reading(rows, conditions={"arm": "arm"}, labels={"arm": {"X": "capital"}})
    assert set(trials.arm) == {"x", "capital"} and not warnings


@pytest.mark.parametrize(("wanted", "other", "warned"), [("v1_12", "v11_2", False), ("x", "X", True)])
def test_where_takes_an_exact_match_alone_across_all_files(reading, wanted, other, warned):
    files = {
        f"{name}.csv": own.assign(version=wanted if name == "1" else other)
        for name, own in STUDY.groupby("subject")
    }
    trials, warnings = reading(files, file="*.csv", where={"version": wanted})
    assert set(trials.subject) == {"1"} and ("list them all" in warnings) == warned


def test_a_slip_in_a_filtered_column_loses_no_stimulus_unsaid(reading):
    rows = UNNUMBERED.assign(phase=np.where(STUDY.index == 4, "Main", "main"))
    for keys in ({"where": {"phase": "main"}}, {"rows": {"stimulus": {"phase": "main"}}}):
        trials, warnings = reading(rows, **keys)
        assert_is_the_study(trials)
        assert "'main', 'Main' in column 'phase' were all read as" in warnings
    warnings = reading(rows.replace("Main", "mian"), rows={"stimulus": {"phase": "main"}})[1]
    assert "1 row(s) show a stimulus but are not among `rows.stimulus`" in warnings


def test_a_missing_code_spares_a_column_in_which_it_is_a_real_value(reading):
    expected = STUDY.assign(estimate=STUDY.estimate.mask(STUDY.trial == 3, 0))
    rows = expected.assign(estimate=2 * expected.estimate - 1, confidence=STUDY.confidence.fillna(-1))
    for missing, warned in (([-1], True), ({"confidence": [-1]}, False)):
        trials, warnings = reading(rows, scales={"estimate": [-1, 1]}, missing=missing)
        assert_is_the_study(trials, expected)
        assert ("missing: {confidence: [-1]}" in warnings) == warned


def test_ratings_on_rows_of_their_own_join_the_stimulus_above(reading):
    stimuli, answers = UNNUMBERED.drop(columns=["estimate", "confidence"]), UNNUMBERED[STUDY.trial % 3 == 0]
    rows = pd.concat([stimuli, answers.drop(columns="stimulus")]).sort_index(kind="stable")
    assert_is_the_study(reading(rows)[0])


def test_a_lost_stimulus_is_never_passed_over_in_silence(reading):
    for row in (2, 3):  # with a rating, and without
        with pytest.raises(InputError, match=f"row {row + 2}, column 'stimulus'.*restore it"):
            reading(UNNUMBERED.assign(stimulus=STUDY.stimulus.mask(STUDY.index == row)))
    events = UNNUMBERED[:12].assign(onset=range(12), stimulus=STUDY.stimulus.mask(STUDY.index == 3, "n/a"))
    warnings = reading({"sub-1_run-1.csv": events.drop(columns=["subject", "block"])}, file="sub-*.csv")[1]
    assert "row 5, with 'n/a'" in warnings


@pytest.mark.parametrize("rows", [STUDY, UNNUMBERED], ids=["numbered", "unnumbered"])
@pytest.mark.parametrize("closing", [True, False])
def test_a_blocks_label_may_stand_on_its_closing_or_opening_row(reading, rows, closing):
    parts = []
    for (subject, block), own in rows.groupby(["subject", "block"]):
        parts += [own.assign(block=None), pd.DataFrame({"subject": [subject], "block": block})][
            :: 1 if closing else -1
        ]
    assert_is_the_study(reading(pd.concat(parts))[0])


def test_trial_numbers_that_run_on_give_the_order_of_named_blocks(reading):
    study = STUDY.assign(block=STUDY.block.map({"1": "volatile", "2": "stable", "3": "mixed"}))
    assert_is_the_study(reading(study.assign(trial=STUDY.groupby("subject").cumcount() + 1))[0], study)


def test_a_block_may_take_several_columns(reading):
    session, run = np.where(STUDY.block == "3", "2", "1"), STUDY.block.replace("3", "1")
    trials = reading(
        STUDY.drop(columns="block").assign(day=session, run=run), columns={"block": ["day", "run"]}
    )[0]
    assert_is_the_study(trials, STUDY.assign(block=session + "_" + run))


@pytest.mark.parametrize("numbering", ["none", "running on", "afresh"])
@pytest.mark.parametrize("pattern", ["sub-{}/ses-{}/sub-{}_ses-{}_run-1_beh.csv", "sub-{}_ses-{}_beh.csv"])
def test_bids_sessions_are_blocks_of_their_own(reading, pattern, numbering):
    rows = {"none": UNNUMBERED, "afresh": STUDY}.get(
        numbering, STUDY.assign(trial=STUDY.groupby("subject").cumcount())
    )
    files = {
        pattern.format(*key, *key): own.drop(columns=["subject", "block"])
        for key, own in rows.groupby(["subject", "block"])
    }
    trials, warnings = reading(files, file="**/sub-*.csv")
    assert_is_the_study(trials, STUDY.assign(block="ses-" + STUDY.block + "_1"))
    assert not warnings


def test_files_with_one_name_are_the_subjects_of_their_folders(reading):
    files = {f"{name}/data.csv": own.drop(columns="subject") for name, own in STUDY.groupby("subject")}
    assert_is_the_study(reading(files, file="*/data.csv")[0])


def test_a_file_without_a_stimulus_is_named(reading):
    assert "aborted.csv" in reading({"whole.csv": STUDY, "aborted.csv": STUDY[:0]}, file="*.csv")[1]


def test_a_cell_with_several_values_is_not_called_a_missed_response(reading):
    with pytest.raises(InputError, match="holds several values") as error:
        reading(STUDY.assign(estimate="[0.1, 0.2]"))
    assert "`missing" not in str(error.value)
