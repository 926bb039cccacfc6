"""One small study, for tests to save as labs do."""

import numpy as np
import pandas as pd

from conflearn.datasets.descriptor import load_descriptor
from conflearn.datasets.files import matching_files
from conflearn.datasets.inspection import inspect_file
from conflearn.datasets.trials import read_trials

LENGTHS = [[12, 9, 12], [12, 12, 7]]  # by subject and block


def make_study():
    rng, blocks = np.random.default_rng(0), []
    for (subject, block), n in np.ndenumerate(LENGTHS):
        trial = np.arange(1, n + 1)
        ratings = {
            name: np.where(trial % 3, np.nan, rng.integers(0, 101, n) / 100)
            for name in ("estimate", "confidence")
        }
        columns = {
            "subject": str(subject + 1),
            "block": str(block + 1),
            "trial": trial,
            "stimulus": rng.choice(["A", "B"], n),
        }
        blocks.append(pd.DataFrame(columns | ratings))
    study = pd.concat(blocks, ignore_index=True)
    study.loc[5, "estimate"] = np.nan  # a missed response
    return study


STUDY = make_study()
CODED = STUDY.assign(stimulus=np.where(STUDY.stimulus == "A", 1.0, 2.0))
BLOCKS = {(int(s) - 1, int(b) - 1): rows for (s, b), rows in CODED.groupby(["subject", "block"])}
CSV = STUDY.to_csv(index=False)


def assert_is_the_study(trials, expected=STUDY):
    pd.testing.assert_frame_equal(trials, expected, check_dtype=False, atol=1e-12, rtol=0)


def read_by_draft(path):
    (path.parent / "dataset.yaml").write_text(inspect_file(path, "utf-8-sig"), encoding="utf-8")
    descriptor = load_descriptor(path.parent / "dataset.yaml")
    return read_trials(descriptor, matching_files(path.parent, descriptor.file))[list(STUDY)]
