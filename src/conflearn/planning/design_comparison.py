"""An optimised design beside the ordinary one: what it gains, and how far it bends the task."""

from dataclasses import replace

import numpy as np
import pandas as pd

from conflearn.fitting.checks.recovery import TRUE, confusion
from conflearn.planning.plans import Plan
from conflearn.planning.recovery import recovery_fits
from conflearn.planning.task_statistics import STATISTICS, block_statistics
from conflearn.wording import model_in_words, parameter_in_words

COLUMNS = ["kind", "measure", "label", "design", "value", "low", "high", "n"]


def design_comparison(plan: Plan) -> pd.DataFrame:
    """design_comparison.tsv. Its subjects are new, and had no part in the choice of the design."""
    size, rows = plan.config.power.recovery_subjects, []
    ordinary = replace(plan, descriptor=plan.descriptor.but(simulate={"design": "periodic"}))
    for name, variant in (("ordinary", ordinary), ("optimised", plan)):
        gains = _parameter_error(variant, size) if plan.simulation.measure else _misidentified(variant, size)
        rows += [row | {"design": name} for row in (*gains, *_statistics(variant, size))]
    return pd.DataFrame(rows, columns=COLUMNS).assign(source="simulated")


def _misidentified(plan: Plan, size: int) -> list[dict]:
    """By the first response, which is the one that the design is optimised for."""
    table = confusion(recovery_fits(_first_response_alone(plan), size))
    right = table[table["model"] == table["generating_model"]]
    counts = {
        f"Subjects of the {model_in_words(row.model)}": (row.model, row.share, row.n)
        for row in right.itertuples()
    }
    everyone = ("all", np.average(right["share"], weights=right["n"]), right["n"].sum())
    return [
        {"kind": "misidentified", "measure": measure, "label": label} | _share(1 - share, n)
        for label, (measure, share, n) in ({"All subjects": everyone} | counts).items()
    ]


def _parameter_error(plan: Plan, size: int) -> list[dict]:
    name, account = str(plan.simulation.measure), plan.account
    fits = recovery_fits(_first_response_alone(plan), size, [account], [account])
    parameter = plan.study(plan.trials(2)).models[account].learner.parameters[name]
    errors = np.abs(
        parameter.share_of(fits[name].to_numpy()) - parameter.share_of(fits[TRUE + name].to_numpy())
    )
    label = f"Mean error of the fitted {parameter_in_words(name)}, as a share of its range"
    return [{"kind": "error", "measure": name, "label": label} | _mean(pd.Series(errors))]


def _first_response_alone(plan: Plan) -> Plan:
    first = next(iter(plan.fitted_with))
    return replace(plan, descriptor=plan.descriptor.but(simulate={"responses": (first,)}))


def _statistics(plan: Plan, size: int) -> list[dict]:
    study = plan.study(plan.trials(size, "recovery"))
    blocks = block_statistics(study, study.asked)
    if not {"estimate", "confidence"} & set(plan.simulation.responses):
        blocks = blocks.drop(columns=["after_surprise", "after_change"], errors="ignore")
    return [
        {"kind": "task", "measure": name, "label": STATISTICS[name], "value": values.mean(), "n": len(values)}
        for name, values in blocks.items()
    ]


def _share(share: float, n: int) -> dict[str, float]:
    from statsmodels.stats.proportion import proportion_confint  # slow to import

    low, high = proportion_confint(share * n, n, method="wilson")
    return {"value": share, "low": low, "high": high, "n": n}


def _mean(values: pd.Series) -> dict[str, float]:
    margin = 1.96 * values.sem()
    return {
        "value": values.mean(),
        "low": values.mean() - margin,
        "high": values.mean() + margin,
        "n": values.count(),
    }
