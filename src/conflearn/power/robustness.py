"""Do the headline tests survive other analysis choices, and a mixed-effects model?"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, product

import pandas as pd

from conflearn.analyses.needs import lacking
from conflearn.analyses.other_metrics import metric_columns
from conflearn.analyses.study import Result, Study
from conflearn.power.headlines import HEADLINES, SHUFFLES, run_headlines
from conflearn.progress import progress
from conflearn.settings import merged
from conflearn.stats.group import ALPHA, Statistic, t_test
from conflearn.stats.mixed import mixed_effect

GRIDS = {"exact": None, "20-point grid": 20}
LOOKAHEADS = {"no lookahead": False, "lookahead": True}
PRIOR_RANGES = {"prior 0 to 1": (0.0, 1.0), "prior 0.1 to 0.9": (0.1, 0.9)}
RATES = {"p_change × 1": 1.0, "p_change × 0.5": 0.5, "p_change × 2": 2.0}
WINDOWS = (3, 8)


def check_robustness(study: Study) -> Result:
    study = replace(study, config=merged(study.config, SHUFFLES))
    default = {row.test: _t_test(row) for row in run_headlines(study, HEADLINES)}
    rows = []
    changing = study.descriptor.task.p_change > 0  # otherwise neither choice alters anything
    lookaheads, rates = (list(choices) if changing else list(choices)[:1] for choices in (LOOKAHEADS, RATES))
    for grid, lookahead, prior, rate in progress(
        list(product(GRIDS, lookaheads, PRIOR_RANGES, rates)), f"robustness, {study.descriptor.name}"
    ):
        options = {
            "grid": GRIDS[grid],
            "lookahead": LOOKAHEADS[lookahead],
            "prior_range": PRIOR_RANGES[prior],
        }
        variant = _with_observer(study, options, RATES[rate])
        tests = [test for test in default if RATES[rate] == 1 or "p_change" in HEADLINES[test].choices]
        shared = {"inference": grid, "lookahead": lookahead, "prior": prior, "rate": rate}
        for choices, row in _variations(variant, tests, exact=not (GRIDS[grid] or LOOKAHEADS[lookahead])):
            rows.append(_described(_t_test(row)) | shared | choices | {"default_t": default[row.test].t})
    curve = pd.DataFrame(rows).dropna(subset="t") if rows else pd.DataFrame()
    return Result(
        list(default.values()),
        {"robustness": curve, "mixed_effects": pd.DataFrame(map(_beside_mixed, default.values()))},
    )


def _t_test(row: Statistic) -> Statistic:
    return t_test(row.test, row.subjects) if row.subjects else row


def _described(row: Statistic) -> dict[str, object]:
    headline = HEADLINES[row.test]
    if pd.isna(row.p):
        outcome = "not tested"
    elif row.p >= ALPHA:
        outcome = "not significant"
    else:
        outcome = "supports it" if row.t * headline.sign > 0 else "contradicts it"
    return {"test": row.test, "label": headline.label, "outcome": outcome, "t": row.t, "p": row.p}


def _with_observer(study: Study, options: dict, factor: float) -> Study:
    p_change = min(study.descriptor.task.p_change * factor, 0.9)
    config = merged(study.config, {"observer": {"p_change": p_change}})
    return Study.of(study.table, replace(study.descriptor, observer=options), config)


def _variations(study: Study, tests: list[str], exact: bool) -> Iterator[tuple[dict[str, str], Statistic]]:
    """Each window and metric, for the tests that they bear on. Other metrics need the exact posterior."""
    own_window = study.config["detection"]["window"]
    metrics = {"log_precision": study.table["observer_confidence"].to_numpy()}
    if exact and not study.descriptor.task.independent and not lacking(study, ("confidence", "change map")):
        metrics |= metric_columns(study)
    for window in dict.fromkeys((own_window, *WINDOWS)):
        windowed = (
            study
            if window == own_window
            else replace(study, config=merged(study.config, {"detection": {"window": window}}), memo={})
        )
        for metric, values in metrics.items():
            varied = set(compress(("window", "metric"), (window != own_window, metric != "log_precision")))
            chosen = [test for test in tests if varied <= set(HEADLINES[test].choices.split())]
            for row in run_headlines(windowed.with_columns(observer_confidence=values), chosen):
                yield {"window": f"window ±{window}", "metric": metric.replace("_", " ")}, row


def _beside_mixed(row: Statistic) -> dict[str, object]:
    model = row.subjects and row.subjects.model
    mixed = mixed_effect(row.test, model) if model else Statistic(row.test, note="not a regression weight")
    return _described(row) | {
        "df": row.df,
        "mixed_z": mixed.t,
        "mixed_p": mixed.p,
        "note": mixed.note or None,
    }
