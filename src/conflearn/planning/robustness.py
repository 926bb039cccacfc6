"""Do the tests survive other analysis choices, and a mixed-effects model?"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, product

import pandas as pd

from conflearn.analyses.analysed import prepared
from conflearn.analyses.confidence.other_metrics import metric_columns
from conflearn.analyses.declaration import Result, run_allowed
from conflearn.analyses.measures import SHUFFLES
from conflearn.analyses.needs import lacking
from conflearn.analyses.registry import giving
from conflearn.datasets.descriptor import ObserverChoice
from conflearn.planning.hypotheses import Hypothesis, runner_of
from conflearn.progress import progress
from conflearn.stats import ALPHA
from conflearn.stats.group import Measurement, t_test
from conflearn.stats.mixed import mixed_effect
from conflearn.study import Study

GRIDS = {"exact": None, "20-point grid": 20}
LOOKAHEADS = {"no lookahead": False, "lookahead": True}
PRIOR_RANGES = {"prior 0 to 1": (0.0, 1.0), "prior 0.1 to 0.9": (0.1, 0.9)}
RATES = {"p_change × 1": 1.0, "p_change × 0.5": 0.5, "p_change × 2": 2.0}
WINDOWS = (3, 8)


def check_robustness(study: Study, hypotheses: Sequence[Hypothesis]) -> Result:
    study = prepared(replace(study, config=study.config.but(analysis=SHUFFLES)))
    known = {hypothesis.test: hypothesis for hypothesis in hypotheses}
    found = {row.test: _t_test(row) for row in run_allowed(study, giving(study, known)).statistics}
    default = {test: found[test] for test in known if test in found}
    rows = []
    for grid, lookahead, prior, rate in progress(_choices(study), f"robustness, {study.descriptor.name}"):
        options = {
            "grid": GRIDS[grid],
            "lookahead": LOOKAHEADS[lookahead],
            "prior_range": PRIOR_RANGES[prior],
        }
        variant = _with_observer(study, options, RATES[rate])
        tests = {
            test: known[test] for test in default if RATES[rate] == 1 or "p_change" in known[test].choices
        }
        shared = {"inference": grid, "lookahead": lookahead, "prior": prior, "rate": rate}
        for choices, row in _variations(variant, tests, exact=not (GRIDS[grid] or LOOKAHEADS[lookahead])):
            rows.append(
                _described(_t_test(row), known[row.test])
                | shared
                | choices
                | {"default_t": default[row.test].t}
            )
    curve = pd.DataFrame(rows).dropna(subset="t") if rows else pd.DataFrame()
    return Result(
        list(default.values()),
        {
            "robustness": curve,
            "mixed_effects": pd.DataFrame(_beside_mixed(row, known[row.test]) for row in default.values()),
        },
    )


def _choices(study: Study) -> list[tuple[str, str, str, str]]:
    """Every combination. A choice that alters nothing in this task keeps its first value."""
    task, is_probability = study.descriptor.task, study.outcome.is_probability
    has_one_rate = not lacking(study, ("any stimuli", "volatility"))

    def levels(choice: Iterable[str], matters: bool) -> list[str]:
        return list(choice) if matters else list(choice)[:1]

    return list(
        product(
            levels(GRIDS, is_probability),
            levels(LOOKAHEADS, is_probability and task.p_change > 0),
            levels(PRIOR_RANGES, is_probability),
            levels(RATES, has_one_rate),
        )
    )


def _t_test(row: Measurement) -> Measurement:
    return t_test(row.test, row.subjects) if row.subjects else row


def _described(row: Measurement, hypothesis: Hypothesis) -> dict[str, object]:
    if pd.isna(row.p):
        outcome = "not tested"
    elif row.p >= ALPHA:
        outcome = "not significant"
    else:
        outcome = "significant, as published" if row.t * hypothesis.sign > 0 else "significant, the other way"
    return {"test": row.test, "label": hypothesis.label, "outcome": outcome, "t": row.t, "p": row.p}


def _with_observer(study: Study, options: dict, factor: float) -> Study:
    p_change = None if factor == 1 else min(study.descriptor.task.p_change * factor, 0.9)
    config = study.config.but(observer=options | {"p_change": p_change})
    return Study.of(study.table, study.descriptor.but(observer=ObserverChoice()), config)


def _variations(
    study: Study, tests: Mapping[str, Hypothesis], exact: bool
) -> Iterator[tuple[dict[str, str], Measurement]]:
    """Each window and metric, for the tests that they bear on. Other metrics need the exact posterior."""
    own_window = study.config.detection.window
    metrics = {"log_precision": study.table["observer_confidence"].to_numpy()}
    needs = ("confidence", "change map", "probabilities")
    if exact and not study.descriptor.task.independent and not lacking(study, needs):
        metrics |= metric_columns(study)
    other_windows = WINDOWS if study.outcome.is_probability else ()  # a mean's changes are detected at once
    for window in dict.fromkeys((own_window, *other_windows)):
        windowed = (
            study
            if window == own_window
            else replace(study, config=study.config.but(detection={"window": window}))
        )
        for metric, values in metrics.items():
            varied = set(compress(("window", "metric"), (window != own_window, metric != "log_precision")))
            chosen = [test for test in tests if varied <= tests[test].choices]
            for row in runner_of(study, chosen)(windowed.with_columns(observer_confidence=values)):
                yield {"window": f"window ±{window}", "metric": metric.replace("_", " ")}, row


def _beside_mixed(row: Measurement, hypothesis: Hypothesis) -> dict[str, object]:
    model = row.subjects and row.subjects.model
    mixed = mixed_effect(row.test, model) if model else Measurement(row.test, note="not a regression weight")
    return _described(row, hypothesis) | {
        "df": row.df,
        "mixed_z": mixed.t,
        "mixed_p": mixed.p,
        "note": mixed.note or None,
    }
