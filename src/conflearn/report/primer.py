"""One made-up block that shows a newcomer the task and its two observers."""

import numpy as np
import pandas as pd

from conflearn.models.observer import observe
from conflearn.seeds import stream

PROBABILITIES, LENGTHS = (0.2, 0.85, 0.5, 0.12), (70, 70, 50, 60)


def primer_table(seed: int) -> pd.DataFrame:
    truth = np.repeat(PROBABILITIES, LENGTHS)
    stimuli = np.where(stream(seed, "primer").random(len(truth)) < truth, "A", "B")
    table = pd.DataFrame({"trial": np.arange(len(truth)) + 1, "stimulus": stimuli, "truth": truth})
    for model in ("hierarchical", "flat"):
        trace = observe(stimuli, model, "frequency")
        table[f"{model}_estimate"], table[f"{model}_confidence"] = trace.estimate, trace.confidence
    return table.assign(source="simulated")
