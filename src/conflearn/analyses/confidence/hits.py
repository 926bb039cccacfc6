"""Is confidence more than a count of the recent predictions that were right?"""

import numpy as np
import pandas as pd

from conflearn.analyses.declaration import Result, analysis
from conflearn.analyses.predictions import errors_and_updates
from conflearn.analyses.statements import trend
from conflearn.models.hits import RECENT, recent_hits
from conflearn.stats.group import t_test
from conflearn.study import Study

HITS = f"whether each of the last {RECENT} predictions was right"


@analysis(
    "recent hits",
    needs=["confidence", "observer confidence"],
    tests={
        "confidence.hits": trend("confidence", f"the number of right predictions among the last {RECENT}"),
        "confidence.beyond_hits": trend("confidence", "the observer's confidence", f"allowing for {HITS}"),
        "confidence.beyond_hits_and_errors": trend(
            "confidence",
            "the observer's confidence",
            f"allowing for {HITS}, and for the latest error, surprise and update",
        ),
    },
)
def beyond_hits(study: Study) -> Result:
    """A prediction is the subject's own estimate, or the observer's where they gave none.

    Each hit has a weight of its own, so the control holds however a subject weighs the older ones.
    """
    table, outcome = study.table, study.outcome
    own = table["estimate"] if study.has("estimate") else pd.Series(np.nan, table.index)
    estimates = own.fillna(table["observer_estimate"])
    hits = recent_hits(outcome, estimates.to_numpy(), study.stimuli, study.first)
    errors, updates = errors_and_updates(study.with_columns(estimate=estimates))
    lagged = {f"hit_{lag}": row for lag, row in enumerate(hits)}
    latest = {"error": np.abs(errors), "update": np.abs(updates), "surprise": table["observer_surprise"]}
    rows = table[["subject", "confidence", "observer_confidence"]]
    rows = rows.assign(**lagged, **latest, hits=hits.sum(axis=0))[study.asked]
    fits = {
        "hits": study.regress("confidence", ["hits"], rows),
        "beyond_hits": study.regress("confidence", ["observer_confidence", *lagged], rows),
        "beyond_hits_and_errors": study.regress(
            "confidence", ["observer_confidence", *lagged, *latest], rows
        ),
    }
    return Result([t_test(f"confidence.{name}", fit.weight()) for name, fit in fits.items()])
